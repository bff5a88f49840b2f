#pragma once

#include <string>

#include "engine/services/map_queries.h"

namespace waymark::cli {

// One figure in HTML and SVG for each search, all of the same area and on the roads of the request's vehicle.
std::string search_space_pictures(const Router& router, const CompareRequest& request, const Exploration& exploration);

}  // namespace waymark::cli
