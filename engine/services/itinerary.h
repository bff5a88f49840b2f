#pragma once

#include <optional>
#include <span>
#include <vector>

#include "engine/guidance/drive.h"
#include "engine/runtime/pathfinder.h"
#include "engine/snap/trip_ends.h"

namespace waymark {

struct ItineraryOptions {
  bool continue_straight;
  std::span<const std::size_t> waypoints{};  // If there are any, the other stops are driven through in any case.
  bool with_travels;                         // Without, only the drives' costs are meaningful.
  bool with_turns;
};

// The lightest way through all stops in order, as one drive for each pair; none if there is no way.
// The legs are chosen together: how a stop is reached decides how it may be left.
std::optional<std::vector<Drive>> plan_itinerary(const Roads& roads, Pathfinder& pathfinder,
                                                 std::span<const Snap> stops, const ItineraryOptions& options);

}  // namespace waymark
