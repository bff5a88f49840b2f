#include "preprocess/network/side_roads.h"

#include <algorithm>
#include <cmath>
#include <optional>
#include <tuple>

namespace waymark {
namespace {

// Of a way as seen from one of its nodes, looking along it (`step` 1) or back (-1). Nothing if it ends there.
std::optional<double> bearing_along(const RoadMap& map, std::span<const NodeId> nodes, std::ptrdiff_t start,
                                    std::ptrdiff_t step) {
  const auto node = [&](std::ptrdiff_t at) {
    return at >= 0 && at < std::ssize(nodes) ? nodes[static_cast<std::size_t>(at)] : kNone<NodeId>;
  };
  const Coordinate mouth = map.locations[node(start)].degrees();
  Coordinate seen = mouth;
  double left_m = to_metres(kLookAhead);
  for (std::ptrdiff_t at = start + step; node(at) != kNone<NodeId> && left_m > 0; at += step) {
    const Coordinate next = map.locations[node(at)].degrees();
    const double metres = great_circle_m(seen, next);
    seen = metres > left_m ? between(seen, next, left_m / metres) : next;
    left_m -= metres;
  }
  return seen != mouth ? std::optional(bearing_degrees(mouth, seen)) : std::nullopt;
}

// `direction` is the way's that leads out of the mouth.
SideRoad side_road_of(const WayRules& way, std::size_t direction, double bearing) {
  SideRoad road = {0, 0, way.road_class, 0};
  road.bearing = static_cast<std::uint16_t>(std::lround(bearing * SideRoad::kTicksPerDegree) % SideRoad::kFullCircle);
  if (way.is_banned(direction)) road.flags |= SideRoad::kOutbound;
  if (way.is_banned(1 - direction)) road.flags |= SideRoad::kInbound;
  if (way.is_link) road.flags |= SideRoad::kLink;
  return road;
}

struct Mouth {
  NodeId node;
  SideRoad road;
};

// By rising node.
Array<Mouth> find_mouths(const RoadMap& map, const MapRules& rules) {
  std::vector<bool> is_on_road(map.locations.size());
  for (const WayId way : map.way_nodes.ids()) {
    if (rules.ways[way].is_usable()) for_each_point(map, way, [&](NodeId node) { is_on_road[index(node)] = true; });
  }
  Array<Mouth> mouths;
  for (const WayId way : map.way_nodes.ids()) {
    if (!rules.ways[way].is_side_road()) continue;
    const auto nodes = map.way_nodes[way];
    for (std::size_t i = 0; i < nodes.size(); ++i) {
      if (nodes[i] == kNone<NodeId> || (i > 0 && nodes[i] == nodes[i - 1]) || !is_on_road[index(nodes[i])]) continue;
      for (const std::size_t direction : {0, 1}) {
        if (const auto bearing = bearing_along(map, nodes, static_cast<std::ptrdiff_t>(i), direction == 0 ? 1 : -1))
          mouths.push_back({nodes[i], side_road_of(rules.ways[way], direction, *bearing)});
      }
    }
  }
  std::ranges::sort(mouths, {}, &Mouth::node);
  return mouths;
}

}  // namespace

SideRoads find_side_roads(const RoadMap& map, const SharedWays& ways, const MapRules& rules) {
  const Array<Mouth> mouths = find_mouths(map, rules);
  std::vector<bool> is_mouth(map.locations.size());
  for (const Mouth& mouth : mouths) is_mouth[index(mouth.node)] = true;
  SideRoads found;
  for (const WayId way : map.way_nodes.ids()) {
    if (!rules.ways[way].is_usable()) continue;
    std::uint32_t next_point = ways.places[way].first_point;
    for_each_point(map, way, [&](NodeId node) {
      const std::uint32_t point = next_point++;
      if (!is_mouth[index(node)]) return;
      for (const Mouth& mouth : std::ranges::equal_range(mouths, node, {}, &Mouth::node))
        found.all.emplace_back(mouth.road).point = point;
    });
  }
  std::ranges::sort(found.all, {}, [](const SideRoad& road) {
    return std::tuple(road.point, road.bearing, road.road_class, road.flags);
  });
  return found;
}

}  // namespace waymark
