#include "engine/timed/conditions.h"

#include <fmt/format.h>

#include <algorithm>
#include <iterator>

namespace waymark {

class Conditions::Weigher {
 public:
  Weigher(const Conditions& conditions, AccessFlags usual, Tailoring tailoring)
      : conditions_(conditions),
        roads_(conditions.roads_),
        map_(roads_.map()),
        network_(map_.network),
        reading_(conditions.reading_),
        access_(std::move(usual)),
        tailoring_(std::move(tailoring)) {}

  Weighting run() && {
    constexpr unsigned kOfOtherTimes = AccessFlags::kPaced | AccessFlags::kChanging;
    access_.arcs.for_each_with(kOfOtherTimes, [&](ArcId arc) { access_.change(arc, kOfOtherTimes, 0); });
    if (reading_ == Reading::kBare)
      return {network_, std::move(access_), std::make_shared<StretchMap>(), std::move(tailoring_)};
    if (reading_ != Reading::kWorstCase) follow_typical_speeds();
    if (conditions_.has_rules() && !map_.hours.empty()) follow_rules();
    if (reading_ == Reading::kBestCase) bound_changing_arcs();
    auto stretches =
        std::make_shared<StretchMap>(overlaid(live_speeds(), caps(), [&](ArcId arc) { return cost_of(arc); }));
    return {network_, std::move(access_), std::move(stretches), std::move(tailoring_), std::move(durations_)};
  }

 private:
  using Turn = AccessFlags::Turn;

  // No real junction has more, and each doubles the work.
  static constexpr std::size_t kMostUncertain = 10;

  InForce state_of(ScheduleId schedule) const {
    return conditions_.is_all_time_ ? InForce::kSometimes : conditions_.schedules_[index(schedule)];
  }

  // Calls `visit(is_in_force)` for each way in which the schedules that it asks about may stand in the period.
  // Returns false if there are too many.
  template <class Visit>
  bool for_each_state(const Visit& visit) const {
    std::vector<ScheduleId> uncertain;
    std::size_t set = 0;
    const TimedRoads::IsInForce is_in_force = [&](ScheduleId schedule) {
      if (state_of(schedule) != InForce::kSometimes) return state_of(schedule) == InForce::kAlways;
      const auto bit = static_cast<std::size_t>(std::ranges::find(uncertain, schedule) - uncertain.begin());
      if (bit == uncertain.size()) uncertain.push_back(schedule);
      return bit < kMostUncertain && (set >> bit & 1U) != 0;
    };
    for (; uncertain.size() <= kMostUncertain && set < std::size_t{1} << uncertain.size(); ++set) visit(is_in_force);
    return uncertain.size() <= kMostUncertain;
  }

  template <class T>
  T preferred(T one, T other) const {
    return reading_ == Reading::kWorstCase ? std::max(one, other) : std::min(one, other);
  }

  void set_duration(ArcId arc, std::int32_t duration) {
    if (durations_.empty()) durations_.assign(network_.arcs.size(), 0);
    durations_[arc] = duration;
    access_.change(arc, 0, AccessFlags::kPaced);
  }

  Cost cost_of(ArcId arc) const {
    return access_.has(arc, AccessFlags::kPaced) ? network_.cost_at(arc, durations_[arc], network_.length(arc))
                                                 : network_.arcs[arc].cost;
  }

  const std::uint16_t* shares_on(ArcId arc) const {
    return shares_.empty() ? nullptr : shares_[static_cast<std::size_t>(map_.zones.of(segment_of(arc)))].data();
  }

  std::vector<std::uint16_t> best_shares(std::size_t zone) const {
    std::vector<std::uint16_t> best(map_.speeds.pattern_count,
                                    conditions_.is_all_time_ ? TypicalSpeeds::kFullShare : 0);
    if (conditions_.is_all_time_) return best;
    for (const TypicalSpeeds::RowId row : conditions_.rows_[zone])
      std::transform(best.begin(), best.end(), map_.speeds.shares_in(row), best.begin(), std::ranges::max);
    return best;
  }

