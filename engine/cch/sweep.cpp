#include "engine/cch/sweep.h"

#include <algorithm>
#include <tuple>

namespace waymark {

void Sweep::run(const Dissection& dissection, const Metric& metric, Direction direction, Seeds seeds) {
  steps_.clear();
  starts_.clear();
  for (std::uint32_t i = 0; i < seeds.size(); ++i)
    starts_.push_back({dissection.places[seeds[i].vertex], seeds[i].cost, i});
  std::ranges::sort(starts_, {},
                    [](const Start& start) { return std::tuple(start.place.position, start.cost, start.seed); });

  // Each seed's branch is followed up to where the next one's joins it. Its labels are spent by then, so the
  // branches can share depths.
  for (auto start = starts_.begin(); start != starts_.end();) {
    for (FrontId id = start->place.front; id != kNone<FrontId>; id = dissection.fronts[id].parent) {
      if (start != starts_.end() && start->place.front < id) break;
      const Dissection::Front& front = dissection.fronts[id];
      for (; start != starts_.end() && start->place.front == id; ++start) {
        Label& label = labels_[front.depth_of(start->place.position)];
        const auto weight = static_cast<Label>(start->cost.weight);
        if (weight < label >> 32U) label = weight << 32U | kSeed << Dissection::kDepthBits | start->seed;
      }
      sweep_front(front, metric[front.block], direction);
    }
  }
}

void Sweep::sweep_front(const Dissection::Front& front, const MetricBlock& block, Direction direction) {
  const MetricBlock::Side& side = block.sides[index(direction)];
  Label* const labels = labels_.data();
  for (std::uint32_t position = front.first_position; position < front.first_position + front.size; ++position) {
    const Depth depth = front.depth_of(position);
    const Label label = std::exchange(labels[depth], kUnreached);
    if (label == kUnreached) continue;
    const std::uint32_t list = position - block.first_position;
    Label offer = label >> 32U << 32U | steps_.size() << Dissection::kDepthBits;
    steps_.push_back({position, static_cast<Weight>(label >> 32U),
                      static_cast<std::uint32_t>(label) >> Dissection::kDepthBits,
                      static_cast<Depth>(label % Dissection::kDepths), depth, side.first_edge(list), &side});
    side.for_each_edge(list, [&](std::uint32_t upper, Weight weight) {
      labels[upper] = std::min(labels[upper], offer++ + (static_cast<Label>(weight) << 32U));
    });
  }
}

}  // namespace waymark
