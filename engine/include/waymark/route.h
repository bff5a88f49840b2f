#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "waymark/algorithm.h"
#include "waymark/point.h"

namespace waymark {

enum class Overview { kNone, kSimplified, kFull };

struct RouteRequest {
  std::string profile{};        // Empty: the dataset's first.
  std::vector<Point> points{};  // Two or more, visited in order.
  Vehicle vehicle{};
  std::optional<Algorithm> algorithm{};  // Absent: the fastest.
  Snapping snapping = Snapping::kDefault;
  std::optional<bool> continue_straight{};  // Forbids turning round at stops. Absent: as the profile says.
  Overview overview = Overview::kFull;
  bool annotations = false;  // Fills `Leg::pieces`.
  bool breakdown = false;    // Fills `Route::breakdown`.
};

// The part of a leg between two consecutive OSM nodes. Turns are not counted in it.
struct Piece {
  std::int64_t from_node = 0;
  std::int64_t to_node = 0;
  double duration_s = 0;
  double distance_m = 0;
  double weight = 0;
  bool is_live = false;  // Whether its speed is from a traffic update.
};

// Where a route's distance is driven.
struct Breakdown {
  double toll_m = 0;
  std::map<std::string, double> by_road_class_m;  // By OSM's `highway` without `_link`, "ferry" or "other".
};

// `weight` is what routes minimise: seconds or metres, plus the profile's preferences and penalties.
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
  std::optional<Breakdown> breakdown;
  bool weight_is_distance = false;
  SearchStats stats;
};

}  // namespace waymark
