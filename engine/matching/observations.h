#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "waymark/match.h"

namespace waymark {

// Of a point's error, in metres.
double deviation_of(const Point& point);

// How far from a point its road may lie.
double search_radius_of(const Point& point);

// The points of `trace` that tell where the vehicle went. Of those that lie together, as a parked vehicle's do, only
// the most central counts: their jitter would pass for driving. The first and the last always count.
std::vector<std::size_t> choose_observations(std::span<const Point> points, std::span<const std::size_t> trace);

}  // namespace waymark
