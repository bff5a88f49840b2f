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
  const HubLabel::Group* ups = forward.groups;
  const HubLabel::Group* downs = backward.groups;
  while (ups->mask != 0 && downs->mask != 0) {
    const std::uint32_t number = std::min(ups->number, downs->number);
    for (std::uint64_t both = ups->number == downs->number ? ups->mask & downs->mask : 0; both != 0; both &= both - 1) {
      const std::uint64_t before = (both - 1) & ~both;
      const std::size_t up = ups->first_hub + hwy::PopCount(ups->mask & before);
      const std::size_t down = downs->first_hub + hwy::PopCount(downs->mask & before);
      const Weight weight = forward.weight(up) + backward.weight(down);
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

HubLabel LabelStore::add(std::span<const Hub> hubs) {
  constexpr std::uint32_t kRanks = HubLabel::kRanksPerGroup;
  HubLabel label = {.size = static_cast<std::uint32_t>(hubs.size())};
  std::vector<HubLabel::Group> groups;
  groups.reserve(hubs.size() + 1);
  std::uint32_t all_durations = 0;
  std::uint32_t all_distances = 0;
  for (std::uint32_t i = 0; i < hubs.size(); ++i) {
    const auto [rank, cost] = hubs[i];
    if (i == 0 || groups.back().number != index(rank) / kRanks) groups.push_back({index(rank) / kRanks, i, 0});
    groups.back().mask |= std::uint64_t{1} << index(rank) % kRanks;
    all_durations |= static_cast<std::uint32_t>(cost.duration);
    all_distances |= static_cast<std::uint32_t>(cost.distance);
  }
  groups.push_back({UINT32_MAX, label.size, 0});
  label.group_count = static_cast<std::uint32_t>(groups.size());
  label.duration_width = static_cast<std::uint8_t>(width_for(all_durations));
  label.distance_width = static_cast<std::uint8_t>(width_for(all_distances));

  Array<std::uint32_t> words;
  words.reserve(3 * hubs.size() + kSpareWords);
  BitWriter writer(words);
  for (const Hub& hub : hubs) writer.append(static_cast<std::uint32_t>(hub.cost.weight), 32);
  for (const Hub& hub : hubs) {
    writer.append(static_cast<std::uint32_t>(hub.cost.duration), label.duration_width);
    writer.append(static_cast<std::uint32_t>(hub.cost.distance), label.distance_width);
  }
  label.bytes = static_cast<std::uint32_t>(std::span(groups).size_bytes() + std::span(words).size_bytes());

  std::unique_lock lock(mutex_);
  auto* const place = static_cast<HubLabel::Group*>(arena_.allocate(label.bytes, alignof(HubLabel::Group)));
  lock.unlock();
  std::ranges::copy(words, reinterpret_cast<std::uint32_t*>(std::ranges::copy(groups, place).out));
  label.groups = place;
  return label;
}

}  // namespace waymark
#endif
