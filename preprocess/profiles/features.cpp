#include "preprocess/profiles/features.h"

#include <algorithm>
#include <array>

#include "preprocess/profiles/tag_values.h"

namespace waymark {
namespace {

bool is_set(std::string_view value) { return !value.empty() && value != "no"; }

bool has_toll(const Profile& profile, const Tags& tags, std::string_view direction) {
  for (const std::string& name : profile.classes) {
    if (const std::string_view value = tags.get("toll", name); !value.empty()) return is_set(value);
    // The EU's classes of goods vehicles.
    if (name == "hgv" && (is_set(tags["toll:N3"]) || is_set(tags["toll:N2"]))) return true;
  }
  return is_set(tags.directed("toll", direction));
}

bool is_unpaved(const Tags& tags) {
  constexpr auto kLoose = std::to_array<std::string_view>(
      {"unpaved", "compacted", "fine_gravel", "gravel", "pebblestone", "rock",        "ground",
       "dirt",    "earth",     "soil",        "clay",   "grass",       "grass_paver", "mud",
       "sand",    "shells",    "woodchips",   "snow",   "ice",         "salt",        "laterite"});
  const std::string_view surface = tags["surface"];
  if (!surface.empty()) {
    return std::ranges::any_of(split_list(surface), [&](std::string_view part) {
      return std::ranges::count(kLoose, part.substr(0, part.find('/'))) > 0;
    });
  }
  return tags["tracktype"].empty() ? tags["highway"] == "track" : tags["tracktype"] != "grade1";
}

}  // namespace

std::uint16_t excludable_flags(const Profile& profile, const Tags& tags, std::string_view direction) {
  std::uint16_t flags = 0;
  if (has_toll(profile, tags, direction)) flags |= Arc::kToll;
  if (tags["highway"].starts_with("motorway")) flags |= Arc::kMotorway;
  if (is_set(tags["tunnel"])) flags |= Arc::kTunnel;
  if (is_unpaved(tags)) flags |= Arc::kUnpaved;
  return flags;
}

RoadClass road_class_of(std::string_view kind) {
  const auto* found = std::ranges::find(kRoadClasses, kind.substr(0, kind.find("_link")));
  return static_cast<RoadClass>(found != kRoadClasses.end() ? found - kRoadClasses.begin() : 0);
}

}  // namespace waymark
