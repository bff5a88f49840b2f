#pragma once

#include <cstddef>
#include <span>
#include <vector>

namespace waymark {

struct PlanePoint {
  double x;
  double y;
};

// The positions of the points to keep so that the line strays by at most `tolerance`. They include both ends.
std::vector<std::size_t> simplify(std::span<const PlanePoint> line, double tolerance);

}  // namespace waymark
