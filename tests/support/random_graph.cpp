#include "tests/support/random_graph.h"

#include <fmt/format.h>

#include <cmath>

namespace waymark::test {

RandomGraph::RandomGraph(unsigned seed, std::size_t side, Kind kind) : random_(seed) {
  const std::size_t count = side * side;
  const auto degrees = [&](std::size_t line) { return static_cast<double>(1000 * line + random_() % 900) / 1e6; };
  for (std::size_t tail = 0; tail < count; ++tail) {
    points.emplace_back(Coordinate{degrees(tail % side), degrees(tail / side)});
    const std::size_t last_step = kind == kLeaps ? random_() % count : count - side;
    for (const std::size_t step : {std::size_t{1}, side, count - 1, last_step})
      arcs.push_back({tail, (tail + step) % count, static_cast<unsigned>(random_() % 3 + seed % 2)});
  }
  if (kind != kLengths) return;
  for (auto& [tail, head, weight] : arcs) {
    const Coordinate from = points[tail].location;
    const Coordinate to = points[head].location;
    weight += static_cast<unsigned>(10 * std::hypot(from.lon - to.lon, from.lat - to.lat) * kMetresPerDegree);
  }
}

LiveSpeed RandomGraph::random_speed(double kmh) {
  const Arc& arc = arcs[random_() % arcs.size()];
  return {NodePair{static_cast<std::int64_t>(arc.tail) + 1, static_cast<std::int64_t>(arc.head) + 1}, kmh};
}

BuildReport RandomGraph::build_in(const Scratch& scratch) const {
  std::string places = fmt::format("p aux sp co {}\n", points.size());
  for (std::size_t i = 0; i < points.size(); ++i) {
    const auto [lon, lat] = points[i].location;
    places += fmt::format("v {} {} {}\n", i + 1, std::lround(lon * 1e6), std::lround(lat * 1e6));
  }
  std::string graph = fmt::format("c random\np sp {} {}\n", points.size(), arcs.size());
  for (const auto [tail, head, weight] : arcs) graph += fmt::format("a {} {} {}\n", tail + 1, head + 1, weight);
  return test::build_in(scratch, {scratch.write("g.co", places), scratch.write("g.gr", graph)});
}

}  // namespace waymark::test
