#include "preprocess/profiles/features.h"

#include <algorithm>
#include <array>
#include <set>

#include "preprocess/profiles/tables.h"
#include "preprocess/profiles/tag_values.h"

namespace waymark {
namespace {

bool is_set(std::string_view value) { return !value.empty() && value != "no"; }

// For a vehicle just above `tonnes`. A tag for a class by weight counts first, and holds for heavier classes too.
bool charges(const Profile& profile, const Tags& tags, std::string_view direction, double tonnes) {
  const auto tag_for = [&](std::string_view name) {
    const std::string_view value = tags.get("toll", name, direction);
    return value.empty() ? tags.get("toll", name) : value;
  };
  std::optional<std::pair<double, bool>> heaviest;
  for (const auto& [name, above] : profile.toll_classes) {
    if (above <= tonnes && !tag_for(name).empty())
      heaviest = std::max(heaviest, std::optional(std::pair(above, is_set(tag_for(name)))));
  }
  if (heaviest) return heaviest->second;
  for (const std::string& name : profile.classes) {
    if (profile.toll_classes.contains(name)) continue;
    if (!tag_for(name).empty()) return is_set(tag_for(name));
    // The EU's classes of goods vehicles.
    if (name == "hgv" && (is_set(tags["toll:N3"]) || is_set(tags["toll:N2"]))) return true;
  }
  return is_set(tags.directed("toll", direction)) ||
         std::ranges::any_of(profile.lighter_classes, [&](const auto& name) { return is_set(tags.get("toll", name)); });
}

// "a;b" as "a, b".
std::string with_commas(std::string_view values) {
  std::string list;
  for (const std::string_view part : split_list(values)) list.append(list.empty() ? "" : ", ").append(part);
  return list;
}

// "A 1: Porto, Braga". A tag without a direction speaks of the way's own.
std::string destinations(const Tags& tags, std::string_view direction) {
  const auto list = [&](std::string_view key) {
    return with_commas(direction == "forward" ? tags.directed(key, direction) : tags.get(key, direction));
  };
  const std::string refs = list("destination:ref");
  std::string places = list("destination");
  if (places.empty()) places = list("destination:street");
  return refs + (refs.empty() || places.empty() ? "" : ": ") + places;
}

}  // namespace

std::optional<WeightRange> toll_payers(const Profile& profile, const Tags& tags, std::string_view direction) {
  if (!speaks_of_toll(tags)) return std::nullopt;
  std::set<double> bounds = {0};
  for (const auto& [name, above] : profile.toll_classes) bounds.insert(above);
  const WeightRange all;
  std::optional<WeightRange> payers;
  for (const double tonnes : bounds) {
    const auto bound = static_cast<std::int32_t>(Size::units(tonnes));
    if (charges(profile, tags, direction, tonnes)) {
      payers = {payers ? payers->above : bound == 0 ? all.above : bound, all.up_to};
    } else if (payers) {
      payers->up_to = std::min(payers->up_to, bound);
    }
  }
  return payers;
}

bool is_unpaved(const Tags& tags) {
  constexpr auto kLoose = std::to_array<std::string_view>(
      {"unpaved", "compacted", "fine_gravel", "gravel", "pebblestone", "rock",        "ground",
       "dirt",    "earth",     "soil",        "clay",   "grass",       "grass_paver", "mud",
       "sand",    "shells",    "woodchips",   "snow",   "ice",         "salt",        "laterite"});
  const std::string_view surface = tags["surface"];
  if (!surface.empty()) {
    return std::ranges::any_of(split_words(surface),
                               [&](std::string_view word) { return std::ranges::count(kLoose, word) > 0; });
  }
  return tags["tracktype"].empty() ? tags["highway"] == "track" : tags["tracktype"] != "grade1";
}

std::uint16_t excludable_flags(const Profile& profile, const Tags& tags, std::string_view direction) {
  std::uint16_t flags = 0;
  if (toll_payers(profile, tags, direction)) flags |= Arc::kToll;
  if (tags["highway"].starts_with("motorway")) flags |= Arc::kMotorway;
  if (is_set(tags["tunnel"])) flags |= Arc::kTunnel;
  if (is_unpaved(tags)) flags |= Arc::kUnpaved;
  return flags;
}

bool speaks_of_toll(const Tags& tags) {
  return std::ranges::any_of(tags, [](const Tag& tag) { return tag.key == "toll" || tag.key.starts_with("toll:"); });
}

bool is_toll_point(const Profile& profile, const Tags& tags) {
  if (!has_any(tags, profile.toll_points)) return false;
  const std::optional<WeightRange> payers = speaks_of_toll(tags) ? toll_payers(profile, tags, "") : WeightRange();
  return payers && payers->holds(profile.vehicle);
}

bool is_driveway(const Tags& tags) {
  constexpr auto kServices =
      std::to_array<std::string_view>({"driveway", "parking_aisle", "drive-through", "emergency_access"});
  if (tags["highway"] != "service") return tags["highway"] == "track";
  const std::vector<std::string_view> services = split_words(tags["service"]);
  return tags["access"] == "private" || std::ranges::find_first_of(services, kServices) != services.end();
}

bool is_street(const Tags& tags) {
  const std::string_view highway = tags["highway"];
  const RoadClass road_class = road_class_of(highway);
  const bool is_built_for_cars = (road_class >= road_class_of("motorway") && road_class <= road_class_of("service")) ||
                                 highway == "road" || highway == "busway";
  return is_built_for_cars && tags["area"] != "yes" && !is_driveway(tags);
}

std::string label_text(const Tags& tags) {
  std::string text(tags["name"]);
  text.append(1, '\0').append(tags["ref"]).append(1, '\0').append(tags["junction:ref"]);
  if (std::ranges::any_of(tags, [](const Tag& tag) { return tag.key.starts_with("destination"); })) {
    for (const std::string_view direction : {"forward", "backward"})
      text.append(1, '\0').append(destinations(tags, direction));
  }
  text.erase(text.find_last_not_of('\0') + 1);
  return text;
}

}  // namespace waymark
