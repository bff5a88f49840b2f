#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "waymark/algorithm.h"
#include "waymark/point.h"
#include "waymark/step.h"
#include "waymark/time.h"

namespace waymark {

enum class Overview { kNone, kSimplified, kFull, kByLegs };

struct RouteRequest {
  std::string profile{};        // Empty: the dataset's first.
  std::vector<Point> points{};  // Two or more, visited in order.
  Vehicle vehicle{};
  std::optional<Algorithm> algorithm{};  // Absent: the fastest.
  Snapping snapping = Snapping::kDefault;
  std::optional<bool> continue_straight{};  // Forbids turning round at stops. Absent: as its preset or profile says.
  Overview overview = Overview::kFull;
  bool steps = false;            // Fills `Leg::steps` and `Leg::summary`.
  bool annotations = false;      // Fills `Leg::pieces`.
  bool breakdown = false;        // Fills `breakdown`, of the route and of each leg.
  std::size_t alternatives = 0;  // At most this many, up to 3, and only between two points.
  // The points that end legs, from the first to the last. The vehicle drives on through the others. Empty: all.
  std::vector<std::size_t> waypoints{};
  // Above 1, kAstar and kAlt search less, and may return a legal route of up to this many times the least weight.
  double epsilon = 1;
  Timing timing{};
};

// The part of a leg between two consecutive OSM nodes. Turns are not counted in it.
struct Piece {
  std::int64_t from_node = 0;
  std::int64_t to_node = 0;
  double duration_s = 0;
  double distance_m = 0;
  double weight = 0;
  bool is_live = false;  // Whether its speed is from a traffic update.
  std::int64_t way = 0;
};

// Where a route's distance is driven.
struct Breakdown {
  double toll_m = 0;
  std::map<std::string, double> by_road_class_m;  // By OSM's `highway` without `_link`, "ferry" or "other".
  std::map<std::string, double> by_zone_m{};      // Of the named zones that it enters, whatever their hours.
};

// `weight` is what routes minimise: seconds or metres, plus the profile's preferences and penalties.
struct Leg {
  double duration_s = 0;
  double distance_m = 0;
  double weight = 0;
  std::vector<Piece> pieces;
  std::vector<Step> steps;
  std::string summary;
  std::vector<Coordinate> geometry;  // With Overview::kByLegs.

  // If the request has a time: to the second, and by the clocks at each end.
  std::optional<Time> departure{};
  std::optional<Time> arrival{};

  std::optional<Breakdown> breakdown{};
};

// A rule that depends on the time, on a road, a barrier or a turn. Such as hgv:conditional=no @ (19:00-06:00).
struct TimedRestriction {
  std::string key;        // "hgv"
  std::string value;      // "no"
  std::string hours;      // "19:00-06:00", in OSM's opening-hours syntax.
  std::string condition;  // What else it depends on, such as "weight>7.5". Mostly empty.
  std::int64_t way = 0;   // That the route takes there.
  std::string name;       // Of that way.
  Coordinate location;    // Where the route meets it.
};

struct Route {
  double duration_s = 0;
  double distance_m = 0;
  double weight = 0;
  std::vector<Leg> legs;            // One for each pair of consecutive waypoints.
  std::vector<Waypoint> waypoints;  // One for each point.
  std::vector<Coordinate> geometry;
  std::optional<Breakdown> breakdown;
  bool weight_is_distance = false;
  SearchStats stats;
  std::vector<Route> alternatives;  // Lightest first.
  double epsilon = 1;               // Its weight is at most this many times the least. Above 1, it is inexact.
  std::vector<TimedRestriction> timed_restrictions{};  // In the order passed, and only without a time.
};

}  // namespace waymark
