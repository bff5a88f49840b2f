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
  // As Unix seconds, they have the trace judged by the rules and events of its own time.
  std::vector<double> timestamps_s{};    // None, or one for each point. They never fall.
  bool split_at_gaps = true;             // Long ones, in which the vehicle did not simply drive on.
  bool tidy = false;                     // Leaves out the points that lie too close together to tell anything.
  std::vector<std::size_t> waypoints{};  // As for a route. The trace must then match in one piece.
  Overview overview = Overview::kFull;
  bool steps = false;
  bool annotations = false;
  bool breakdown = false;
};

// A place where the trace did what the map forbids.
struct Contradiction {
  enum class Kind {
    kOneway,  // It drove against one.
    kTurn,    // It took a banned turn, or passed a barrier.
    kAccess,  // The road is closed to the vehicle.
  };

  Kind kind = Kind::kTurn;
  std::int64_t way = 0;  // That it drove onto.
  Coordinate location;
};

// "oneway", "turn" or "access".
std::string_view to_string(Contradiction::Kind kind);

struct Matching {
  Route route;
  double confidence = 0;  // From 0 to 1.
  std::vector<Contradiction> contradictions{};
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
