#include "preprocess/network/geometry.h"

#include <algorithm>
#include <boost/sort/pdqsort/pdqsort.hpp>

namespace waymark {

SharedWays share_ways(const RoadMap& map) {
  Array<std::pair<std::uint64_t, WayId>> order;
  for (const WayId way : map.way_nodes.ids()) {
    const auto nodes = map.way_nodes[way];
    const auto first = std::ranges::find_if(nodes, [](NodeId node) { return node != kNone<NodeId>; });
    if (first != nodes.end() &&
        std::ranges::any_of(map.rules, [&](const MapRules& rules) { return rules.ways[way].is_usable(); }))
      order.emplace_back(hilbert_key(map.locations[*first]), way);
  }
  boost::sort::pdqsort(order.begin(), order.end());

  SharedWays shared;
  shared.places.assign(map.way_ids.size(), {kNone<WayNumber>, 0});
  Array<NodeId> nodes;
  nodes.reserve(map.way_nodes.items.size());
  for (std::size_t number = 0; number < order.size(); ++number) {
    shared.places[order[number].second] = {id_at<WayNumber>(number), checked_count(nodes.size(), "points")};
    for_each_point(map, order[number].second, [&](NodeId node) { nodes.push_back(node); });
  }
  shared.geometry = {{nodes.size(), [&](std::size_t point) { return map.locations[nodes[point]]; }},
                     {order.size(), [&](std::size_t number) { return map.way_ids[order[number].second]; }},
                     {order.size(), [&](std::size_t number) { return map.way_names[order[number].second]; }},
                     StoredLists(map.names)};
  shared.osm_ids.nodes = {nodes.size(), [&](std::size_t point) { return map.node_ids[nodes[point]]; }};
  return shared;
}

// Nodes and ways are numbered in the order of their ids already.
OsmIndex index_osm_ids(const RoadMap& map, const SharedWays& ways) {
  const auto by_node = group_into_lists<NodeId, std::uint32_t>(map.locations.size(), [&](const auto& add) {
    for (const WayId way : ways.places.ids()) {
      auto [number, point] = ways.places[way];
      if (number != kNone<WayNumber>)
        for_each_point(map, way, [&, &point = point](NodeId node) { add(node, point++); });
    }
  });
  Array<WayNumber> numbers;
  for (const SharedWays::Place& place : ways.places) {
    if (place.number != kNone<WayNumber>) numbers.push_back(place.number);
  }
  return {Packed<std::size_t, std::uint32_t>(by_node.items), Packed<std::size_t, WayNumber>(numbers)};
}

}  // namespace waymark
