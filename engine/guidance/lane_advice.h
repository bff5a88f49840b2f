#pragma once

#include <map>
#include <span>
#include <vector>

#include "engine/guidance/cues.h"

namespace waymark {

using LanesByCrossing = std::map<std::size_t, std::vector<Intersection::Lane>>;

// The lanes before each crossing, with those that suit the route. A crossing is left out if the map has no arrows
// there, or none that fits the route: no advice is better than a guess.
LanesByCrossing advise_lanes(std::span<const Traversal> traversals, std::span<const Crossing> crossings,
                             std::span<const Cue> cues, const Network& network, const Markings& markings);

}  // namespace waymark
