#include "preprocess/timing/rule_placement.h"

#include <algorithm>

namespace waymark {

TimedRules place_timed_rules(const MapRules& rules, const RoadZones& zones, Segments& segments) {
  Network& network = segments.network;
  TimedRules placed;
  Numbering<RuleId, std::pair<TimedRuleId, ZoneId>> zoned_rules;
  const auto beside = [&](ArcId arc, TimedRuleId rule) {
    return zoned_rules.id_of({{rule, zones.of(segment_of(arc))}});
  };
  for (const auto& [arc, rule] : segments.timed.arcs) placed.on_arcs.push_back({arc, beside(arc, rule)});
  for (const auto& [vertex, rule] : segments.timed.vertices) {
    placed.at_vertices.push_back({vertex, beside(segments.vehicle_limits.arrivals[vertex], rule)});
    for (const Move& move : network.moves[vertex]) network.arcs.own()[move.arc].flags |= Arc::kTimed;
  }
  for (const auto& [move, rule] : segments.timed.moves) {
    const ArcId onto = network.moves.items[move].arc;
    placed.on_moves.push_back({move, beside(onto, rule)});
    network.arcs.own()[onto].flags |= Arc::kTimed;
  }
  std::ranges::sort(placed.on_moves);

  const auto append = [](auto& lists, const auto& items) {
    lists.items.insert(lists.items.end(), items.begin(), items.end());
    lists.close_list("parts of timed rules");
  };
  Numbering<ScheduleId, std::pair<std::string, ZoneId>> schedules;
  for (const auto& [id, zone] : zoned_rules.all()) {
    const TimedRule& rule = rules.timed.all()[id];
    for (const std::string& hours : rule.schedules) placed.schedules.items.push_back(schedules.id_of({{hours, zone}}));
    placed.schedules.close_list("schedules");
    append(placed.cases, rule.cases);
    append(placed.tags, rule.tags);
  }
  for (const auto& [hours, zone] : schedules.all()) {
    append(placed.hours, hours);
    placed.zones.push_back(zone);
  }
  return placed;
}

bool names_holidays(const TimedRules& rules) {
  return std::ranges::any_of(rules.parsed_hours(), &OpeningHours::names_holidays);
}

}  // namespace waymark
