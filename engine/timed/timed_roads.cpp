#include "engine/timed/timed_roads.h"

#include <algorithm>

namespace waymark {

bool TimedRoads::are_still() const {
  return map_.hours.empty() && zones_.empty() && map_.speeds.on_arcs.empty() && outlook_.speeds.empty() &&
         std::ranges::all_of(outlook_.plans, &Timetable::is_permanent, &Plan::timetable);
}

bool TimedRoads::need_instants(Instant around) const {
  const Period period = {around - std::chrono::days(1), around + std::chrono::days(1)};
  return live_shares(period).second > 0 || std::ranges::any_of(outlook_.plans, [&](const Plan& plan) {
           return in_force(plan, period) == InForce::kSometimes;
         });
}

InForce TimedRoads::in_force(const OpeningHours& hours, ZoneId time_zone, Period period) const {
  if (period.is_all_time()) return InForce::kSometimes;
  const auto [first, last] = calendar_.local_range(period.first, period.last, time_zone);
  return hours.between(first, last, calendar_.holidays());
}

InForce TimedRoads::in_force(ScheduleId schedule, Period period) const {
  return in_force(map_.hours[index(schedule)], map_.rules.zones[schedule], period);
}

InForce TimedRoads::in_force(const AreaLayer& zone, Period period) const {
  return zone.hours ? in_force(*zone.hours, zone.time_zone, period) : InForce::kAlways;
}

InForce TimedRoads::in_force(const Plan& plan, Period period) const {
  if (std::isinf(kmh_under(plan))) return InForce::kNever;
  if (plan.timetable.is_permanent()) return InForce::kAlways;
  return period.is_all_time() ? InForce::kSometimes
                              : plan.timetable.between(to_unix_ms(period.first), to_unix_ms(period.last));
}

// In steps of five minutes, so that requests share their graphs.
int TimedRoads::live_share(Instant instant) const {
  if (outlook_.speeds.empty()) return 0;
  const auto step_of = [](Instant time) { return time.time_since_epoch() / TypicalSpeeds::kSlot; };
  return static_cast<int>(
      std::clamp<std::int64_t>(kWhollyLive + 1 - std::abs(step_of(instant) - step_of(now_)), 0, kWhollyLive));
}

std::pair<int, int> TimedRoads::live_shares(Period period) const {
  return {std::min(live_share(period.first), live_share(period.last)),
          live_share(std::clamp(now_, period.first, period.last))};
}

std::vector<TypicalSpeeds::RowId> TimedRoads::speed_rows(ZoneId zone, Period period) const {
  std::vector<TypicalSpeeds::RowId> rows;
  if (map_.speeds.rows.empty()) return rows;
  if (period.is_all_time()) {
    rows.assign(map_.speeds.rows.begin(), map_.speeds.rows.end());
  } else {
    const auto [first, last] = calendar_.local_range(period.first, period.last, zone);
    for (LocalTime time = first; time < last; time += TypicalSpeeds::kSlot)
      rows.push_back(map_.speeds.row_at(time, calendar_.holidays()));
    rows.push_back(map_.speeds.row_at(last, calendar_.holidays()));
  }
  std::ranges::sort(rows);
  rows.erase(std::unique(rows.begin(), rows.end()), rows.end());
  return rows;
}

const TimedRoads::Case* TimedRoads::case_on(ArcId arc, const IsInForce& is_in_force) const {
  if (!map_.network.arcs[arc].has(Arc::kTimed)) return nullptr;
  const auto bindings = TimedRules::find(map_.rules.on_arcs, arc);
  return bindings.empty() ? nullptr : &map_.rules.case_of(bindings.front().rule, is_in_force);
}

// A lower speed limit holds in any traffic. A higher one helps only on a free road.
double TimedRoads::ruled_speed(double typical, const Case& ruling, Cost stored) {
  constexpr double kNearlyFree = 0.97;
  const double free = ticks_per_decimetre(1) * stored.distance / std::max(stored.duration, 1);
  double speed = typical;
  if (ruling.speed != 0 && ruling.speed < free) speed = std::min<double>(typical, ruling.speed);
  if (ruling.speed > free && typical >= kNearlyFree * free) speed = std::max<double>(typical, ruling.speed);
  return ruling.limit_kmh != 0 ? std::min(speed, 100.0 * ruling.limit_kmh) : speed;
}

Access TimedRoads::admission(const Case& ruling) const { return ruling.admission(map_.limits, vehicle_.size); }

std::uint8_t TimedRoads::access_to(ArcId arc, const Case* ruling, const AccessFlags& usual) const {
  if (ruling == nullptr) return usual.arcs[arc] & (AccessFlags::kZone | AccessFlags::kBarred);
  const unsigned waived = usual.has(arc, AccessFlags::kTollFree) ? unsigned{Arc::kToll} : 0U;
  if ((map_.network.arcs[arc].flags & vehicle_.excluded & ~waived) != 0) return AccessFlags::kBarred;
  const Access access = admission(*ruling);
  return within_limits(access == Access::kPrivate ? AccessFlags::kPrivate : 0, access);
}

void TimedRoads::settle_turns_at(VertexId vertex, const IsInForce& is_in_force, const AccessFlags& usual,
                                 AccessFlags::Turn* turns) const {
  const TimedRules& rules = map_.rules;
  const VehicleLimits& limits = map_.limits;
  const auto timed_node = TimedRules::find(rules.at_vertices, vertex);
  Access node = Access::kOpen;
  if (!timed_node.empty()) {
    node = admission(rules.case_of(timed_node.front().rule, is_in_force));
  } else {
    for (const auto& sign : std::ranges::equal_range(limits.at_vertices, vertex, {}, &VehicleLimits::AtVertex::vertex))
      node = limits.limits[sign.limits].access(vehicle_.size);
  }

  const ArcId in = limits.arrivals[vertex];
  const auto passage_of = [&](const Move& move) {
    Access passage = timed_node.empty() && move.has(Move::kIntrudes) ? std::min(node, Access::kPrivate) : node;
    if (move.arc == opposite(in)) passage = Access::kOpen;
    for (const auto& ban : TimedRules::find(rules.on_moves, static_cast<std::uint32_t>(map_.network.position(move))))
      passage = std::min(passage, rules.case_of(ban.rule, is_in_force).access);
    return passage;
  };
  settle_turns(
      map_.network, vertex, in, [&](ArcId arc) { return access_to(arc, case_on(arc, is_in_force), usual); }, passage_of,
      turns);
}

void TimedRoads::append_live(ArcId arc, Cost usual, const Case* ruling, int share, Stretches& stretches) const {
  if (share == 0) return;
  for (Stretch stretch : stretches_on(outlook_.speeds, arc)) {
    double live = stretch.duration;
    if (ruling != nullptr && ruling->limit_kmh != 0)
      live = std::max(live, (stretch.to - stretch.from) * ticks_per_decimetre(100.0 * ruling->limit_kmh));
    const double otherwise = (share_up_to(usual, stretch.to) - share_up_to(usual, stretch.from)).duration;
    stretch.duration =
        static_cast<std::int32_t>(std::rint((live * share + otherwise * (kWhollyLive - share)) / kWhollyLive));
    stretches.push_back(stretch);
  }
}

}  // namespace waymark
