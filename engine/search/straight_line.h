#pragma once

#include <algorithm>

#include "engine/base/geo.h"
#include "engine/graph/shapes.h"
#include "engine/search/seed.h"
#include "engine/weighting/weighting.h"

namespace waymark {

// Where a network's vertices lie, and its top speed without traffic. That is taken from the moves themselves, so it is
// safe whatever the weights mean.
struct Places {
  Places(const Network& network, const Shapes& shapes);

  IdArray<VertexId, SpacePoint> of;
  double weight_per_metre = kInfinity;
};

// The estimate of A* and HPA*: the straight line at the top speed.
class StraightLine {
 public:
  // Looks only at the roads that have live speeds, unless others may be lighter too.
  StraightLine(const Places& places, const Weighting& weighting);

  // A potential that bounds the weight to `targets` from below. There must be at least one.
  auto towards(Seeds targets) const {
    const auto estimate = [places = places_, rate = weight_per_metre_,
                           goal = places_->of[targets.front().vertex]](VertexId vertex) {
      return static_cast<Weight>(std::min<double>(chord_m(places->of[vertex], goal) * rate, kInfinity));
    };
    Weight excess = 0;
    for (const Seed& target : targets) excess = std::max(excess, estimate(target.vertex) - target.cost.weight);
    return [estimate, excess](VertexId vertex) { return std::max(0, estimate(vertex) - excess); };
  }

 private:
  const Places* places_;
  double weight_per_metre_;
};

}  // namespace waymark
