#include "preprocess/profiles/speeds.h"

#include <algorithm>

#include "preprocess/profiles/conditions.h"
#include "preprocess/profiles/legal_limits.h"
#include "preprocess/profiles/tables.h"
#include "preprocess/profiles/tag_values.h"

namespace waymark {
namespace {

constexpr double kLongestCrossingS = 7 * 86400;

// `zone` is "fr:rural" or "rural".
std::optional<double> limit_of_zone(const Profile& profile, std::string zone) {
  if (zone.find(':') == std::string::npos && !profile.country.empty()) zone = profile.country + ':' + zone;
  const std::optional<double> limit = look_up(profile.zone_limits, zone);
  return limit ? limit : look_up(profile.zone_limits, std::string_view(zone).substr(zone.find(':') + 1));
}

// `name` is a class, or empty.
std::optional<double> signed_limit(const Profile& profile, const Tags& tags, std::string_view name,
                                   std::string_view direction) {
  for (const std::string_view suffix : {direction, std::string_view()}) {
    if (const auto limit =
            parse_speed_limit(profile, value_for(profile, tags.get("maxspeed", name, suffix, "conditional"))))
      return limit;
    if (const auto limit = parse_speed_limit(profile, tags.get("maxspeed", name, suffix))) return limit;
  }
  return std::nullopt;
}

struct SpeedLimit {
  std::optional<double> kmh;
  bool is_for_class = false;
};

// A zone's name, as in `maxspeed:hgv=DE:rural`, points to the law and is no sign that takes its place.
bool names_zone(const Tags& tags, std::string_view name, std::string_view direction) {
  const std::string_view directed = tags.get("maxspeed", name, direction);
  return std::ranges::any_of(split_list(directed.empty() ? tags.get("maxspeed", name) : directed),
                             [](std::string_view part) { return !parse_speed_kmh(part); });
}

SpeedLimit speed_limit(const Profile& profile, const Tags& tags, std::string_view direction) {
  if (std::ranges::any_of(tags, [](const Tag& tag) { return tag.key.starts_with("maxspeed"); })) {
    for (const std::string& name : profile.classes) {
      if (const auto limit = signed_limit(profile, tags, name, direction))
        return {limit, !covers_lighter_classes(name) && !names_zone(tags, name, direction)};
    }
    if (const auto limit = signed_limit(profile, tags, "", direction)) return {limit};
  }
  for (const std::string_view key : kZoneKeys) {
    if (const auto limit = parse_speed_limit(profile, tags.directed(key, direction))) return {limit};
  }
  return {};
}

std::optional<double> lower_of(std::optional<double> a, std::optional<double> b) {
  return a && b ? std::min(a, b) : a ? a : b;
}

// What binds a lighter vehicle binds this one.
std::optional<double> limit_of_lighter_classes(const Profile& profile, const Tags& tags, std::string_view direction) {
  std::optional<double> lowest;
  for (const std::string& name : profile.lighter_classes)
    lowest = lower_of(lowest, signed_limit(profile, tags, name, direction));
  return lowest;
}

bool qualifies_limit(const Tags& tags) {
  return std::ranges::any_of(tags, [](const Tag& tag) { return tag.key.starts_with("maxspeed:"); });
}

}  // namespace

std::optional<double> parse_speed_limit(const Profile& profile, std::string_view list) {
  std::optional<double> lowest;
  for (const std::string_view part : split_list(list)) {
    std::optional<double> limit = parse_speed_kmh(part);
    if (!limit) limit = limit_of_zone(profile, to_lower(part));
    if (limit && *limit >= 1) lowest = std::min(lowest.value_or(*limit), *limit);
  }
  return lowest;
}

double speed_on(const Profile& profile, const Tags& tags, const WayKind& kind, std::string_view direction) {
  if (profile.is_passenger && kind.is_ferry) return kind.speed_kmh;
  auto [limit, is_for_class] = speed_limit(profile, tags, direction);
  if (qualifies_limit(tags)) {
    limit = lower_of(limit, parse_speed_limit(profile, tags.directed("maxspeed:advisory", direction)));
    limit = lower_of(limit, limit_of_lighter_classes(profile, tags, direction));
    if (!profile.lighter_classes.empty()) limit = lower_of(limit, signed_limit(profile, tags, "", direction));
  }
  double speed = std::min(profile.top_speed_kmh, limit ? *limit * profile.share_of_limit : kind.speed_kmh);
  if (!profile.follows_limit || (kind.permission != Permission::kNotNeeded && !kind.is_ferry))
    speed = std::min(speed, kind.speed_kmh);
  if (!is_for_class && !kind.is_ferry) speed = std::min(speed, legal_limit_kmh(profile, tags).value_or(speed));
  speed = lowest_of(speed, tags, profile.speed_caps);
  const double when_meeting = lowest_of(speed, tags, profile.two_way_caps);
  return when_meeting < speed && traffic_directions(profile, tags) == Directions{true, true} ? when_meeting : speed;
}

std::optional<double> class_limit_kmh(const Profile& profile, const Tags& tags, std::string_view direction) {
  if (!qualifies_limit(tags)) return legal_limit_kmh(profile, tags);
  std::optional<double> lowest = limit_of_lighter_classes(profile, tags, direction);
  if (const auto [limit, is_for_class] = speed_limit(profile, tags, direction); is_for_class)
    return lower_of(lowest, limit);
  for (const std::string_view suffix : {direction, std::string_view()})
    lowest =
        lower_of(lowest, parse_speed_limit(profile, value_for(profile, tags.get("maxspeed", suffix, "conditional"))));
  return lower_of(lowest, legal_limit_kmh(profile, tags));
}

std::optional<double> crossing_time_s(const Tags& tags, std::string_view direction) {
  const std::optional<double> seconds = parse_duration_s(tags.directed("duration", direction));
  return seconds && *seconds <= kLongestCrossingS ? seconds : std::nullopt;
}

double ferry_wait_s(const Profile& profile, const Tags& tags) {
  return std::min(parse_duration_s(tags["interval"]).value_or(0) * profile.share_of_interval, profile.longest_wait_s);
}

}  // namespace waymark
