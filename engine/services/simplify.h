#pragma once

#include <span>
#include <vector>

#include "waymark/point.h"

namespace waymark {

// Drops the points that would not show on a screen that displays the whole line.
// `fixed` holds the rising positions of points that must stay, the first and the last among them.
std::vector<Coordinate> simplify_for_overview(std::span<const Coordinate> line, std::span<const std::size_t> fixed);

}  // namespace waymark
