#pragma once

#include <optional>
#include <span>
#include <vector>

#include "engine/guidance/leg_path.h"
#include "engine/routing/profile_data.h"

namespace waymark {

// For walkers and cyclists alone.
bool is_path(RoadClass road_class);

struct LineRules {
  double tolerance_m;  // How far the line may stray from its road.
  double overshoot_m;  // An end that reaches less far into another road is taken to stop at the junction.
  // A road or a path counts as this much further away. Infinity rules it out.
  double road_doubt_m = 0;
  double path_doubt_m = 0;
  bool has_direction = false;    // Then it prefers the carriageway that is driven its way.
  bool needs_direction = false;  // Then it takes no other.
  // Sorted. Any other way counts as `stranger_m` further away, also against the tolerance.
  std::span<const std::int64_t> known_ways{};
  double stranger_m = 0;
};

struct LineMatch {
  std::vector<Traversal> parts;    // In the line's direction, whether or not their arcs are open.
  std::optional<Coordinate> lost;  // The first place where it follows no road.
  double lost_m = 0;               // The length of all such.
  double cost = 0;                 // The lower, the better the fit.
};

// Finds the roads that a drawn line follows, or the two decimetres of road nearest to a line of one place.
// Unlike a drive, it need not obey any rule of the road.
LineMatch match_line(const ProfileData& profile, std::span<const Coordinate> line, const LineRules& rules);

}  // namespace waymark
