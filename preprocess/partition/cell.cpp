#include "preprocess/partition/cell.h"

#include <algorithm>
#include <cmath>

namespace waymark {

Cell Cell::part(std::span<const std::uint8_t> sides, std::uint8_t side) const {
  Cell part;
  Array<std::uint32_t> new_node(nodes.size());
  Array<std::uint32_t> new_end(ends.items.size());
  part.nodes.reserve(static_cast<std::size_t>(std::ranges::count(sides, side)));
  part.ends.first.reserve(part.nodes.capacity() + 1);
  part.ends.items.reserve(ends.items.size());
  for (const std::uint32_t node : ends.ids()) {
    if (sides[node] != side) continue;
    new_node[node] = static_cast<std::uint32_t>(part.nodes.size());
    part.nodes.push_back(nodes[node]);
    for (std::uint32_t end = ends.first[node]; end < ends.first[node + 1]; ++end) {
      if (sides[ends.items[end].other_node] != side) continue;
      new_end[end] = static_cast<std::uint32_t>(part.ends.items.size());
      part.ends.items.push_back(ends.items[end]);
    }
    part.ends.close_list("arcs");
  }
  for (End& end : part.ends.items) end = {new_node[end.other_node], new_end[end.other_end]};
  return part;
}

Cell whole_network(const Network& network, const Shapes& shapes) {
  Cell cell;
  IdArray<ArcId, std::uint32_t> end_of(network.arcs.size());
  for (std::uint32_t end = 0; end < network.exits.items.size(); ++end) end_of[network.exits.items[end]] = end;
  cell.ends.first.assign(network.exits.first.begin(), network.exits.first.end());
  cell.ends.items.reserve(network.exits.items.size());
  for (const ArcId exit : network.exits.items)
    cell.ends.items.push_back({index(network.arcs[exit].to), end_of[opposite(exit)]});

  const Coordinate origin = shapes.points_of(id_at<SegmentId>(shapes.size() / 2)).front().degrees();
  const double east_scale = std::cos(origin.lat * kRadiansPerDegree);
  cell.nodes.reserve(network.exits.size());
  for (const JunctionId junction : network.exits.ids()) {
    const Coordinate place = shapes.start_of(network.exits[junction].front()).degrees();
    cell.nodes.push_back({junction, static_cast<float>(wrap_degrees(place.lon - origin.lon) * east_scale),
                          static_cast<float>(place.lat - origin.lat)});
  }
  return cell;
}

}  // namespace waymark