  // Those that give the mean duration from Monday to Friday, between 07:00 and 19:00.
  std::vector<std::uint16_t> weekday_shares() const {
    constexpr std::size_t kPerHour = TypicalSpeeds::kSlotsPerDay / 24;
    std::vector<double> paces(map_.speeds.pattern_count);
    double slots = 0;
    for (std::size_t slot = TypicalSpeeds::kSlotsPerDay; slot < 6 * TypicalSpeeds::kSlotsPerDay; ++slot) {
      if (const std::size_t hour = slot / kPerHour % 24; hour < 7 || hour >= 19) continue;
      const std::uint16_t* const shares = map_.speeds.shares_in(map_.speeds.rows[slot]);
      for (std::size_t i = 0; i < paces.size(); ++i) paces[i] += 1.0 / shares[i];
      ++slots;
    }
    std::vector<std::uint16_t> mean(paces.size());
    std::ranges::transform(paces, mean.begin(),
                           [&](double pace) { return static_cast<std::uint16_t>(std::lround(slots / pace)); });
    return mean;
  }

  bool is_one_moment() const { return reading_ == Reading::kFrozen || reading_ == Reading::kWeekday; }

  void follow_typical_speeds() {
    const TypicalSpeeds& speeds = map_.speeds;
    if (speeds.on_arcs.empty()) return;
    for (std::size_t zone = 0; zone < roads_.calendar().zone_count(); ++zone)
      shares_.push_back(reading_ == Reading::kWeekday ? weekday_shares() : best_shares(zone));
    for (const ArcId arc : speeds.on_arcs.ids()) {
      if (speeds.on_arcs[arc].best != 0) set_duration(arc, roads_.duration_of(arc, nullptr, shares_on(arc)));
    }
  }

  void follow_rules() {
    for (const auto& binding : map_.rules.on_arcs) follow_rule(binding.id);
    for (const VertexId vertex : map_.timed_vertices()) follow_rules_at(vertex);
  }

  void follow_rule(ArcId arc) {
    std::optional<std::uint8_t> flags;
    std::int32_t least = kInfinity;
    for_each_state([&](const TimedRoads::IsInForce& is_in_force) {
      const TimedRoads::Case* const ruling = roads_.case_on(arc, is_in_force);
      const std::uint8_t then = roads_.access_to(arc, ruling, access_);
      flags = preferred(flags.value_or(then), then);
      least = std::min(least, roads_.duration_of(arc, ruling, shares_on(arc)));
    });
    access_.change(arc, AccessFlags::kZone | AccessFlags::kBarred, flags.value_or(0));
    if (least != cost_of(arc).duration && reading_ != Reading::kWorstCase) set_duration(arc, least);
  }

  void follow_rules_at(VertexId vertex) {
    const bool is_worst = reading_ == Reading::kWorstCase;
    std::vector<Turn> turns(network_.moves[vertex].size(), is_worst ? Turn::kFree : Turn::kBarred);
    std::vector<Turn> then(turns.size());
    const bool has_seen_all = for_each_state([&](const TimedRoads::IsInForce& is_in_force) {
      roads_.settle_turns_at(vertex, is_in_force, access_, then.data());
      std::ranges::transform(turns, then, turns.begin(), [&](Turn one, Turn other) { return preferred(one, other); });
    });
    if (!has_seen_all) std::ranges::fill(turns, is_worst ? Turn::kBarred : Turn::kFree);
    access_.set_turns(network_.moves.first[index(vertex)], turns);
  }

  template <class Visit>
  void for_each_live_arc(const Visit& visit) const {
    const Stretches& speeds = roads_.outlook().speeds;
    for (std::size_t i = 0; i < speeds.size(); ++i) {
      if (i == 0 || speeds[i].arc != speeds[i - 1].arc) visit(speeds[i].arc);
    }
  }

  // Each part of an arc is rounded by itself, so the bound keeps a margin for each.
  void bound_changing_arcs() {
    const auto margin_of_part = static_cast<std::int32_t>(2 * std::ceil(tailoring_.pace.factor));
    const Outlook& outlook = roads_.outlook();
    Stretches live;
    const auto bound = [&](ArcId arc) {
      if (access_.has(arc, AccessFlags::kChanging) || !network_.arcs[arc].is_open()) return;
      access_.change(arc, 0, AccessFlags::kChanging);
      const Cost usual = cost_of(arc);
      const Cost own = tailoring_.pace.cost(network_, arc, usual);
      const Pace pace = tailoring_.pace.on(network_.arcs[arc]);
      std::int32_t least = kInfinity;
      for (const int share : {conditions_.live_shares_.first, conditions_.live_shares_.second}) {
        live.clear();
        roads_.append_live(arc, usual, nullptr, share, live);
        least = std::min(least, cost_between(network_, own, 0, usual.distance, live, pace).duration);
      }
      const auto slows = [&](const PlannedStretch& each) {
        return std::isnormal(roads_.kmh_under(outlook.plans[each.plan]));
      };
      const auto parts = std::ssize(live) + 2 * std::ranges::count_if(outlook.planned_on(arc), slows);
      if (parts > 0 || access_.has(arc, AccessFlags::kPaced))
        set_duration(arc, static_cast<std::int32_t>(std::max<std::int64_t>(0, least - margin_of_part * parts)));
    };
    for_each_live_arc(bound);
    for (const PlannedStretch& stretch : outlook.planned) bound(stretch.arc);
  }

