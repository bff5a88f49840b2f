#include "preprocess/profiles/timed_cases.h"

#include <algorithm>
#include <cmath>

#include "preprocess/profiles/timed_tags.h"

namespace waymark {
namespace {

using Case = TimedRules::Case;

// What `read` makes of the tags, for each set of the schedules.
template <class Read>
auto readings_by_case(TimedTags& tags, const Read& read) {
  std::vector<decltype(read(Tags()))> readings;
  readings.reserve(std::size_t{1} << tags.schedules().size());
  for (unsigned set = 0; set < 1U << tags.schedules().size(); ++set) readings.push_back(read(tags.during(set)));
  return readings;
}

// Without the schedules that change nothing, and none if that is all of them.
template <class Reading, class ToCase>
std::optional<TimedRule> rule_from(const TimedTags& tags, const std::vector<Reading>& readings, const ToCase& to_case) {
  std::vector<Case> cases(readings.size());
  std::ranges::transform(readings, cases.begin(), to_case);
  TimedRule rule;
  unsigned telling = 0;
  for (std::size_t i = 0; i < tags.schedules().size(); ++i) {
    const unsigned bit = 1U << i;
    for (unsigned set = 0; set < cases.size(); ++set) telling |= cases[set] != cases[set ^ bit] ? bit : 0;
    if ((telling & bit) != 0) rule.schedules.push_back(tags.schedules()[i]);
  }
  if (telling == 0) return std::nullopt;
  for (unsigned set = 0; set < cases.size(); ++set) {
    if ((set & ~telling) == 0) rule.cases.push_back(cases[set]);
  }
  rule.tags = tags.described(telling);
  return rule;
}

Case way_case(const Profile& profile, const WayRules& usual, const WayRules& then, std::size_t direction) {
  if (then.access[direction] == Access::kClosed) return {.access = Access::kClosed};
  Case result = {.limits = then.limits[direction], .access = then.access[direction]};
  if (then.class_limit_kmh[direction] != usual.class_limit_kmh[direction])
    result.limit_kmh = then.class_limit_kmh[direction];
  const double speed = then.speed_kmh[direction];
  if (speed == usual.speed_kmh[direction] || (then.flags[direction] & Arc::kFerry) != 0) return result;
  result.speed = static_cast<CentiKmh>(std::clamp<double>(std::round(100 * speed), 1, UINT16_MAX));
  if (speed < usual.speed_kmh[direction] && result.limit_kmh == 0)
    result.limit_kmh =
        static_cast<std::uint8_t>(std::clamp<double>(std::round(speed / profile.share_of_limit), 1, UINT8_MAX));
  return result;
}

void open_at_times(WayRules& rules, const WayRules& then) {
  const WayRules before = rules;
  if (!before.is_usable() && then.is_usable()) rules = then;
  for (const std::size_t direction : {0, 1}) {
    if (before.access[direction] != Access::kClosed || then.access[direction] == Access::kClosed) continue;
    rules.copy_direction(direction, then, direction);
    rules.flags[direction] |= Arc::kTimedOnly | (before.flags[direction] & Arc::kBanned);
  }
}

}  // namespace

WayRules timed_way_rules(const Profile& profile, const Tags& tags, LimitsTable& limits, TimedRulesTable& timed) {
  WayRules rules = way_rules(profile, tags, limits);
  if (!TimedTags::may_concern(tags)) return rules;
  TimedTags timed_tags(profile, tags);
  if (timed_tags.schedules().empty()) return rules;
  const auto readings =
      readings_by_case(timed_tags, [&](const Tags& then) { return way_rules(profile, then, limits); });
  for (const WayRules& then : readings) open_at_times(rules, then);
  for (const std::size_t direction : {0, 1}) {
    const auto to_case = [&](const WayRules& then) { return way_case(profile, rules, then, direction); };
    rules.timed[direction] = timed.id_of(rule_from(timed_tags, readings, to_case));
  }
  return rules;
}

NodeRules timed_node_rules(const Profile& profile, const Tags& tags, LimitsTable& limits, TimedRulesTable& timed) {
  NodeRules rules = node_rules(profile, tags, limits);
  if (!TimedTags::may_concern(tags)) return rules;
  TimedTags timed_tags(profile, tags);
  const auto readings =
      readings_by_case(timed_tags, [&](const Tags& then) { return node_rules(profile, then, limits); });
  for (const std::size_t direction : {0, 1}) {
    const auto rule_by = [&](Access NodeRules::*access) {
      return timed.id_of(rule_from(timed_tags, readings, [&](const NodeRules& then) {
        return Case{.limits = then.limits[direction], .access = then.*access};
      }));
    };
    rules.timed[direction] = rule_by(&NodeRules::access);
    rules.timed_on_main_road[direction] = rule_by(&NodeRules::access_on_main_road);
  }
  return rules;
}

std::vector<RestrictionRules> timed_restriction_rules(const Profile& profile, const Tags& tags,
                                                      TimedRulesTable& timed) {
  using Sign = std::optional<RestrictionRules>;
  const Sign usual = restriction_rules(profile, tags);
  TimedTags timed_tags(profile, tags);
  const auto readings =
      readings_by_case(timed_tags, [&](const Tags& then) { return restriction_rules(profile, then); });
  std::vector<RestrictionRules> signs;
  for (auto sign = readings.begin(); sign != readings.end(); ++sign) {
    const bool is_sign = *sign && (*sign)->kind <= RestrictionRules::Kind::kOnly;
    if (!is_sign || std::find(readings.begin(), sign, *sign) != sign) continue;
    const auto to_case = [&](const Sign& then) {
      return Case{.access = then == *sign ? Access::kClosed : Access::kOpen};
    };
    signs.push_back(
        {(*sign)->kind, (*sign)->turn, timed.id_of(rule_from(timed_tags, readings, to_case)), *sign == usual});
  }
  if (signs.empty() && usual) signs.push_back(*usual);
  return signs;
}

}  // namespace waymark
