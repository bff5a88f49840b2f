#pragma once

#include <array>
#include <optional>

#include "engine/graph/direction.h"
#include "engine/guidance/leg_path.h"
#include "engine/snap/trip_ends.h"
#include "engine/timed/timed_roads.h"

namespace waymark {

// Centiseconds since 1970.
using Ticks = std::int64_t;

using TickDuration = std::chrono::duration<Ticks, std::centi>;

inline Ticks to_ticks(Instant instant) { return TickDuration(instant.time_since_epoch()).count(); }
inline Instant to_instant(Ticks time) { return Instant(std::chrono::floor<std::chrono::seconds>(TickDuration(time))); }

// What roads and turns cost a vehicle that gets to them at a given time. What is legal is decided when it gets there.
// Its speed changes with the minutes while it drives, so one that enters later never leaves earlier. For one thread.
class RunningClock {
 public:
  // `bound` is the best case of those roads over all time. Both must outlive it.
  RunningClock(const TimedRoads& roads, const Weighting& bound)
      : roads_(roads), bound_(bound), network_(bound.network()) {}

  const Weighting& bound() const { return bound_; }

  // From now on, its distances are those with a toll alone.
  void measure_tolls() { measures_tolls_ = true; }

  // The turn, and then its arc up to `offset`. The move must be one of `tail`'s.
  Cost cost(VertexId tail, const Move& move, std::int32_t offset, Ticks time);
  Cost cost(VertexId tail, const Move& move, Ticks time) { return cost(tail, move, network_.length(move.arc), time); }

  // The same for a vehicle that is to be at `offset` at `time`.
  Cost cost_before(VertexId tail, const Move& move, std::int32_t offset, Ticks time);

  Cost turn_cost(VertexId tail, const Move& move, Ticks time);

  // Without a turn.
  Cost cost(ArcId arc, std::int32_t from, std::int32_t to, Ticks time) {
    return is_open(arc, from, to, time) ? drive(arc, from, to, time) : kUnreachable;
  }

  bool is_open(ArcId arc, std::int32_t from, std::int32_t to, Ticks time) const;

  // Whether it is legal or not. Backwards, the drive ends at `time`.
  Cost drive(ArcId arc, std::int32_t from, std::int32_t to, Ticks time, Direction direction = Direction::kForward);

  // No more than the start of an arc costs at any time in which `best_case` holds.
  Cost least_cost(const Weighting& best_case, Position up_to) const;

  // One of the bound's, at that time. `junction` is where the trip begins, if that is one.
  Departure priced(Departure departure, JunctionId junction, Ticks time);

  // Sets the turns of a path that no `append` has made, but for the first. Returns its cost, which may be kUnreachable.
  Cost replay(LegPath& leg_path, Ticks time);

  // Whether a live speed or an event sets the speed on all of that part.
  bool is_live(ArcId arc, std::int32_t from, std::int32_t to, Ticks time);

 private:
  struct ArcInMinute {
    ArcId arc = kNone<ArcId>;
    std::int64_t minute = 0;
    Cost usual{};                         // At the vehicle's pace.
    Stretches live;                       // The parts that differ from that.
    std::vector<std::int32_t> durations;  // From the arc's start to the end of each.
  };

  // The typical speeds of one zone in one minute.
  struct Memo {
    std::int64_t key = INT64_MIN;
    const std::uint16_t* shares = nullptr;
  };

  TimedRoads::IsInForce schedules_at(Ticks time) const;
  std::uint8_t access_to(ArcId arc, Ticks time) const;
  const std::uint16_t* shares_in(std::int64_t minute, ArcId arc);
  const ArcInMinute& state_of(ArcId arc, std::int64_t minute);
  std::int32_t duration_up_to(const ArcInMinute& state, std::int32_t offset) const;
  std::int32_t duration_in(std::int64_t minute, ArcId arc, std::int32_t from, std::int32_t to);
  Cost caught_inside(Position place, Ticks first, Ticks last) const;
  Cost free_cost(ArcId arc, std::int32_t from, std::int32_t to) const;
  Cost drive_without_preferences(ArcId arc, std::int32_t from, std::int32_t to, Ticks time, Direction direction);
  const Pace& pace() const { return bound_.tailoring().pace; }

  const TimedRoads& roads_;
  const Weighting& bound_;
  const Network& network_;
  bool measures_tolls_ = false;
  std::array<Memo, 128> memos_{};
  std::vector<AccessFlags::Turn> turns_;
  std::vector<ArcInMinute> states_ = std::vector<ArcInMinute>(1);  // The latest, and more for a long road.
};

}  // namespace waymark
