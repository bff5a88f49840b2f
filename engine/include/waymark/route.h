#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "waymark/algorithm.h"
#include "waymark/point.h"

namespace waymark {

enum class Overview { kNone, kSimplified, kFull };

struct RouteRequest {
  std::string profile{};                 // Empty: the dataset's first.
  std::vector<Point> points{};           // Two or more, visited in order.
  std::optional<Algorithm> algorithm{};  // Absent: the fastest.
  Snapping snapping = Snapping::kDefault;
  std::optional<bool> continue_straight{};  // Forbids turning round at stops. Absent: as the profile says.
  Overview overview = Overview::kFull;
  bool annotations = false;  // Fills `Leg::pieces`.
};

// The part of a leg between two consecutive OSM nodes. Turns are not counted in it.
struct Piece {
  std::int64_t from_node = 0;
  std::int64_t to_node = 0;
  double duration_s = 0;
  double distance_m = 0;
  double weight = 0;
};

// `weight` is what routes minimise: seconds, plus the profile's preferences and penalties.
struct Leg {
  double duration_s = 0;
  double distance_m = 0;
  double weight = 0;
  std::vector<Piece> pieces;
};

struct Route {
  double duration_s = 0;
  double distance_m = 0;
  double weight = 0;
  std::vector<Leg> legs;  // One for each pair of consecutive points.
  std::vector<Waypoint> waypoints;
  std::vector<Coordinate> geometry;
  SearchStats stats;
};

}  // namespace waymark
