#pragma once

#include <vector>

#include "engine/roads/reach.h"
#include "engine/snap/road_index.h"
#include "engine/snap/snap.h"
#include "waymark/point.h"

namespace waymark {

bool fits(const Bearing& bearing, double heading);

// Up to `count` places where the vehicle may stand, each on another segment, closest first.
std::vector<Snap> nearest_places(const RoadIndex& road_index, const Roads& roads, const Reach& reach,
                                 const Point& point, Snapping snapping, std::size_t count);

}  // namespace waymark