  Stretches live_speeds() const {
    Stretches live;
    if (!is_one_moment()) return live;
    const TimedRoads::IsInForce is_in_force = [&](ScheduleId schedule) {
      return state_of(schedule) == InForce::kAlways;
    };
    for_each_live_arc([&](ArcId arc) {
      roads_.append_live(arc, cost_of(arc), conditions_.has_rules() ? roads_.case_on(arc, is_in_force) : nullptr,
                         conditions_.live_shares_.first, live);
    });
    return live;
  }

  std::vector<SpeedCap> caps() const {
    std::vector<SpeedCap> caps;
    for (const auto& [arc, from, to, number] : roads_.outlook().planned) {
      const Plan& plan = roads_.outlook().plans[number];
      const InForce state =
          conditions_.is_all_time_ ? roads_.in_force(plan, Period::all_time()) : conditions_.plans_[number];
      const bool counts = reading_ == Reading::kWorstCase ? state != InForce::kNever : state == InForce::kAlways;
      if (const float kmh = roads_.kmh_under(plan); counts && (kmh == 0 || is_one_moment()))
        caps.push_back({arc, from, to, kmh});
    }
    return caps;
  }

  const Conditions& conditions_;
  const TimedRoads& roads_;
  const TimedMap& map_;
  const Network& network_;
  Reading reading_;
  AccessFlags access_;
  Tailoring tailoring_;
  Durations durations_;
  std::vector<std::vector<std::uint16_t>> shares_;  // By zone: each pattern's best in the period.
};

Conditions::Conditions(const TimedRoads& roads, Period period, Reading reading)
    : roads_(roads), reading_(reading), period_(period), is_all_time_(period.is_all_time()) {
  const bool has_costs = reading != Reading::kWorstCase;
  if (has_costs) live_shares_ = roads.live_shares(period);
  if (is_all_time_) return;
  for (const Plan& plan : roads.outlook().plans) plans_.push_back(roads.in_force(plan, period));
  if (!has_rules()) return;
  for (const ScheduleId schedule : roads.map().rules.hours.ids())
    schedules_.push_back(roads.in_force(schedule, period));
  for (std::size_t zone = 0; zone < roads.calendar().zone_count() && has_costs; ++zone)
    rows_.push_back(roads.speed_rows(id_at<ZoneId>(zone), period));
}

InForce Conditions::state_of(const AreaLayer& zone) const {
  const InForce state = has_rules() ? roads_.in_force(zone, period_) : InForce::kAlways;
  return reading_ == Reading::kWorstCase && state == InForce::kSometimes ? InForce::kAlways : state;
}

std::string Conditions::key() const {
  std::string key = {static_cast<char>(reading_), static_cast<char>(is_all_time_),
                     static_cast<char>(live_shares_.first), static_cast<char>(live_shares_.second)};
  for (const InForce state : schedules_) key += static_cast<char>(state);
  for (const InForce state : plans_) key += static_cast<char>(state);
  for (const SharedLayer& zone : roads_.zones()) key += static_cast<char>(state_of(*zone));
  for (const Plan& plan : roads_.outlook().plans) {
    if (plan.largest != Size::unlimited()) key += roads_.kmh_under(plan) == 0 ? '0' : '1';
  }
  for (const auto& rows : rows_) {
    for (const TypicalSpeeds::RowId row : rows) fmt::format_to(std::back_inserter(key), "{},", index(row));
    key += ';';
  }
  return key;
}

Weighting Conditions::weighting(AccessFlags usual, Tailoring tailoring) const {
  tailoring.preferences = tailoring.preferences.under([&](const AreaLayer& zone) { return state_of(zone); });
  return Weigher(*this, std::move(usual), std::move(tailoring)).run();
}

}  // namespace waymark
