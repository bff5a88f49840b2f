#include "engine/labels/hub_label.h"

// Highway compiles this file once for each instruction set, and picks one at run time. That is for counting bits.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engine/labels/hub_label.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace waymark::HWY_NAMESPACE {

Cost join_labels(const HubLabel& forward, const HubLabel& backward) {
  forward.prefetch();
  backward.prefetch();
  Weight least = kInfinity;
  std::size_t best_up = 0;
  std::size_t best_down = 0;
  const HubLabel::Group* ups = forward.groups.data();
  const HubLabel::Group* downs = backward.groups.data();
  while (ups->mask != 0 && downs->mask != 0) {
    const std::uint32_t number = std::min(ups->number, downs->number);
    for (std::uint64_t both = ups->number == downs->number ? ups->mask & downs->mask : 0; both != 0; both &= both - 1) {
      const std::uint64_t before = (both - 1) & ~both;
      const std::size_t up = ups->first_hub + hwy::PopCount(ups->mask & before);
      const std::size_t down = downs->first_hub + hwy::PopCount(downs->mask & before);
      const Weight weight = forward.weights[up] + backward.weights[down];
      bool is_better = weight < least;
      if (weight == least) [[unlikely]]
        is_better = forward.cost(up) + backward.cost(down) < forward.cost(best_up) + backward.cost(best_down);
      best_up = is_better ? up : best_up;
      best_down = is_better ? down : best_down;
      least = std::min(least, weight);
    }
    ups += ups->number == number ? 1 : 0;
    downs += downs->number == number ? 1 : 0;
  }
  return least < kInfinity ? forward.cost(best_up) + backward.cost(best_down) : kUnreachable;
}

HubLabel::Join label_join() { return &join_labels; }

}  // namespace waymark::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace waymark {

HWY_EXPORT(label_join);

HubLabel::Join HubLabel::choose_join() { return HWY_DYNAMIC_DISPATCH(label_join)(); }

HubLabel::Storage HubLabel::store(std::span<const std::vector<Hub>> lists, std::span<HubLabel> labels) {
  Storage storage;
  auto& [groups, weights, measures] = storage;
  for (const std::vector<Hub>& hubs : lists) {
    for (std::uint32_t i = 0; i < hubs.size(); ++i) {
      const auto [rank, cost] = hubs[i];
      if (i == 0 || groups.back().number != index(rank) / kRanksPerGroup)
        groups.push_back({index(rank) / kRanksPerGroup, i, 0});
      groups.back().mask |= std::uint64_t{1} << index(rank) % kRanksPerGroup;
      weights.push_back(cost.weight);
      measures.push_back({cost.duration, cost.distance});
    }
    groups.push_back({UINT32_MAX, static_cast<std::uint32_t>(hubs.size()), 0});
  }
  groups.shrink_to_fit();
  weights.shrink_to_fit();
  measures.shrink_to_fit();

  auto group = groups.begin();
  std::size_t first_hub = 0;
  for (HubLabel& label : labels) {
    const auto last = std::ranges::find(group, groups.end(), 0U, &Group::mask);
    label = {{group, last + 1}, std::span(weights).subspan(first_hub, last->first_hub), measures.data() + first_hub};
    group = last + 1;
    first_hub += last->first_hub;
  }
  return storage;
}

}  // namespace waymark
#endif
