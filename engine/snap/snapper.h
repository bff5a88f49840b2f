#pragma once

#include <vector>

#include "engine/snap/road_index.h"
#include "engine/snap/snap.h"
#include "engine/snap/snap_rules.h"
#include "engine/weighting/connectivity.h"
#include "waymark/point.h"

namespace waymark {

bool fits(const Bearing& bearing, double heading);

// The roads as one weighting leaves them to stand on.
struct SnappingMap {
  const RoadIndex& road_index;
  const Weighting& weighting;
  const Connectivity& connectivity;
  const IdleBoxes& closed_boxes;  // Searches note those in which they found every road closed.
  const SnapRules& rules;
};

// Up to `count` places where the vehicle may stand, each on another segment, closest first.
std::vector<Snap> nearest_places(const SnappingMap& map, const Point& point, Snapping snapping, std::size_t count);

}  // namespace waymark
