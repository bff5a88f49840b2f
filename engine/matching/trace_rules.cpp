#include "engine/matching/trace_rules.h"

#include <algorithm>
#include <array>

namespace waymark {

std::string_view to_string(Contradiction::Kind kind) {
  return std::to_array<std::string_view>({"oneway", "turn", "access"}).at(static_cast<std::size_t>(kind));
}

void TraceRules::set_time(double unix_seconds) {
  const bool matters =
      roads_ != nullptr && is_date(unix_seconds) && (!roads_->map().hours.empty() || !roads_->outlook().plans.empty());
  time_ = matters ? std::optional(Instant(std::chrono::seconds(std::llround(unix_seconds)))) : std::nullopt;
}

TimedRoads::IsInForce TraceRules::schedules() const {
  return [this](ScheduleId schedule) { return roads_->in_force(schedule, Period::at(*time_)) == InForce::kAlways; };
}

bool TraceRules::admits_at_time(ArcId arc) const {
  const TimedRoads::Case* const ruling =
      roads_->calendar().knows_instants() ? roads_->case_on(arc, schedules()) : nullptr;
  if (roads_->access_to(arc, ruling, weighting_.access()) == AccessFlags::kBarred) return false;
  // Of a closure without a start, nobody knows whether it held back then.
  return std::ranges::none_of(roads_->outlook().planned_on(arc), [&](const PlannedStretch& stretch) {
    const Plan& plan = roads_->outlook().plans[stretch.plan];
    return stretch.to - stretch.from == network_.length(arc) && roads_->kmh_under(plan) == 0 &&
           plan.timetable.has_start() && roads_->in_force(plan, Period::at(*time_)) == InForce::kAlways;
  });
}

TraceRules::Passage TraceRules::start_on(ArcId arc) const {
  Passage start = {network_.arcs[arc].is_open() ? network_.arcs[arc].head : kNone<VertexId>};
  if (!admits(arc))
    start.contradiction = admits(opposite(arc)) ? Contradiction::Kind::kOneway : Contradiction::Kind::kAccess;
  return start;
}

TraceRules::Passage TraceRules::passage(VertexId tail, ArcId in, ArcId out) {
  Passage passage = start_on(out);
  if (tail == kNone<VertexId>) return passage;
  const auto moves = network_.moves[tail];
  const auto move = std::ranges::find(moves, out, &Move::arc);
  auto turn = AccessFlags::Turn::kBarred;
  if (move != moves.end()) {
    passage.head = move->head;
    passage.turn = network_.turn_cost(*move);
    turn = weighting_.access().turns[network_.position(*move)];
    if (time_ && move->has(Move::kTimed) && roads_->calendar().knows_instants()) {
      turns_.resize(moves.size());
      roads_->settle_turns_at(tail, schedules(), weighting_.access(), turns_.data());
      turn = turns_[static_cast<std::size_t>(move - moves.begin())];
    }
  }
  passage.is_private = turn == AccessFlags::Turn::kPenalised;
  // The graph leaves out most U-turns because drivers dislike them, and not because they are banned.
  if (turn == AccessFlags::Turn::kBarred && !passage.contradiction && out != opposite(in))
    passage.contradiction = Contradiction::Kind::kTurn;
  return passage;
}

}  // namespace waymark
