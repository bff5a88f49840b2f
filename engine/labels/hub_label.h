#pragma once

#include <bit>
#include <cstdint>
#include <span>
#include <vector>

#include "engine/ch/hierarchy.h"

namespace waymark {

// One stop's hubs in one direction, with its cost to each. A lightest path between two stops passes a hub that both
// have. Hubs with near ranks mostly come together, so each run of ranks is one bit mask.
struct HubLabel {
  static constexpr std::uint32_t kRanksPerGroup = 64;

  struct Group {
    std::uint32_t number;  // The last has UINT32_MAX, and no hubs.
    std::uint32_t first_hub;
    std::uint64_t mask;
  };

  struct Measures {
    std::int32_t duration;
    std::int32_t distance;
  };

  // Of a few labels, end to end. The measures are apart, as a query reads only those of its best hub.
  struct Storage {
    std::vector<Group> groups;
    std::vector<Weight> weights;
    std::vector<Measures> measures;
  };

  std::span<const Group> groups;
  std::span<const Weight> weights;
  const Measures* measures = nullptr;

  std::size_t size() const { return weights.size(); }
  Cost cost(std::size_t hub) const { return {weights[hub], measures[hub].duration, measures[hub].distance}; }

  // Calls `visit(hub)` for each, by rising rank.
  template <class Visit>
  void for_each_hub(const Visit& visit) const {
    for (auto [number, hub, mask] : groups) {
      for (; mask != 0; mask &= mask - 1)
        visit(Hub{id_at<Rank>(number * kRanksPerGroup + static_cast<unsigned>(std::countr_zero(mask))), cost(hub++)});
    }
  }

  [[gnu::always_inline]] void prefetch() const {
    constexpr std::size_t kLineBytes = 64;
    for (const auto bytes : {std::as_bytes(groups), std::as_bytes(weights)}) {
      for (std::size_t i = 0; i < bytes.size() + kLineBytes - 1; i += kLineBytes) __builtin_prefetch(bytes.data() + i);
    }
  }

  // Makes a label of each list, which is by rising rank. They point into the result.
  static Storage store(std::span<const std::vector<Hub>> lists, std::span<HubLabel> labels);

  // The least cost over the hubs that both have, or kUnreachable.
  using Join = Cost (*)(const HubLabel& forward, const HubLabel& backward);
  // For the fastest instructions that this processor has.
  static Join choose_join();
};

}  // namespace waymark
