#pragma once

#include <string>

#include "waymark/compare.h"

namespace waymark::cli {

// Two figures in HTML and SVG: time and settled vertices, by Dijkstra rank.
std::string rank_charts(const Comparison& comparison);

}  // namespace waymark::cli
