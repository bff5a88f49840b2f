#include "preprocess/profiles/rules.h"

#include <algorithm>
#include <cmath>

#include "engine/base/cost.h"
#include "preprocess/profiles/access.h"
#include "preprocess/profiles/features.h"
#include "preprocess/profiles/speeds.h"
#include "preprocess/profiles/tables.h"
#include "preprocess/profiles/way_kind.h"

namespace waymark {
namespace {

std::int32_t in_centiseconds(double seconds) {
  return static_cast<std::int32_t>(std::lround(seconds * kTicksPerSecond));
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

// Leaves the direction closed if the vehicle may not take it.
void add_direction(const Profile& profile, const Tags& tags, const WayKind& kind, std::size_t i, LimitsTable& limits,
                   WayRules& rules) {
  const std::string_view direction = kDirections[i];
  rules.access[i] = way_access(profile, tags, direction, kind.permission);
  if (const DeliveryWays& ways = profile.for_deliveries; rules.access[i] == Access::kClosed &&
                                                         ways.kinds.contains(kind.name) && has_any(tags, ways.paved) &&
                                                         !is_unpaved(tags)) {
    rules.access[i] = std::min(way_access(profile, tags, direction, Permission::kNotNeeded), Access::kPrivate);
    rules.weight_factor = static_cast<float>(ways.dislike);
  }
  const bool pushes = rules.access[i] == Access::kClosed && profile.pushing.kinds.contains(kind.name);
  if (pushes) rules.access[i] = pushing_access(profile, tags, direction);
  if (rules.access[i] == Access::kClosed) return;
  const double speed = speed_on(profile, tags, kind, direction);
  rules.speed_kmh[i] = static_cast<float>(pushes ? std::min(speed, profile.pushing.speed_kmh) : speed);
  if (pushes) rules.weight_factor = static_cast<float>(profile.pushing.dislike);
  rules.limits[i] = limits.id_of(tagged_limits(profile, tags, direction, Object::kRoad));
  rules.flags[i] = excludable_flags(profile, tags, direction);
  if (tags.directed("hgv", direction) == "designated") rules.flags[i] |= Arc::kTruckRoute;
  if (pushes || has_any(tags, profile.pushing.signs)) rules.flags[i] |= Arc::kPushed;
  rules.toll_payers[i] = toll_payers(profile, tags, direction).value_or(WeightRange());
  if (const auto limit = kind.is_ferry ? std::nullopt : class_limit_kmh(profile, tags, direction))
    rules.class_limit_kmh[i] = static_cast<std::uint8_t>(std::min<double>(*limit, UINT8_MAX));
  if (const auto seconds = kind.is_ferry ? crossing_time_s(tags, direction) : std::nullopt)
    rules.duration[i] = in_centiseconds(*seconds);
}

// Adds what holds for both directions.
void describe_road(const Profile& profile, const Tags& tags, const WayKind& kind, Directions open, WayRules& rules) {
  const bool goes_round = (tags["junction"] == "roundabout" || tags["junction"] == "circular") && open[0] != open[1];
  for (std::uint16_t& flags : rules.flags) {
    flags |= (kind.is_ferry ? Arc::kFerry : 0) | (goes_round ? Arc::kRoundabout : 0) |
             (is_driveway(tags) ? Arc::kDriveway : 0) | (has_any(tags, profile.no_stopping) ? Arc::kNoStopping : 0);
  }
  rules.weight_factor = static_cast<float>(highest_of(rules.weight_factor, tags, profile.dislikes));
  if (kind.is_ferry) rules.wait = in_centiseconds(ferry_wait_s(profile, tags));
  rules.is_main_road = has_any(tags, profile.main_roads);
  rules.speaks_of_toll = speaks_of_toll(tags);
  rules.tells_driving_side = tags["junction"] == "roundabout" && open[0] && !open[1];
  if (tags["driving_side"] == "left") rules.side = DrivingSide::kLeft;
  if (tags["driving_side"] == "right") rules.side = DrivingSide::kRight;
}

// Leaves the way closed if it is no road for the profile.
WayRules usage_of(const Profile& profile, const Tags& tags, LimitsTable& limits) {
  WayRules rules;
  const std::optional<WayKind> kind = kind_of(profile, tags);
  rules.road_class = road_class_of(kind ? kind->name : tags["highway"]);
  rules.is_link = tags["highway"].ends_with("_link");
  if (!kind) return rules;

  const Directions open = open_directions(profile, tags);
  const auto names_direction = [](const Tag& tag) { return tag.key.find("ward") != std::string_view::npos; };
  if (open[0]) add_direction(profile, tags, *kind, 0, limits, rules);
  if (open[0] && open[1] && std::ranges::none_of(tags, names_direction)) {
    rules.copy_direction(1, rules, 0);
  } else if (open[1]) {
    add_direction(profile, tags, *kind, 1, limits, rules);
  }
  if (rules.is_usable()) describe_road(profile, tags, *kind, open, rules);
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
  const auto delay = static_cast<std::uint16_t>(in_centiseconds(delay_s));
  const NodeAccess access = node_access(profile, tags);
  NodeRules rules = {access.on_minor_road, has_any(tags, profile.turning_places), {delay, delay}};
  rules.access_on_main_road = access.on_main_road;
  rules.is_toll_point = is_toll_point(profile, tags);
  rules.is_signal = has_any(tags, profile.signals);
  rules.is_mini_roundabout = profile.obeys_oneway && tags["highway"] == "mini_roundabout";
  if (faces == "forward") rules.delay[1] = 0;
  if (faces == "backward") rules.delay[0] = 0;
  for (std::size_t i = 0; i < kDirections.size(); ++i)
    rules.limits[i] = limits.id_of(tagged_limits(profile, tags, kDirections[i], Object::kNode));
  return rules;
}

}  // namespace waymark
