#pragma once

#include <string>
#include <vector>

#include "waymark/algorithm.h"
#include "waymark/point.h"
#include "waymark/time.h"

namespace waymark {

struct IsochroneRequest {
  std::string profile{};
  Point point{};
  Vehicle vehicle{};
  std::vector<double> seconds{};  // One contour for each. Give these or `meters`.
  std::vector<double> meters{};
  bool reverse = false;  // Trips to the point, not from it.
  Snapping snapping = Snapping::kDefault;
  Timing timing{};
};

// Covers the roads to which a route takes at most `limit`, with a narrow margin.
struct Contour {
  double limit = 0;
  // Their rings end where they start. Outlines run anticlockwise, holes clockwise. Longitudes may pass 180.
  std::vector<Polygon> polygons;
};

struct Isochrone {
  Waypoint waypoint;
  std::vector<Contour> contours;  // In the request's order.
  SearchStats stats{};
};

}  // namespace waymark
