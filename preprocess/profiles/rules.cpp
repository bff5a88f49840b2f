#include "preprocess/profiles/rules.h"

#include <algorithm>
#include <cmath>

#include "engine/base/cost.h"
#include "preprocess/profiles/access.h"
#include "preprocess/profiles/conditions.h"
#include "preprocess/profiles/features.h"
#include "preprocess/profiles/tables.h"
#include "preprocess/profiles/tag_values.h"
#include "preprocess/profiles/way_kind.h"

namespace waymark {
namespace {

constexpr double kLongestCrossingS = 7 * 86400;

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
  std::optional<double> limit;
  const auto try_value = [&](std::string_view value) {
    if (!limit) limit = parse_speed_limit(profile, value);
  };
  const auto try_class = [&](std::string_view name) {
    for (const std::string_view suffix : {direction, std::string_view()}) {
      try_value(value_for(profile, tags.get("maxspeed", name, suffix, "conditional")));
      try_value(tags.get("maxspeed", name, suffix));
    }
  };
  std::ranges::for_each(profile.classes, try_class);
  try_class("");
  for (const std::string_view key : {"maxspeed:type", "source:maxspeed", "zone:maxspeed", "zone:traffic"})
    try_value(tags.directed(key, direction));
  const std::optional<double> advised = parse_speed_limit(profile, tags.directed("maxspeed:advisory", direction));
  return advised ? std::min(limit.value_or(*advised), *advised) : limit;
}

double speed_on(const Profile& profile, const Tags& tags, const WayKind& kind, std::string_view direction) {
  const std::optional<double> limit = speed_limit(profile, tags, direction);
  double speed = std::min(profile.top_speed_kmh, limit ? *limit * profile.share_of_limit : kind.speed_kmh);
  if (profile.is_passenger && kind.is_ferry) return kind.speed_kmh;
  if (!profile.follows_limit || (kind.permission != Permission::kNotNeeded && !kind.is_ferry))
    speed = std::min(speed, kind.speed_kmh);
  return lowest_of(speed, tags, profile.speed_caps);
}

// In centiseconds.
std::int32_t crossing_time(const Tags& tags, std::string_view direction) {
  const std::optional<double> seconds = parse_duration_s(tags.directed("duration", direction));
  if (!seconds || *seconds > kLongestCrossingS) return WayRules::kBySpeed;
  return static_cast<std::int32_t>(std::lround(*seconds * kTicksPerSecond));
}

// Notes the directions in which a street is closed to the profile, but not by its layout.
void mark_bans(const Profile& profile, const Tags& tags, WayRules& rules) {
  const bool is_closed_somehow = std::ranges::count(rules.access, Access::kClosed) > 0;
  if (!is_closed_somehow || !is_street(tags)) return;
  const Directions driven = traffic_directions(profile, tags);
  for (std::size_t i = 0; i < kDirections.size(); ++i) {
    if (driven[i] && rules.access[i] == Access::kClosed) rules.flags[i] |= Arc::kBanned;
  }
}

// Leaves the way closed if it is no road for the profile.
WayRules usage_of(const Profile& profile, const Tags& tags, LimitsTable& limits) {
  WayRules rules;
  const std::optional<WayKind> kind = kind_of(profile, tags);
  rules.road_class = road_class_of(kind ? kind->name : tags["highway"]);
  rules.is_link = tags["highway"].ends_with("_link");
  if (!kind) return rules;

  const Directions open = open_directions(profile, tags);
  for (std::size_t i = 0; i < kDirections.size(); ++i) {
    if (!open[i]) continue;
    const std::string_view direction = kDirections[i];
    rules.access[i] = way_access(profile, tags, direction, kind->permission);
    if (rules.access[i] == Access::kClosed) continue;
    rules.speed_kmh[i] = static_cast<float>(speed_on(profile, tags, *kind, direction));
    rules.limits[i] = limits.id_of(tagged_limits(profile, tags, direction, Object::kRoad));
    rules.flags[i] = excludable_flags(profile, tags, direction);
    if (kind->is_ferry) rules.duration[i] = crossing_time(tags, direction);
  }
  if (!rules.is_usable()) return rules;

  const bool goes_round = (tags["junction"] == "roundabout" || tags["junction"] == "circular") && open[0] != open[1];
  for (std::uint16_t& flags : rules.flags) {
    flags |= (kind->is_ferry ? Arc::kFerry : 0) | (goes_round ? Arc::kRoundabout : 0) |
             (is_driveway(tags) ? Arc::kDriveway : 0);
  }
  rules.weight_factor = static_cast<float>(highest_of(1, tags, profile.dislikes));
  rules.is_main_road = has_any(tags, profile.main_roads);
  rules.speaks_of_toll = speaks_of_toll(tags);
  rules.tells_driving_side = tags["junction"] == "roundabout" && open[0] && !open[1];
  if (tags["driving_side"] == "left") rules.side = DrivingSide::kLeft;
  if (tags["driving_side"] == "right") rules.side = DrivingSide::kRight;
  return rules;
}

}  // namespace

WayRules way_rules(const Profile& profile, const Tags& tags, LimitsTable& limits) {
  WayRules rules = usage_of(profile, tags, limits);
  mark_bans(profile, tags, rules);
  return rules;
}

NodeRules node_rules(const Profile& profile, const Tags& tags, LimitsTable& limits) {
  const double delay_s = highest_of(0, tags, profile.delays);
  const std::string_view signal_faces = tags["traffic_signals:direction"];
  const std::string_view faces = signal_faces.empty() ? tags["direction"] : signal_faces;
  const auto delay = static_cast<std::uint16_t>(std::lround(delay_s * kTicksPerSecond));
  const NodeAccess access = node_access(profile, tags);
  NodeRules rules = {access.on_minor_road, has_any(tags, profile.turning_places), {delay, delay}};
  rules.access_on_main_road = access.on_main_road;
  rules.is_toll_point = is_toll_point(profile, tags);
  if (faces == "forward") rules.delay[1] = 0;
  if (faces == "backward") rules.delay[0] = 0;
  for (std::size_t i = 0; i < kDirections.size(); ++i)
    rules.limits[i] = limits.id_of(tagged_limits(profile, tags, kDirections[i], Object::kNode));
  return rules;
}

}  // namespace waymark
