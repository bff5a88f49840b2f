// Times RoutingKit for scripts/bench, on the DIMACS graph and coordinates given on standard input. Prints one JSON
// object. Usage: cat X.gr X.co | routingkit_driver QUERIES TABLE_SIZE It is no part of this project's build: it belongs
// with a RoutingKit of your own.

#include <routingkit/contraction_hierarchy.h>
#include <routingkit/customizable_contraction_hierarchy.h>
#include <routingkit/nested_dissection.h>

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <iostream>
#include <random>
#include <string>
#include <vector>

namespace {

template <class Work>
double seconds_for(const Work& work) {
  const auto start = std::chrono::steady_clock::now();
  work();
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

template <class Work>
double best_of_five(const Work& work) {
  double best = seconds_for(work);
  for (int i = 1; i < 5; ++i) best = std::min(best, seconds_for(work));
  return best;
}

}  // namespace

int main(int argc, char** argv) {
  if (argc != 3) return 2;
  const std::size_t queries = std::stoul(argv[1]);
  const std::size_t table_size = std::stoul(argv[2]);

  unsigned vertices = 0;
  std::vector<unsigned> tails;
  std::vector<unsigned> heads;
  std::vector<unsigned> weights;
  std::vector<float> longitudes;
  std::vector<float> latitudes;
  for (std::string line; std::getline(std::cin, line);) {
    if (float lon = 0, lat = 0; std::sscanf(line.c_str(), "v %*u %f %f", &lon, &lat) == 2) {
      longitudes.push_back(lon / 1e6F);
      latitudes.push_back(lat / 1e6F);
    }
    unsigned tail = 0;
    unsigned head = 0;
    unsigned weight = 0;
    std::sscanf(line.c_str(), "p sp %u", &vertices);
    if (std::sscanf(line.c_str(), "a %u %u %u", &tail, &head, &weight) != 3) continue;
    tails.push_back(tail - 1);
    heads.push_back(head - 1);
    weights.push_back(weight);
  }

  RoutingKit::ContractionHierarchy hierarchy;
  const double build =
      seconds_for([&] { hierarchy = RoutingKit::ContractionHierarchy::build(vertices, tails, heads, weights); });

  std::mt19937_64 random(1);
  std::vector<unsigned> sources(std::max(queries, table_size));
  std::vector<unsigned> targets(sources.size());
  for (unsigned& source : sources) source = random() % vertices;
  for (unsigned& target : targets) target = random() % vertices;

  RoutingKit::ContractionHierarchyQuery query(hierarchy);
  const auto run = [&](std::size_t i) -> auto& {
    return query.reset().add_source(sources[i]).add_target(targets[i]).run();
  };
  const double distances = best_of_five([&] {
    for (std::size_t i = 0; i < queries; ++i) run(i).get_distance();
  });
  const double paths = best_of_five([&] {
    for (std::size_t i = 0; i < queries; ++i) run(i).get_arc_path();
  });
  targets.resize(table_size);
  std::vector<unsigned> cells(table_size * table_size);
  const double table = best_of_five([&] {
    query.reset().pin_targets(targets);
    for (std::size_t i = 0; i < table_size; ++i) {
      query.reset_source()
          .add_source(sources[i])
          .run_to_pinned_targets()
          .get_distances_to_targets(&cells[i * table_size]);
    }
  });

  const RoutingKit::CustomizableContractionHierarchy customizable(
      RoutingKit::compute_nested_node_dissection_order_using_inertial_flow(vertices, tails, heads, latitudes,
                                                                           longitudes),
      tails, heads);
  RoutingKit::CustomizableContractionHierarchyMetric metric(customizable, weights);
  RoutingKit::CustomizableContractionHierarchyParallelization parallel(customizable);
  const double alone = best_of_five([&] { metric.customize(); });
  const double paired = best_of_five([&] { parallel.customize(metric, 2); });

  std::printf(
      R"({"build_s": %f, "query_us": %f, "path_us": %f, "table_ms": %f, "customize_1_ms": %f, "customize_2_ms": %f})",
      build, distances / queries * 1e6, paths / queries * 1e6, table * 1e3, alone * 1e3, paired * 1e3);
}
