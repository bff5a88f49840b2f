#pragma once

#include <memory>
#include <string_view>
#include <vector>

#include "engine/events/bound_event.h"
#include "engine/routing/traffic_state.h"

namespace waymark {

struct Effect {
  float kmh;  // 0 closes, and infinity is none.
  Size largest;
};

Effect effect_of(const Event& event);

// What the active events do to the roads of one profile. Both are sorted.
struct Effects {
  std::vector<SpeedCap> caps;
  std::vector<LiveLimit> limits;
};

// A dataset's events at one moment. It never changes, and a successor costs little more than what differs in it.
class EventSet {
 public:
  struct Entry {
    SharedEvent bound;
    Timetable::Phase phase;

    const std::string& id() const { return bound->event.id; }
    EventStatus status() const { return {bound->event, phase.state, bound->roads, bound->misfit}; }
  };

  explicit EventSet(std::size_t profiles) : effects_(profiles, std::make_shared<Effects>()) {}

  // By id.
  const std::vector<Entry>& entries() const { return entries_; }
  const Entry* find(std::string_view id) const;

  // The same pointer as in its predecessor if nothing has changed there.
  const std::shared_ptr<const Effects>& effects(std::size_t profile) const { return effects_[profile]; }

  // Until then, no event begins or ends, unless the clock is set back.
  UnixMs holds_until() const { return holds_until_; }
  bool holds_at(UnixMs time) const { return time < holds_until_ && (time >= time_ || !is_timed_); }
  bool is_timed() const { return is_timed_; }
  bool has_states_of(const EventSet& other) const;
  bool has_events_of(const EventSet& other) const;

  // `added` must have different ids, and replace the events with those.
  // Throws kTooBig if there would be too many events, or they would bind too many roads.
  EventSet successor(UnixMs time, std::vector<SharedEvent> added = {}, std::span<const std::string> removed = {}) const;

 private:
  void redo_effects(std::span<const BoundEvent* const> ended, std::span<const BoundEvent* const> begun);

  std::vector<Entry> entries_;
  std::vector<std::shared_ptr<const Effects>> effects_;
  UnixMs time_ = INT64_MIN;
  UnixMs holds_until_ = kNeverMs;
  bool is_timed_ = false;
  std::size_t stretches_ = 0;
};

// Throws kTooBig for more stretches of road than all events together may bind.
void check_bound_stretches(std::size_t count);

std::size_t stretch_count(const BoundEvent& bound);

}  // namespace waymark
