#pragma once

#include <span>
#include <vector>

#include "engine/runtime/view.h"

namespace waymark {

// Throws unless the coordinate, radius and bearing of the request's `position`-th point are in range.
void check_point(const Point& point, std::size_t position);

// Snaps every point, on `workers` if there are many. Throws kNoSegment for the first that finds no road.
std::vector<Snap> snap_all(const View& view, std::span<const Point> points, Snapping snapping, const Workers& workers);

Waypoint to_waypoint(const ProfileData& profile, const Snap& snap);

std::vector<NearestRoad> find_nearest(const View& view, const NearestRequest& request);

}  // namespace waymark
