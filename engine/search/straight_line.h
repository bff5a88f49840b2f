#pragma once

#include <algorithm>

#include "engine/base/geo.h"
#include "engine/roads/roads.h"
#include "engine/search/seed.h"

namespace waymark {

// Where a network's vertices lie, and its top speed without traffic. That is taken from the moves themselves, so it is
// safe whatever the weights mean.
struct Places {
  Places(const Network& network, const Shapes& shapes);

  IdArray<VertexId, SpacePoint> of;
  double weight_per_metre = kInfinity;
};

// The estimate of A*, HPA* and D* Lite: the straight line at the top speed. It is consistent, and cheap to copy.
class StraightLine {
 public:
  // Looks only at the roads that have live speeds.
  StraightLine(const Places& places, const Roads& roads);

  double weight_per_metre() const { return weight_per_metre_; }

  // Bounds the weight between them from below, either way.
  Weight between(VertexId a, VertexId b) const {
    return static_cast<Weight>(
        std::min<double>(chord_m(places_->of[a], places_->of[b]) * weight_per_metre_, kInfinity));
  }

  // By how much the estimate to the first of `seeds` may overstate the weight to the best of them. It may be negative.
  Weight excess(Seeds seeds) const {
    Weight most = -kInfinity;
    for (const Seed& seed : seeds) most = std::max(most, between(seed.vertex, seeds.front().vertex) - seed.cost.weight);
    return most;
  }

  // A potential that bounds the weight to `targets` from below. There must be at least one.
  auto towards(Seeds targets) const {
    return [line = *this, goal = targets.front().vertex, surplus = std::max(0, excess(targets))](VertexId vertex) {
      return std::max(0, line.between(vertex, goal) - surplus);
    };
  }

 private:
  const Places* places_;
  double weight_per_metre_;
};

}  // namespace waymark
