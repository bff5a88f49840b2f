#include "engine/cch/cch_potential.h"

#include <algorithm>

namespace waymark {

void CchPotential::aim_at(const Metric& metric, Seeds targets) {
  metric_ = &metric;
  known_ += 2;
  climbed_.clear();
  for (const Seed& target : targets) {
    const auto [own, position] = dissection_.places[target.vertex];
    for (FrontId id = own; id != kNone<FrontId> && stamps_[id] != known_ - 1; id = dissection_.fronts[id].parent) {
      stamps_[climbed_.emplace_back(id)] = known_ - 1;
      std::fill_n(weights_.data() + dissection_.fronts[id].first_position, dissection_.fronts[id].size, kInfinity);
    }
    weights_[position] = std::min(weights_[position], target.cost.weight);
  }

  std::ranges::sort(climbed_);
  for (const FrontId id : climbed_) {
    enter(id);
    const Dissection::Front& front = dissection_.fronts[id];
    const MetricBlock& block = metric[front.block];
    for (std::uint32_t position = front.first_position; position < front.first_position + front.size; ++position) {
      const Weight base = weights_[position];
      if (base == kInfinity) continue;
      block.sides[index(Direction::kBackward)].for_each_edge(
          position - block.first_position, [&](std::uint32_t depth, Weight weight) {
            weights_[positions_[depth]] = std::min(weights_[positions_[depth]], base + weight);
          });
    }
  }
}

// Fronts are numbered children first, so of two on different branches the smaller is no ancestor of the other.
void CchPotential::enter(FrontId id) {
  for (; id != kNone<FrontId>; id = dissection_.fronts[id].parent) {
    while (!chain_.empty() && chain_.back() < id) chain_.pop_back();
    if (!chain_.empty() && chain_.back() == id) break;
    entering_.push_back(id);
  }
  for (; !entering_.empty(); entering_.pop_back()) {
    const Dissection::Front& front = dissection_.fronts[chain_.emplace_back(entering_.back())];
    for (std::uint32_t position = front.first_position; position < front.first_position + front.size; ++position)
      positions_[front.depth_of(position)] = position;
  }
}

void CchPotential::descend_to(FrontId id) {
  const Dissection::Front& front = dissection_.fronts[id];
  if (front.parent != kNone<FrontId> && stamps_[front.parent] != known_) descend_to(front.parent);
  enter(id);
  const bool was_climbed = std::exchange(stamps_[id], known_) == known_ - 1;
  const MetricBlock& block = (*metric_)[front.block];
  for (std::uint32_t position = front.first_position + front.size; position-- > front.first_position;) {
    Weight least = was_climbed ? weights_[position] : kInfinity;
    block.sides[index(Direction::kForward)].for_each_edge(
        position - block.first_position,
        [&](std::uint32_t depth, Weight weight) { least = std::min(least, weights_[positions_[depth]] + weight); });
    weights_[position] = least;
  }
}

}  // namespace waymark
