#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "waymark/route.h"
#include "waymark/time.h"

namespace waymark {

struct TripRequest {
  std::string profile{};
  std::vector<Point> points{};  // 2 to 10,000. The order is the quickest possible for up to 15.
  Vehicle vehicle{};
  bool roundtrip = true;
  bool starts_at_first = false;
  bool ends_at_last = false;  // A round trip with both comes to the last point just before it returns.
  Snapping snapping = Snapping::kDefault;
  Overview overview = Overview::kFull;
  bool steps = false;
  bool annotations = false;
  bool breakdown = false;
  // Forbids turning round at stops, unless there is no other way on. Absent: as its preset says, or else not.
  std::optional<bool> continue_straight{};
  Timing timing{};
};

struct Trip {
  std::vector<std::size_t> order;  // Each point's index once, as visited.
  Route route;                     // Through them, and for a round trip back to where it began.
};

}  // namespace waymark
