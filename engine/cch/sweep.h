#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "engine/cch/metric.h"
#include "engine/graph/direction.h"
#include "engine/search/seed.h"

namespace waymark {

// One half of a query in a customized hierarchy. It needs no queue: all that lies above a vertex is on its front's way
// to the root, and is taken in that order. Its memory does not grow with the graph.
class Sweep {
 public:
  // A vertex that the sweep has reached.
  struct Step {
    std::uint32_t position;  // In the dissection's order.
    Weight weight;
    std::uint32_t before;  // The step that it was reached from, or kSeed.
    Depth edge;            // Which of that step's edges, or which seed.
    Depth depth;
    std::uint32_t first_edge;  // Of its own, in `side`.
    const MetricBlock::Side* side;
  };

  static constexpr std::uint32_t kSeed = UINT32_MAX >> Dissection::kDepthBits;

  // Equal seeds give equal steps, which is why a table breaks ties as a route does.
  void run(const Dissection& dissection, const Metric& metric, Direction direction, Seeds seeds);

  // By rising position.
  std::span<const Step> steps() const { return steps_; }

  // Of the edge that a step other than a seed was reached by.
  Cost measures_to(const Step& step) const { return steps_[step.before].side->measures_of(edge_to(step)); }
  Via via_to(const Step& step) const { return steps_[step.before].side->via_of(edge_to(step)); }

 private:
  struct Start {
    Dissection::Place place;
    Cost cost;
    std::uint32_t seed;
  };

  // A weight, then the step and the edge that gave it: one comparison keeps the best of all three.
  using Label = std::uint64_t;
  static constexpr Label kUnreached = Label{kInfinity} << 32U;

  std::uint32_t edge_to(const Step& step) const { return steps_[step.before].first_edge + step.edge; }
  void sweep_front(const Dissection::Front& front, const MetricBlock& block, Direction direction);

  std::vector<Start> starts_;
  std::vector<Step> steps_;
  std::vector<Label> labels_ = std::vector<Label>(Dissection::kDepths, kUnreached);  // By depth.
};

}  // namespace waymark
