#pragma once

#include <array>

#include "engine/roads/roads.h"

namespace waymark {

// Two places far apart with a route between them, so that a newcomer has something to ask of an unknown map.
std::array<Coordinate, 2> example_trip(const Roads& roads, const Shapes& shapes, const Components& components);

}  // namespace waymark
