#pragma once

#include "engine/graph/side_roads.h"
#include "preprocess/network/segments.h"

namespace waymark {

// Where the streets that `rules` ban meet the segments, which must still have their OSM ids and index.
SideRoads find_side_roads(const RoadMap& map, const MapRules& rules, const Segments& segments);

}  // namespace waymark
