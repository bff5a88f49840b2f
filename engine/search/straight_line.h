#pragma once

#include <algorithm>

#include "engine/base/geo.h"
#include "engine/graph/network.h"
#include "engine/search/seed.h"

namespace waymark {

// Plain A*'s estimate: the straight line at the top speed.
class StraightLine {
 public:
  // Takes the top speed from the edges themselves, so the estimate is safe whatever the weights mean.
  StraightLine(const Network& network, const Shapes& shapes, const Graph& graph);

  // A potential that bounds the weight to `targets` from below. There must be at least one.
  auto towards(Seeds targets) const {
    const SpacePoint goal = places_[targets.front().vertex];
    const auto estimate = [this, goal](VertexId vertex) {
      return static_cast<Weight>(std::min<double>(chord_m(places_[vertex], goal) * weight_per_metre_, kInfinity));
    };
    Weight excess = 0;
    for (const Seed& target : targets) excess = std::max(excess, estimate(target.vertex) - target.cost.weight);
    return [estimate, excess](VertexId vertex) { return std::max(0, estimate(vertex) - excess); };
  }

  std::size_t bytes() const { return bytes_of(places_); }

 private:
  IdArray<VertexId, SpacePoint> places_;
  double weight_per_metre_ = kInfinity;
};

}  // namespace waymark
