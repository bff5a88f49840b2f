#include "engine/events/event_set.h"

#include <fmt/format.h>

#include <algorithm>

#include "engine/events/event_check.h"

namespace waymark {
namespace {

constexpr std::size_t kMostBoundStretches = 10'000'000;

Effects effects_of(std::span<const BoundEvent* const> events, std::size_t profile) {
  Effects effects;
  for (const BoundEvent* bound : events) {
    const auto [kmh, largest] = effect_of(bound->event);
    for (const Stretch& stretch : bound->stretches[profile]) {
      if (std::isfinite(kmh)) effects.caps.push_back({stretch.arc, stretch.from, stretch.to, kmh});
      if (largest != Size::unlimited()) effects.limits.push_back({stretch.arc, stretch.from, stretch.to, largest});
    }
  }
  std::ranges::sort(effects.caps);
  std::ranges::sort(effects.limits);
  return effects;
}

// Of equal items, it takes away as many as `ended` has.
template <class T>
std::vector<T> exchanged(const std::vector<T>& before, const std::vector<T>& ended, const std::vector<T>& begun) {
  std::vector<T> after;
  after.reserve(before.size() + begun.size());
  std::ranges::set_difference(before, ended, std::back_inserter(after));
  std::ranges::inplace_merge(after, after.insert(after.end(), begun.begin(), begun.end()));
  return after;
}

bool is_active(const EventSet::Entry& entry) { return entry.phase.state == EventState::kActive; }

}  // namespace

Effect effect_of(const Event& event) {
  Effect effect = {static_cast<float>(event.closed ? 0 : event.speed_kmh.value_or(INFINITY)), Size::unlimited()};
  for (std::size_t i = 0; i < kLimitFields.size(); ++i) {
    if (const auto limit = event.limits.*kLimitFields.at(i)) effect.largest.of.at(i) = Size::units(*limit);
  }
  return effect;
}

void check_bound_stretches(std::size_t count) {
  if (count > kMostBoundStretches)
    throw Error(ErrorCode::kTooBig,
                fmt::format("The events may bind {} stretches of road in all.", kMostBoundStretches));
}

std::size_t stretch_count(const BoundEvent& bound) {
  std::size_t count = 0;
  for (const Stretches& stretches : bound.stretches) count += stretches.size();
  return count;
}

const EventSet::Entry* EventSet::find(std::string_view id) const {
  const auto entry =
      std::ranges::lower_bound(entries_, id, {}, [](const Entry& each) { return std::string_view(each.id()); });
  return entry != entries_.end() && entry->id() == id ? &*entry : nullptr;
}

bool EventSet::has_states_of(const EventSet& other) const {
  const auto state = [](const Entry& entry) { return entry.phase.state; };
  return std::ranges::equal(entries_, other.entries_, {}, state, state);
}

bool EventSet::has_events_of(const EventSet& other) const {
  return this == &other || std::ranges::equal(entries_, other.entries_, {}, &Entry::bound, &Entry::bound);
}

EventSet EventSet::successor(UnixMs time, std::vector<SharedEvent> added, std::span<const std::string> removed) const {
  EventSet next(0);
  next.effects_ = effects_;
  next.time_ = time;
  next.stretches_ = stretches_;
  std::vector<const BoundEvent*> ended;
  std::vector<const BoundEvent*> begun;

  std::vector<bool> is_gone(entries_.size());
  const auto drop = [&](std::string_view id) {
    if (const Entry* const entry = find(id)) is_gone[static_cast<std::size_t>(entry - entries_.data())] = true;
  };
  std::ranges::for_each(removed, drop);
  for (const SharedEvent& bound : added) drop(bound->event.id);
  next.entries_.reserve(entries_.size() + added.size());
  for (std::size_t i = 0; i < entries_.size(); ++i) {
    const Entry& before = entries_[i];
    if (is_gone[i]) {
      next.stretches_ -= stretch_count(*before.bound);
      if (is_active(before)) ended.push_back(before.bound.get());
      continue;
    }
    Entry& after = next.entries_.emplace_back(before);
    if (time >= before.phase.until || time < time_) after.phase = before.bound->timetable.at(time);
    if (is_active(before) != is_active(after)) (is_active(after) ? begun : ended).push_back(after.bound.get());
  }

  const auto kept = std::ssize(next.entries_);
  for (SharedEvent& bound : added) {
    next.stretches_ += stretch_count(*bound);
    const Timetable::Phase phase = bound->timetable.at(time);
    if (is_active(next.entries_.emplace_back(Entry{std::move(bound), phase})))
      begun.push_back(next.entries_.back().bound.get());
  }
  if (!added.empty()) {
    check_event_count(next.entries_.size());
    check_bound_stretches(next.stretches_);
  }
  std::ranges::sort(next.entries_.begin() + kept, next.entries_.end(), {}, &Entry::id);
  std::ranges::inplace_merge(next.entries_, next.entries_.begin() + kept, {}, &Entry::id);
  for (const Entry& entry : next.entries_) {
    next.holds_until_ = std::min(next.holds_until_, entry.phase.until);
    next.is_timed_ |= entry.phase.until != kNeverMs || !is_active(entry) || entry.bound->event.starts;
  }
  next.redo_effects(ended, begun);
  return next;
}

void EventSet::redo_effects(std::span<const BoundEvent* const> ended, std::span<const BoundEvent* const> begun) {
  for (std::size_t profile = 0; profile < effects_.size(); ++profile) {
    const Effects less = effects_of(ended, profile);
    const Effects more = effects_of(begun, profile);
    if (less.caps == more.caps && less.limits == more.limits) continue;
    const Effects& before = *effects_[profile];
    effects_[profile] = std::make_shared<Effects>(
        Effects{exchanged(before.caps, less.caps, more.caps), exchanged(before.limits, less.limits, more.limits)});
  }
}

}  // namespace waymark
