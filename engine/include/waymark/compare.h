#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "waymark/algorithm.h"
#include "waymark/dataset.h"
#include "waymark/time.h"
#include "waymark/vehicle.h"

namespace waymark {

// Queries join seeded random vertices of the largest connected piece, one at a time, without snapping.
struct CompareRequest {
  std::string profile{};  // Empty: the dataset's first.
  Vehicle vehicle{};
  std::vector<Algorithm> algorithms{};  // Empty: all that the dataset supports.
  std::size_t queries = 1000;
  std::uint64_t seed = 1;
  // Also measures trips from this many sources to the vertex that Dijkstra settles 2^k-th, for each k.
  std::size_t rank_sources = 0;
  double epsilon = 1;  // For kAstar and kAlt, as in a RouteRequest.
  Timing timing{};
  bool labels = false;  // Also measures a CostOracle's hub labels, made for the queries' ends.
};

struct RankFigures {
  std::uint64_t rank = 0;
  double median_us = 0;
  double mean_settled = 0;
};

struct AlgorithmFigures {
  Algorithm algorithm = Algorithm::kCh;
  double mean_us = 0;  // To find the weight.
  double p99_us = 0;
  double mean_path_us = 0;  // To find the weight and the path.
  double mean_settled = 0;
  // Weights that differ from Dijkstra's. If Dijkstra was not asked for, it checks the first 100 queries.
  std::size_t mismatches = 0;
  PartInfo index;  // What the algorithm needs beyond the graph.
  std::vector<RankFigures> ranks;
  double epsilon = 1;     // Weights up to this many times Dijkstra's are no mismatch.
  double mean_ratio = 1;  // Of the weights checked to Dijkstra's.
  double worst_ratio = 1;
};

struct LabelFigures {
  double mean_us = 0;  // To find the weight, the duration and the distance.
  double p99_us = 0;
  double mean_hubs = 0;  // In the two labels of a query.
  std::size_t mismatches = 0;
  PartInfo index;  // For twice as many stops as there are queries.
};

struct Comparison {
  std::string profile;
  std::size_t queries = 0;
  std::vector<AlgorithmFigures> algorithms;
  std::optional<LabelFigures> labels{};
};

}  // namespace waymark
