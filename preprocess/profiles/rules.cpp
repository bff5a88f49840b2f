#include "preprocess/profiles/rules.h"

#include <algorithm>
#include <cmath>

#include "engine/base/cost.h"
#include "preprocess/profiles/features.h"
#include "preprocess/profiles/tag_values.h"

namespace waymark {
namespace {

constexpr std::array<std::string_view, 2> kDirections = {"forward", "backward"};
constexpr double kLongestCrossingS = 7 * 86400;

bool has_any(const Tags& tags, const TagSet& wanted) {
  return std::ranges::any_of(tags, [&](const Tag& tag) {
    const auto values = wanted.find(tag.key);
    return values != wanted.end() && values->second.contains(tag.value);
  });
}

std::optional<double> look_up(const NumberByWord& numbers, std::string_view word) {
  const auto found = numbers.find(word);
  return found == numbers.end() ? std::nullopt : std::optional(found->second);
}

// Calls `visit` with the number of each tag that has one.
template <class Visit>
void for_each_number(const Tags& tags, const NumberByTag& numbers, const Visit& visit) {
  for (const Tag& tag : tags) {
    const auto by_value = numbers.find(tag.key);
    if (by_value == numbers.end()) continue;
    if (const auto number = look_up(by_value->second, tag.value)) visit(*number);
  }
}

std::optional<Access> access_by(const Profile& profile, const Tags& tags, std::string_view key,
                                std::string_view direction) {
  const std::optional<Access> access = parse_access(profile, tags.directed(key, direction));
  return access == Access::kClosed && admits_deliveries(profile, tags.get(key, "conditional")) ? Access::kDestination
                                                                                               : access;
}

// What the tags of the vehicle's classes say, or else `otherwise`.
Access class_access(const Profile& profile, const Tags& tags, std::string_view direction, Access otherwise) {
  Access ceiling = Access::kOpen;
  for (const std::string& lighter : profile.lighter_classes)
    ceiling = std::min(ceiling, access_by(profile, tags, lighter, direction).value_or(ceiling));
  for (const std::string& name : profile.classes) {
    const bool covers_lighter = name == "motor_vehicle" || name == "vehicle";
    if (const auto access = access_by(profile, tags, name, direction))
      return covers_lighter ? std::min(*access, ceiling) : *access;
  }
  return std::min(otherwise, ceiling);
}

Access tagged_access(const Profile& profile, const Tags& tags, std::string_view direction, Access otherwise) {
  return class_access(profile, tags, direction, access_by(profile, tags, "access", direction).value_or(otherwise));
}

// The value of `key:class` for the vehicle's most specific class that has one.
std::string_view class_value(const Profile& profile, const Tags& tags, std::string_view key) {
  for (const std::string& name : profile.classes) {
    if (const std::string_view value = tags.get(key, name); !value.empty()) return value;
  }
  return {};
}

using Directions = std::array<bool, 2>;

// A list leaves open what all of its parts do.
std::optional<Directions> parse_oneway(std::string_view list) {
  std::optional<Directions> open;
  for (const std::string_view part : split_list(list)) {
    const std::string value = to_lower(part);
    const bool forward = value == "yes" || value == "true" || value == "1";
    const bool backward = value == "-1" || value == "reverse";
    const bool both = value == "no" || value == "false" || value == "0" || value == "alternating";
    // A reversible road's direction depends on the hour, so neither is safe.
    if (!forward && !backward && !both && value != "reversible") continue;
    const Directions before = open.value_or(Directions{true, true});
    open = Directions{before[0] && (forward || both), before[1] && (backward || both)};
  }
  return open;
}

Directions open_directions(const Profile& profile, const Tags& tags) {
  if (const auto open = parse_oneway(class_value(profile, tags, "oneway"))) return *open;
  if (!profile.obeys_oneway || has_any(tags, profile.contraflow)) return {true, true};
  return parse_oneway(tags["oneway"]).value_or(Directions{true, !has_any(tags, profile.implied_oneway)});
}

// The lowest of a list.
std::optional<double> parse_speed_limit(const Profile& profile, std::string_view list) {
  std::optional<double> lowest;
  for (const std::string_view part : split_list(list)) {
    const std::string zone = to_lower(part);
    std::optional<double> limit = parse_speed_kmh(part);
    if (!limit) limit = look_up(profile.zone_limits, zone);
    if (!limit) limit = look_up(profile.zone_limits, std::string_view(zone).substr(zone.find(':') + 1));
    if (limit && *limit >= 1) lowest = std::min(lowest.value_or(*limit), *limit);
  }
  return lowest;
}

std::optional<double> speed_limit(const Profile& profile, const Tags& tags, std::string_view direction) {
  std::optional<double> limit = parse_speed_limit(profile, class_value(profile, tags, "maxspeed"));
  if (!limit) limit = parse_speed_limit(profile, tags.get("maxspeed", direction));
  for (const std::string_view key : {"maxspeed", "maxspeed:type", "source:maxspeed", "zone:maxspeed"}) {
    if (!limit) limit = parse_speed_limit(profile, tags[key]);
  }
  const std::optional<double> advised = parse_speed_limit(profile, tags.directed("maxspeed:advisory", direction));
  return advised ? std::min(limit.value_or(*advised), *advised) : limit;
}

// How a way of its kind is used before its other tags have a say.
struct WayKind {
  double speed_kmh;
  bool needs_permission;
  bool is_ferry;
};

std::optional<WayKind> kind_of(const Profile& profile, const Tags& tags) {
  if (const auto speed = look_up(profile.route_speeds, tags["route"])) {
    // A ferry that counts as a footway, or lists only passengers or bicycles, takes no motor vehicle unasked.
    const auto lists = [&](std::string_view key) { return !tags[key].empty() && tags[key] != "no"; };
    const std::string_view road = tags["ferry"].empty() || tags["ferry"] == "yes" ? tags["highway"] : tags["ferry"];
    const bool takes_cars = std::ranges::any_of(profile.lighter_classes, lists);
    const bool is_for_passengers =
        road.empty() ? (lists("foot") || lists("bicycle")) && !takes_cars : !profile.highway_speeds.contains(road);
    return WayKind{*speed, is_for_passengers && !profile.is_passenger, true};
  }
  if (const auto speed = look_up(profile.highway_speeds, tags["highway"]))
    return WayKind{*speed, has_any(tags, profile.permission_ways), false};
  if (const auto speed = look_up(profile.permission_speeds, tags["highway"])) return WayKind{*speed, true, false};
  return std::nullopt;
}

double speed_on(const Profile& profile, const Tags& tags, const WayKind& kind, std::string_view direction) {
  const std::optional<double> limit = speed_limit(profile, tags, direction);
  double speed = std::min(profile.top_speed_kmh, limit ? *limit * profile.share_of_limit : kind.speed_kmh);
  if (profile.is_passenger && kind.is_ferry) return kind.speed_kmh;
  if (!profile.follows_limit || (kind.needs_permission && !kind.is_ferry)) speed = std::min(speed, kind.speed_kmh);
  for_each_number(tags, profile.speed_caps, [&](double cap) { speed = std::min(speed, cap); });
  return speed;
}

Access node_access(const Profile& profile, const Tags& tags) {
  const std::string_view barrier = tags["barrier"];
  // On a crossing, access tags speak of those who cross.
  if (barrier.empty() && tags["highway"] == "crossing") return Access::kOpen;
  const auto is_passable = [&](std::string_view kind) { return profile.passable_barriers.contains(kind); };
  const bool passes = barrier.empty() || (std::ranges::all_of(split_list(barrier), is_passable) &&
                                          !has_any(tags, profile.blocking_barriers));
  return tagged_access(profile, tags, "", passes ? Access::kOpen : Access::kClosed);
}

}  // namespace

std::optional<Access> parse_access(const Profile& profile, std::string_view list) {
  std::optional<Access> best;
  std::string values = to_lower(list);
  std::ranges::replace(values, ',', ';');
  for (const std::string_view value : split_list(values)) {
    if (value == "unknown") continue;
    Access access = profile.open_values.contains(value) ? Access::kOpen : Access::kPrivate;
    if (profile.destination_values.contains(value)) access = Access::kDestination;
    if (profile.closed_values.contains(value)) access = Access::kClosed;
    best = std::max(best.value_or(access), access);
  }
  return best;
}

WayRules way_rules(const Profile& profile, const Tags& tags, LimitsTable& limits) {
  WayRules rules;
  const std::optional<WayKind> kind = kind_of(profile, tags);
  if (!kind || has_any(tags, profile.closed_ways)) return rules;

  const std::array<bool, 2> open = open_directions(profile, tags);
  for (std::size_t i = 0; i < kDirections.size(); ++i) {
    if (!open[i]) continue;
    const std::string_view direction = kDirections[i];
    rules.access[i] = kind->needs_permission ? class_access(profile, tags, direction, Access::kClosed)
                                             : tagged_access(profile, tags, direction, Access::kOpen);
    if (rules.access[i] == Access::kClosed) continue;
    rules.speed_kmh[i] = static_cast<float>(speed_on(profile, tags, *kind, direction));
    rules.limits[i] = limits.id_of(tagged_limits(profile, tags, direction));
    rules.flags[i] = excludable_flags(profile, tags, direction);
  }
  const bool goes_round = (tags["junction"] == "roundabout" || tags["junction"] == "circular") && open[0] != open[1];
  for (std::uint16_t& flags : rules.flags)
    flags |= (kind->is_ferry ? Arc::kFerry : 0) | (goes_round ? Arc::kRoundabout : 0);
  rules.road_class = road_class_of(kind->is_ferry ? "ferry" : tags["highway"]);
  rules.is_link = tags["highway"].ends_with("_link");
  if (const auto seconds = parse_duration_s(tags["duration"]);
      seconds && kind->is_ferry && *seconds <= kLongestCrossingS) {
    rules.duration.fill(static_cast<std::int32_t>(std::lround(*seconds * kTicksPerSecond)));
  }
  for_each_number(tags, profile.dislikes, [&](double factor) {
    rules.weight_factor = std::max(rules.weight_factor, static_cast<float>(factor));
  });
  rules.is_roundabout = tags["junction"] == "roundabout" && open[0] && !open[1];
  if (tags["driving_side"] == "left") rules.side = DrivingSide::kLeft;
  if (tags["driving_side"] == "right") rules.side = DrivingSide::kRight;
  return rules;
}

NodeRules node_rules(const Profile& profile, const Tags& tags, LimitsTable& limits) {
  double delay_s = 0;
  for_each_number(tags, profile.delays, [&](double seconds) { delay_s = std::max(delay_s, seconds); });
  const std::string_view signal_faces = tags["traffic_signals:direction"];
  const std::string_view faces = signal_faces.empty() ? tags["direction"] : signal_faces;
  const auto delay = static_cast<std::uint16_t>(std::lround(delay_s * kTicksPerSecond));
  NodeRules rules = {node_access(profile, tags), has_any(tags, profile.turning_places), {delay, delay}};
  if (faces == "forward") rules.delay[1] = 0;
  if (faces == "backward") rules.delay[0] = 0;
  for (std::size_t i = 0; i < kDirections.size(); ++i)
    rules.limits[i] = limits.id_of(tagged_limits(profile, tags, kDirections[i]));
  return rules;
}

}  // namespace waymark
