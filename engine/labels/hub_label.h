#pragma once

#include <bit>
#include <cstdint>
#include <memory_resource>
#include <mutex>
#include <span>

#include "engine/ch/hierarchy.h"

namespace waymark {

// One stop's hubs in one direction, with its cost to each. A lightest path between two stops passes a hub that both
// have. Hubs with near ranks mostly come together, so each run of ranks is one bit mask.
//
// In memory the groups are followed by the hubs' weights, and those by their durations and distances in as few bits as
// this label needs. A query reads the last two only for its best hub.
struct HubLabel {
  static constexpr std::uint32_t kRanksPerGroup = 64;

  struct Group {
    std::uint32_t number;  // The last has UINT32_MAX, and no hubs.
    std::uint32_t first_hub;
    std::uint64_t mask;
  };

  const Group* groups = nullptr;
  std::uint32_t group_count = 0;
  std::uint32_t size = 0;
  std::uint32_t bytes = 0;
  std::uint8_t duration_width = 0;
  std::uint8_t distance_width = 0;

  const std::uint32_t* words() const { return reinterpret_cast<const std::uint32_t*>(groups + group_count); }
  Weight weight(std::size_t hub) const { return static_cast<Weight>(words()[hub]); }

  Cost cost(std::size_t hub) const {
    const std::size_t bit = hub * (duration_width + distance_width);
    return {weight(hub), static_cast<std::int32_t>(bits_at(words() + size, bit) & mask_of(duration_width)),
            static_cast<std::int32_t>(bits_at(words() + size, bit + duration_width) & mask_of(distance_width))};
  }

  // Calls `visit(hub)` for each, by rising rank.
  template <class Visit>
  void for_each_hub(const Visit& visit) const {
    for (auto [number, hub, mask] : std::span(groups, group_count)) {
      for (; mask != 0; mask &= mask - 1)
        visit(Hub{id_at<Rank>(number * kRanksPerGroup + static_cast<unsigned>(std::countr_zero(mask))), cost(hub++)});
    }
  }

  [[gnu::always_inline]] void prefetch() const {
    constexpr std::size_t kLineBytes = 64;
    for (std::size_t i = 0; i < bytes + kLineBytes - 1; i += kLineBytes)
      __builtin_prefetch(reinterpret_cast<const std::byte*>(groups) + i);
  }

  // The least cost over the hubs that both have, or kUnreachable.
  using Join = Cost (*)(const HubLabel& forward, const HubLabel& backward);
  // For the fastest instructions that this processor has.
  static Join choose_join();
};

// Holds labels end to end, on huge pages. Safe to use from many threads.
class LabelStore {
 public:
  // The hubs must be by rising rank. The label lasts as long as the store.
  HubLabel add(std::span<const Hub> hubs);

 private:
  class Pages : public std::pmr::memory_resource {
    void* do_allocate(std::size_t bytes, std::size_t /*alignment*/) override { return allocate_pages(bytes); }
    void do_deallocate(void* block, std::size_t bytes, std::size_t /*alignment*/) override { free_pages(block, bytes); }
    bool do_is_equal(const std::pmr::memory_resource& other) const noexcept override { return this == &other; }
  };

  std::mutex mutex_;
  Pages pages_;
  std::pmr::monotonic_buffer_resource arena_{&pages_};
};

}  // namespace waymark
