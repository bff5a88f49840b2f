#pragma once

#include <vector>

#include "engine/services/labelled_stops.h"

namespace waymark {

// As CostOracle::nearest.
std::vector<std::vector<Neighbour>> find_neighbours(const LabelledStops& stops, std::size_t count, const Meter& meter);

}  // namespace waymark
