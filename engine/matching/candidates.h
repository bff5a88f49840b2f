#pragma once

#include <vector>

#include "engine/routing/routing_graph.h"

namespace waymark {

// A place and direction in which the vehicle may have been.
struct Candidate {
  Position at;
  Coordinate location;
  double distance_m;  // From the point.
};

// Replaces `found` with those on the roads near a point, the nearest first. Unless the point says which way it faces,
// they include the directions that the map forbids.
void find_candidates(const RoutingGraph& graph, const Point& point, std::vector<Candidate>& found);

}  // namespace waymark
