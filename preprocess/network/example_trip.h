#pragma once

#include <array>

#include "engine/weighting/weighting.h"

namespace waymark {

// Two places far apart with a route between them, so that a newcomer has something to ask of an unknown map.
std::array<Coordinate, 2> example_trip(const Weighting& weighting, const Shapes& shapes, const Components& components);

}  // namespace waymark
