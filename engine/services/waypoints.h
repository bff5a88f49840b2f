#pragma once

#include <span>
#include <vector>

#include "engine/runtime/context.h"
#include "waymark/error.h"

namespace waymark {

// Throws unless the coordinate, radius and bearing of the request's `position`-th point are in range.
void check_point(const Point& point, std::size_t position);

void require_two_points(std::span<const Point> points);

// For the points at those positions.
Error no_segment(std::vector<std::size_t> points);

// On another graph than the context's own.
std::optional<Snap> snap_on(const Context& context, const RoutingGraph& graph, const Point& point, Snapping snapping);

// Throws kNoSegment with all points that find no road.
std::vector<Snap> snap_all(const Context& context, std::span<const Point> points, Snapping snapping);

inline Snap snap_one(const Context& context, const Point& point, Snapping snapping) {
  return std::move(snap_all(context, {&point, 1}, snapping).front());
}

// A vehicle on its way to a stop may be on any road.
inline Snap snap_vehicle(const Context& context, const Point& point, Snapping snapping) {
  return snap_one(context, point, snapping == Snapping::kStop ? Snapping::kDefault : snapping);
}

Waypoint to_waypoint(const ProfileData& profile, const Snap& snap);

std::vector<NearestRoad> find_nearest(const Context& context, const NearestRequest& request);

template <class T>
std::vector<T> picked(std::span<const T> items, std::span<const std::size_t> indices) {
  std::vector<T> some;
  some.reserve(indices.size());
  for (const std::size_t i : indices) some.push_back(items[i]);
  return some;
}

}  // namespace waymark
