#include "engine/services/posed_stops.h"

#include <algorithm>

namespace waymark {

PosedStops::PosedStops(const Weighting& weighting, std::span<const Snap> stops) : first_end({0}) {
  for (const Snap& stop : stops) {
    for (const Pose pose : poses(weighting, stop)) ends.push_back({stop, pose});
    if (ends.size() == first_end.back()) ends.push_back({stop});  // No road leads there.
    first_end.push_back(ends.size());
  }
}

std::vector<TableEnd> in_best_poses(const Context& context, std::span<const Snap> stops) {
  const RoutingGraph& graph = *context.graph;
  const PosedStops posed(graph.weighting(), stops);
  const std::size_t sample_size = std::min(stops.size(), CostVector::kSize);
  std::vector<TableEnd> sample;
  sample.reserve(sample_size);
  for (std::size_t i = 0; i < sample_size; ++i) sample.push_back({stops[i * stops.size() / sample_size]});
  SearchStats stats;
  const auto inward = CostTable(graph, posed.ends, Leeway::kTurnRoundIfStuck, stats).cells(sample, context.meter());
  const auto outward = CostTable(graph, sample, Leeway::kTurnRoundIfStuck, stats).cells(posed.ends, context.meter());

  const auto weight_with_sample = [&](std::size_t end) {
    const Snap& stop = posed.ends[end].snap;
    std::int64_t weight = 0;
    for (std::size_t i = 0; i < sample_size; ++i) {
      // The way from a place to itself tells nothing.
      if (sample[i].snap.location == stop.location) continue;
      weight += inward[i * posed.ends.size() + end].weight + outward[end * sample_size + i].weight;
    }
    return weight;
  };
  std::vector<TableEnd> chosen;
  chosen.reserve(stops.size());
  for (std::size_t stop = 0; stop < stops.size(); ++stop) {
    std::size_t best = posed.first_end[stop];
    for (std::size_t end = best + 1; end < posed.first_end[stop + 1]; ++end) {
      if (weight_with_sample(end) < weight_with_sample(best)) best = end;
    }
    chosen.push_back(posed.ends[best]);
  }
  return chosen;
}

}  // namespace waymark
