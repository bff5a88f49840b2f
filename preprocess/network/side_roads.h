#pragma once

#include "engine/graph/side_roads.h"
#include "preprocess/network/geometry.h"

namespace waymark {

// Where the streets that `rules` ban meet the segments, which must still have their OSM ids and index.
SideRoads find_side_roads(const RoadMap& map, const SharedWays& ways, const MapRules& rules);

}  // namespace waymark
