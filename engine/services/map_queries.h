#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "waymark/router.h"

// What the map page and the reports draw, beside routes and tiles. It is not installed, so that it may change with
// them.
namespace waymark {

// From its south-west corner to its north-east one, whose longitude may pass 180.
using Box = std::array<Coordinate, 2>;

// Where nearly all of a profile's roads are, without the scraps that no trip can reach. It reads every arc.
Box extent(const Router& router, std::string_view profile = {});

// The ways on which the feed closes anything.
std::size_t closed_ways(const Router& router, std::string_view profile);

struct FoundStreet {
  std::string name;
  Coordinate place;
  double distance_m;
};

// The streets whose names hold the text, whatever its case and accents. The best fits come first, then the nearest.
// Those that no trip can get near are left out.
std::vector<FoundStreet> find_streets(const Router& router, std::string_view profile, std::string_view text,
                                      Coordinate near);

// A timed rule that makes a difference to a vehicle.
struct RestrictedPlace {
  std::vector<TimedRestriction> tags;
  std::vector<Coordinate> line;  // In the direction that it binds. One place for a gate or a turn.
  std::string_view access;       // At the time: "closed", "private", "destination" or "open".
  bool limits_speed;             // At the time.
};

// At most `most`. Of the request, the profile, the vehicle and `depart_at` count. Without that, it is now.
std::vector<RestrictedPlace> restrictions_within(const Router& router, const Box& box, const TableRequest& request,
                                                 std::size_t most);

// Each has its state at that time, or now.
std::vector<EventStatus> events_within(const Router& router, const Box& box, const std::optional<Time>& time);

// The ids of those that set nothing but limits, which the request's vehicle meets.
std::vector<std::string> events_with_limits_met(const Router& router, const Box& box, const TableRequest& request);

struct ExploreRequest {
  std::string profile{};
  std::vector<Point> points{};  // Two.
  Vehicle vehicle{};
  Snapping snapping = Snapping::kDefault;
  std::vector<Algorithm> algorithms{};  // Empty: all that the dataset supports.
  std::size_t most_visits = 20'000;     // For each. A larger search is thinned out evenly.
};

// What one algorithm looked at.
struct SearchSpace {
  struct Visit {
    Coordinate from;  // What it was reached from; itself, for a seed.
    Coordinate to;
    bool is_backward;  // In the search from the destination.
  };

  SearchStats stats;
  double microseconds = 0;  // Of a run that records nothing.
  // In the order settled. The stored hierarchy's lack the stalled vertices, and end with the entrances to its top.
  std::vector<Visit> visits;
};

struct Exploration {
  std::vector<Waypoint> waypoints;
  std::vector<SearchSpace> searches;
  std::vector<Coordinate> landmarks;  // If `alt` is among the algorithms.
};

Exploration explore(const Router& router, const ExploreRequest& request, const Budget& budget = {});

}  // namespace waymark
