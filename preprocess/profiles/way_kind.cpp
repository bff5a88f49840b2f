#include "preprocess/profiles/way_kind.h"

#include <algorithm>

#include "preprocess/profiles/tables.h"
#include "preprocess/profiles/tag_values.h"

namespace waymark {
namespace {

// A ferry that counts as a footway, or lists only passengers or bicycles, takes no motor vehicle unasked.
Permission ferry_permission(const Profile& profile, const Tags& tags) {
  const auto lists = [&](std::string_view key) { return !tags[key].empty() && tags[key] != "no"; };
  const std::string_view road = tags["ferry"].empty() || tags["ferry"] == "yes" ? tags["highway"] : tags["ferry"];
  const bool takes_cars = std::ranges::any_of(profile.lighter_classes, lists);
  const bool is_for_passengers =
      road.empty() ? (lists("foot") || lists("bicycle")) && !takes_cars : !profile.highway_speeds.contains(road);
  return is_for_passengers && !profile.is_passenger ? Permission::kOfAnyClass : Permission::kNotNeeded;
}

std::optional<WayKind> kind_of_highway(const Profile& profile, std::string_view name) {
  if (const auto speed = look_up(profile.highway_speeds, name)) return WayKind{name, *speed};
  if (const auto speed = look_up(profile.permission_speeds, name))
    return WayKind{name, *speed, Permission::kOfAnyClass};
  return std::nullopt;
}

// A list is a road if all its words are, and then the most restricted and slowest of them.
std::optional<WayKind> kind_of_highways(const Profile& profile, std::string_view list) {
  if (is_one_word(list)) return kind_of_highway(profile, list);
  std::optional<WayKind> worst;
  for (const std::string_view name : split_words(list)) {
    const std::optional<WayKind> kind = kind_of_highway(profile, name);
    if (!kind) return kind_of_highway(profile, list);
    if (!worst || std::pair(kind->permission, -kind->speed_kmh) > std::pair(worst->permission, -worst->speed_kmh))
      worst = kind;
  }
  return worst;
}

// A pier, a platform or the like.
std::optional<WayKind> kind_without_highway(const Profile& profile, const Tags& tags) {
  for (const auto& [key, speeds] : profile.other_speeds) {
    for (const std::string_view name : split_words(tags[key])) {
      if (const auto speed = look_up(speeds, name))
        return WayKind{name, *speed,
                       profile.pushing.kinds.contains(name) ? Permission::kOfAnyClass : Permission::kNotNeeded};
    }
  }
  return std::nullopt;
}

}  // namespace

std::optional<WayKind> kind_of(const Profile& profile, const Tags& tags) {
  for (const std::string_view route : split_words(tags["route"])) {
    if (const auto speed = look_up(profile.route_speeds, route))
      return WayKind{"ferry", *speed, ferry_permission(profile, tags), true};
  }
  const std::string_view highway = tags["highway"];
  std::optional<WayKind> kind =
      highway.empty() ? kind_without_highway(profile, tags) : kind_of_highways(profile, highway);
  if (kind && has_any(tags, profile.permission_ways)) kind->permission = Permission::kOfAnyClass;
  if (kind && has_any(tags, profile.own_permission_ways)) kind->permission = Permission::kOfOwnClass;
  return kind;
}

}  // namespace waymark
