#pragma once

#include <optional>
#include <span>
#include <vector>

#include "engine/runtime/pathfinder.h"
#include "engine/snap/trip_ends.h"

namespace waymark {

// The drive from one stop to the next.
struct LegPath {
  Cost cost{};
  std::vector<ArcId> arcs;        // None if the vehicle stays on a junction.
  std::int32_t start_offset = 0;  // On the first arc.
  std::int32_t end_offset = 0;    // On the last.
};

struct ItineraryOptions {
  bool continue_straight;
  bool with_arcs;  // Without, only the legs' costs are meaningful.
};

// The lightest way through all stops in order, as one leg for each pair; none if there is no way.
// The legs are chosen together: how a stop is reached decides how it may be left.
std::optional<std::vector<LegPath>> plan_itinerary(const Roads& roads, Pathfinder& pathfinder,
                                                   std::span<const Snap> stops, const ItineraryOptions& options);

}  // namespace waymark
