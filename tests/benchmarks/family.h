#pragma once

#include <string>
#include <vector>

#include "waymark/point.h"

namespace waymark {

// Times searches in slices, HPA* under traffic, the replanner and flow fields through the library, on one thread. Each
// benchmark's counters hold its times and those of a fresh `ch` route for the same questions, in microseconds.
void register_family(const std::string& dataset, const std::vector<Point>& points);

}  // namespace waymark
