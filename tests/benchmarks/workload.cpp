#include "tests/benchmarks/workload.h"

#include <algorithm>
#include <random>

#include "engine/store/store.h"

namespace waymark {
namespace {

template <class Part>
Part read_first(const StoreReader& store) {
  return store.read<Part>(store.manifest().info.profiles.front().name);
}

template <class IsWanted>
std::vector<NodePair> shuffled_pairs(const std::string& dataset, unsigned seed, const IsWanted& is_wanted) {
  const StoreReader store(dataset);
  const auto network = read_first<Network>(store);
  const auto shapes = store.read_shapes(store.manifest().info.profiles.front().name);
  const OsmIds& ids = store.shared_parts(store.manifest().info.profiles.front().name).osm_ids();
  std::vector<NodePair> pairs;
  for (const ArcId arc : network.arcs.ids()) {
    if (!network.arcs[arc].is_open() || !is_wanted(network.arcs[arc])) continue;
    const ArcPoints points(shapes, arc);
    for (std::size_t i = 1; i < points.size(); ++i)
      pairs.push_back({ids.nodes[points.point(i - 1)], ids.nodes[points.point(i)]});
  }
  std::ranges::shuffle(pairs, std::mt19937_64(seed));
  return pairs;
}

}  // namespace

std::vector<Point> random_points(const std::string& dataset, std::size_t count) {
  const StoreReader store(dataset);
  const auto network = read_first<Network>(store);
  const auto shapes = store.read_shapes(store.manifest().info.profiles.front().name);
  const auto access = read_first<AccessFlags>(store);
  const auto connectivity = read_first<Connectivity>(store);
  std::vector<SegmentId> segments;
  for (const int wanted_connectivity : {Connectivity::kEnterable | Connectivity::kEscapes, 0}) {
    for (const SegmentId segment : shapes.ids()) {
      const ArcId arc = forward_arc(segment);
      if (access.arcs[arc] == 0 && connectivity.arcs[arc] == wanted_connectivity && !network.arcs[arc].has(Arc::kFerry))
        segments.push_back(segment);
    }
    if (!segments.empty()) break;
  }
  std::mt19937_64 random(1);
  std::vector<Point> points;
  while (points.size() < count && !segments.empty()) {
    const auto line = shapes.points_of(segments[random() % segments.size()]);
    const Coordinate a = line[0].degrees();
    const Coordinate b = line[1].degrees();
    points.emplace_back((a.lon + b.lon) / 2, (a.lat + b.lat) / 2);
  }
  return points;
}

std::vector<LiveSpeed> random_speeds(const std::string& dataset, double share, unsigned seed) {
  std::vector<NodePair> pairs = shuffled_pairs(dataset, seed, [](const Arc& /*arc*/) { return true; });
  pairs.resize(static_cast<std::size_t>(static_cast<double>(pairs.size()) * share));
  std::mt19937_64 random(seed);
  std::vector<LiveSpeed> speeds;
  speeds.reserve(pairs.size());
  for (const NodePair pair : pairs) speeds.push_back({pair, static_cast<double>(5 + random() % 76)});
  return speeds;
}

std::vector<LiveSpeed> random_closures(const std::string& dataset, std::size_t count, unsigned seed) {
  const auto is_main_road = [](const Arc& arc) {
    return arc.road_class >= road_class_of("motorway") && arc.road_class <= road_class_of("tertiary");
  };
  std::vector<LiveSpeed> closures;
  for (const NodePair pair : shuffled_pairs(dataset, seed, is_main_road)) {
    if (closures.size() < count) closures.push_back({pair, 0});
  }
  return closures;
}

}  // namespace waymark
