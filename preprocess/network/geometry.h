#pragma once

#include "preprocess/network/road_map.h"

namespace waymark {

// The ways that any profile uses, as all of them share them.
struct SharedWays {
  struct Place {
    WayNumber number;
    std::uint32_t first_point;
  };

  Geometry geometry;
  OsmIds osm_ids;
  IdArray<WayId, Place> places;  // Only those of these ways mean anything.
};

SharedWays share_ways(const RoadMap& map);

OsmIndex index_osm_ids(const RoadMap& map, const SharedWays& ways);

// Whether the node at a position of `RoadMap::way_nodes.items` is a point: one that the map has, and that does not just
// repeat the one before it in its way.
inline bool is_point(const RoadMap& map, WayId way, std::uint32_t position) {
  const Array<NodeId>& nodes = map.way_nodes.items;
  return nodes[position] != kNone<NodeId> &&
         (position == map.way_nodes.first[index(way)] || nodes[position] != nodes[position - 1]);
}

// Calls `visit(node)` for each point of a way.
template <class Visit>
void for_each_point(const RoadMap& map, WayId way, const Visit& visit) {
  for (const std::uint32_t position : IdRange(map.way_nodes.first[index(way)], map.way_nodes.first[index(way) + 1])) {
    if (is_point(map, way, position)) visit(map.way_nodes.items[position]);
  }
}

}  // namespace waymark
