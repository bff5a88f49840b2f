#include "engine/timed/running_clock.h"

#include <algorithm>

namespace waymark {
namespace {

constexpr Ticks kMinute = TickDuration(std::chrono::minutes(1)).count();

std::int64_t minute_of(Ticks time) { return std::chrono::floor<std::chrono::minutes>(TickDuration(time)).count(); }

}  // namespace

TimedRoads::IsInForce RunningClock::schedules_at(Ticks time) const {
  return [this, time](ScheduleId schedule) {
    return roads_.in_force(schedule, Period::at(to_instant(time))) == InForce::kAlways;
  };
}

std::uint8_t RunningClock::access_to(ArcId arc, Ticks time) const {
  return roads_.access_to(arc, roads_.case_on(arc, schedules_at(time)), bound_.access());
}

bool RunningClock::is_open(ArcId arc, std::int32_t from, std::int32_t to, Ticks time) const {
  if (!bound_.is_open(arc, from, to)) return false;
  if (network_.arcs[arc].has(Arc::kTimed) && access_to(arc, time) == AccessFlags::kBarred) return false;
  for (const SharedLayer& zone : roads_.zones()) {
    if (zone->closes(arc, from, to) && roads_.in_force(*zone, Period::at(to_instant(time))) == InForce::kAlways)
      return false;
  }
  if (!bound_.access().has(arc, AccessFlags::kChanging)) return true;
  return std::ranges::none_of(roads_.outlook().planned_on(arc), [&](const PlannedStretch& stretch) {
    const Plan& plan = roads_.outlook().plans[stretch.plan];
    return stretch.from < to && from < stretch.to && roads_.kmh_under(plan) == 0 &&
           roads_.in_force(plan, Period::at(to_instant(time))) == InForce::kAlways;
  });
}

// A vehicle that is in a destination-only zone when its hours begin pays as if it entered then.
Cost RunningClock::caught_inside(Position place, Ticks first, Ticks last) const {
  if (minute_of(first) == minute_of(last)) return {};
  for (const SharedLayer& zone : roads_.zones()) {
    const auto holds_at = [&](Ticks time) {
      return roads_.in_force(*zone, Period::at(to_instant(time))) == InForce::kAlways;
    };
    if (is_covered(stretches_on(zone->destination_only, place.arc), place.offset, place.offset + 1) &&
        !holds_at(first) && holds_at(last))
      return {bound_.preferences().area_penalty(), 0, 0};
  }
  return {};
}

Cost RunningClock::turn_cost(VertexId tail, const Move& move, Ticks time) {
  AccessFlags::Turn turn = bound_.access().turns[network_.position(move)];
  if (move.has(Move::kTimed)) {
    const auto moves = network_.moves[tail];
    turns_.resize(moves.size());
    roads_.settle_turns_at(tail, schedules_at(time), bound_.access(), turns_.data());
    turn = turns_[static_cast<std::size_t>(&move - moves.data())];
  }
  const Cost cost = bound_.turn_cost(move, turn);
  return roads_.zones().empty() ? cost : capped(cost + caught_inside({move.arc, 0}, time, time + cost.duration));
}

Cost RunningClock::cost(VertexId tail, const Move& move, std::int32_t offset, Ticks time) {
  const Cost turn = turn_cost(tail, move, time);
  if (turn.weight == kInfinity || !is_open(move.arc, 0, offset, time)) return kUnreachable;
  return capped(turn + drive(move.arc, 0, offset, time + turn.duration));
}

Cost RunningClock::cost_before(VertexId tail, const Move& move, std::int32_t offset, Ticks time) {
  if (!bound_.admits(move.arc)) return kUnreachable;
  const Cost along = drive(move.arc, 0, offset, time, Direction::kBackward);
  const Ticks reached = time - along.duration - bound_.turn_duration(move);
  return is_open(move.arc, 0, offset, reached) ? capped(turn_cost(tail, move, reached) + along) : kUnreachable;
}

const std::uint16_t* RunningClock::shares_in(std::int64_t minute, ArcId arc) {
  const TimedMap& map = roads_.map();
  if (map.speeds.rows.empty()) return nullptr;
  const ZoneId zone = map.zones.of(segment_of(arc));
  const std::int64_t key = minute + (std::int64_t{index(zone)} << 40U) + 61 * std::int64_t{index(zone)};
  Memo& memo = memos_[static_cast<std::size_t>(key) % memos_.size()];
  if (memo.key != key) {
    const Calendar& calendar = roads_.calendar();
    memo = {key, map.speeds.shares_in(
                     map.speeds.row_at(calendar.local(to_instant(minute * kMinute), zone), calendar.holidays()))};
  }
  return memo.shares;
}

const RunningClock::ArcInMinute& RunningClock::state_of(ArcId arc, std::int64_t minute) {
  // The parts of a long road are priced one by one, and each asks for all the minutes before it.
  constexpr std::size_t kManyStretches = 64;
  constexpr std::size_t kMinutesKept = 1024;
  const bool is_long = states_.front().arc == arc && states_.front().live.size() > kManyStretches;
  if (is_long) states_.resize(1 + kMinutesKept);
  ArcInMinute& state = states_[is_long ? 1 + static_cast<std::size_t>(minute) % kMinutesKept : 0];
  if (state.arc == arc && state.minute == minute) return state;

  const Instant instant = to_instant(minute * kMinute);
  const TimedRoads::Case* const ruling = roads_.case_on(arc, schedules_at(minute * kMinute));
  state.arc = arc;
  state.minute = minute;
  const Cost usual =
      network_.cost_at(arc, roads_.duration_of(arc, ruling, shares_in(minute, arc)), network_.length(arc));
  state.usual = pace().cost(network_, arc, usual);
  state.live.clear();
  state.durations.clear();
  if (!bound_.access().has(arc, AccessFlags::kChanging)) return state;

  roads_.append_live(arc, usual, ruling, roads_.live_share(instant), state.live);
  std::vector<SpeedCap> caps;
  for (const PlannedStretch& stretch : roads_.outlook().planned_on(arc)) {
    const Plan& plan = roads_.outlook().plans[stretch.plan];
    if (roads_.kmh_under(plan) > 0 && roads_.in_force(plan, Period::at(instant)) == InForce::kAlways)
      caps.push_back({arc, stretch.from, stretch.to, roads_.kmh_under(plan)});
  }
  if (!caps.empty()) state.live = overlaid(state.live, caps, [&](ArcId /*arc*/) { return usual; });
  for (const Stretch& stretch : state.live) state.durations.push_back(duration_up_to(state, stretch.to));
  return state;
}

std::int32_t RunningClock::duration_up_to(const ArcInMinute& state, std::int32_t offset) const {
  const auto timed = std::span(state.live).first(state.durations.size());
  const auto passed =
      static_cast<std::size_t>(std::ranges::upper_bound(timed, offset, {}, &Stretch::to) - timed.begin());
  const Cost rest = cost_between(network_, state.usual, passed > 0 ? timed[passed - 1].to : 0, offset,
                                 std::span(state.live).subspan(passed), pace().on(network_.arcs[state.arc]));
  return (passed > 0 ? state.durations[passed - 1] : 0) + rest.duration;
}

// If the whole drive were in that minute.
std::int32_t RunningClock::duration_in(std::int64_t minute, ArcId arc, std::int32_t from, std::int32_t to) {
  const bool is_changing = bound_.access().has(arc, AccessFlags::kChanging);
  if (!is_changing && !network_.arcs[arc].has(Arc::kTimed) && to - from == network_.length(arc))
    return pace().on(network_.arcs[arc]).duration(roads_.duration_of(arc, nullptr, shares_in(minute, arc)), to - from);
  const ArcInMinute& state = state_of(arc, minute);
  return duration_up_to(state, to) - (from > 0 ? duration_up_to(state, from) : 0);
}

// On an empty road, and without preferences.
Cost RunningClock::free_cost(ArcId arc, std::int32_t from, std::int32_t to) const {
  const Cost whole = pace().cost(network_, arc, network_.arcs[arc].cost);
  return to - from == whole.distance ? whole : share_up_to(whole, to) - share_up_to(whole, from);
}

Cost RunningClock::drive(ArcId arc, std::int32_t from, std::int32_t to, Ticks time, Direction direction) {
  Cost cost = drive_without_preferences(arc, from, to, time, direction);
  if (roads_.zones().empty()) {
    cost = bound_.preferred(arc, from, cost);
  } else {
    const Ticks entered = direction == Direction::kForward ? time : time - cost.duration;
    const Preferences::StateOf state_of = [this, entered](const AreaLayer& zone) {
      return roads_.in_force(zone, Period::at(to_instant(entered)));
    };
    cost = bound_.preferred(arc, from, cost, 0, &state_of);
    if (to == network_.length(arc)) cost = cost + caught_inside({arc, to - 1}, entered, entered + cost.duration);
  }
  return measures_tolls_ ? bound_.tolled(arc, cost) : cost;
}

Cost RunningClock::drive_without_preferences(ArcId arc, std::int32_t from, std::int32_t to, Ticks time,
                                             Direction direction) {
  const Cost stored = free_cost(arc, from, to);
  if (!bound_.access().has(arc, AccessFlags::kPaced | AccessFlags::kChanging) && !network_.arcs[arc].has(Arc::kTimed))
    return stored;

  const bool is_forward = direction == Direction::kForward;
  std::int64_t minute = minute_of(is_forward ? time : time - 1);
  auto room = static_cast<double>(is_forward ? (minute + 1) * kMinute - time : time - minute * kMinute);
  double taken = 0;
  for (double share_left = 1; taken < kHeaviestArc; room = kMinute, minute += is_forward ? 1 : -1) {
    const double whole = duration_in(minute, arc, from, to);
    taken += std::min(room, share_left * whole);
    if (share_left * whole <= room) break;
    share_left -= room / whole;
  }
  const auto duration = static_cast<std::int32_t>(std::min<double>(std::rint(taken), kHeaviestArc));
  return duration == stored.duration ? stored : network_.cost_at(arc, duration, to - from);
}

Cost RunningClock::least_cost(const Weighting& best_case, Position up_to) const {
  const auto [arc, offset] = up_to;
  const Cost even = best_case.cost(arc, 0, offset);
  if (offset == network_.length(arc) || even.weight == kInfinity) return even;
  const Cost stored = free_cost(arc, 0, offset);
  // A weight that follows from a duration is rounded down. One that is as stored is not.
  Cost least =
      std::min(network_.cost_at(arc, even.duration, offset), even.duration <= stored.duration ? stored : kUnreachable);
  if (!bound_.access().has(arc, AccessFlags::kPaced) && !network_.arcs[arc].has(Arc::kTimed)) least = stored;
  if (bound_.access().has(arc, AccessFlags::kChanging) && bound_.access().has(arc, AccessFlags::kPaced))
    least = network_.cost_at(arc, 0, offset);
  return best_case.preferred(arc, 0, least);
}

Departure RunningClock::priced(Departure departure, JunctionId junction, Ticks time) {
  const auto [arc, offset] = departure.from;
  if (junction != kNone<JunctionId>)
    departure.entry = entry_cost(bound_, arc, [&](ArcId each) { return access_to(each, time); });
  departure.seed.cost = capped(departure.entry + cost(arc, offset, network_.length(arc), time));
  return departure;
}

Cost RunningClock::replay(LegPath& leg_path, Ticks time) {
  Cost total{};
  VertexId vertex = leg_path.head;
  for (Traversal& traversal : leg_path.traversals) {
    const Ticks reached = time + total.duration;
    if (&traversal != leg_path.traversals.data()) {
      const Move& move = *std::ranges::find(network_.moves[vertex], traversal.arc, &Move::arc);
      traversal.turn = turn_cost(vertex, move, reached);
      traversal.tail = std::exchange(vertex, move.head);
    }
    total = capped(total + traversal.turn);
    if (total.weight == kInfinity || !is_open(traversal.arc, traversal.from, traversal.to, reached))
      return kUnreachable;
    total = capped(total + drive(traversal.arc, traversal.from, traversal.to, time + total.duration));
  }
  return total;
}

bool RunningClock::is_live(ArcId arc, std::int32_t from, std::int32_t to, Ticks time) {
  if (!bound_.access().has(arc, AccessFlags::kChanging)) return false;
  return is_covered(state_of(arc, minute_of(time)).live, from, to);
}

}  // namespace waymark
