#pragma once

#include <vector>

#include "engine/snap/road_index.h"
#include "engine/snap/snap.h"
#include "engine/snap/snap_rules.h"
#include "engine/weighting/connectivity.h"
#include "waymark/point.h"

namespace waymark {

bool fits(const Bearing& bearing, double heading);

// Up to `count` places where the vehicle may stand, each on another segment, closest first.
std::vector<Snap> nearest_places(const RoadIndex& road_index, const Weighting& weighting,
                                 const Connectivity& connectivity, const SnapRules& rules, const Point& point,
                                 Snapping snapping, std::size_t count);

}  // namespace waymark
