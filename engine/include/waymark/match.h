#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "waymark/route.h"

namespace waymark {

struct MatchRequest {
  std::string profile{};
  // A radius is the standard deviation of the point's error: 5 m if absent, 100 m at most.
  std::vector<Point> points{};
  Vehicle vehicle{};
  std::vector<double> timestamps_s{};    // None, or one for each point. They never fall.
  bool split_at_gaps = true;             // Of more than ten times the median interval.
  bool tidy = false;                     // Leaves out the points that lie too close together to tell anything.
  std::vector<std::size_t> waypoints{};  // As for a route. The trace must then match in one piece.
  Overview overview = Overview::kFull;
  bool steps = false;
  bool annotations = false;
  bool breakdown = false;
};

struct Matching {
  Route route;
  double confidence = 0;  // From 0 to 1.
};

struct Tracepoint {
  Waypoint waypoint;
  std::size_t matching = 0;
  std::optional<std::size_t> waypoint_index;  // In its matching. None if the request's `waypoints` leave it out.
  std::size_t alternatives = 0;               // Other places that were nearly as likely, given the trace up to here.
};

struct Match {
  std::vector<Matching> matchings;
  std::vector<std::optional<Tracepoint>> tracepoints;  // One for each point. None where it was left out.
};

}  // namespace waymark
