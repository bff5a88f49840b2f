#pragma once

#include <array>

#include "engine/cch/metric.h"
#include "engine/graph/direction.h"
#include "engine/search/seed.h"

namespace waymark {

// The exact weight from any vertex to some targets, as a potential for A*. Unlike LazyPhast it works a front at a time,
// on plain arrays, which pays once thousands of vertices are asked for. For one thread; it keeps its memory.
class CchPotential {
 public:
  explicit CchPotential(const Dissection* dissection)
      : dissection_(*dissection), weights_(dissection->order.size()), stamps_(dissection->fronts.size(), 0) {}

  // The metric must outlive the questions that follow.
  void aim_at(const Metric& metric, Seeds targets);

  Weight operator()(VertexId vertex) {
    const auto [front, position] = dissection_.places[vertex];
    if (stamps_[front] != known_) descend_to(front);
    return weights_[position];
  }

 private:
  void enter(FrontId id);
  void descend_to(FrontId id);

  const Dissection& dissection_;
  const Metric* metric_ = nullptr;
  Array<Weight> weights_;  // By position.

  // A front with `known_` has its weights. With one less, it has those that the targets' climb gave it.
  IdArray<FrontId, std::uint64_t> stamps_;
  std::uint64_t known_ = 0;

  // The fronts from the root to the one entered last, and the position at each depth on that way.
  std::vector<FrontId> chain_;
  std::array<std::uint32_t, Dissection::kDepths> positions_{};

  std::vector<FrontId> entering_;
  std::vector<FrontId> climbed_;
};

}  // namespace waymark
