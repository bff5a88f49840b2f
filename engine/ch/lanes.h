#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

#include "engine/ch/hierarchy.h"

namespace waymark {

// The costs from several sources to one vertex, laid out for vector instructions.
struct alignas(64) Lanes {
  static constexpr std::size_t kCount = 16;

  std::array<Weight, kCount> weight;
  std::array<std::int32_t, kCount> duration;
  std::array<std::int32_t, kCount> distance;

  Cost get(std::size_t lane) const { return {weight[lane], duration[lane], distance[lane]}; }

  void set(std::size_t lane, Cost cost) {
    weight[lane] = cost.weight;
    duration[lane] = cost.duration;
    distance[lane] = cost.distance;
  }

  static Lanes unreachable() {
    Lanes lanes{};
    lanes.weight.fill(kInfinity);
    return lanes;
  }
};

// Relaxes edges in all lanes at once, ordering costs exactly as Cost does. An edge's head indexes `rows`.
struct LaneKernels {
  // Improves each head's row with `from` plus the edge.
  void (*push)(const Lanes& from, std::span<const ChEdge> edges, Lanes* rows);
  // Improves `to` with each head's row plus the edge.
  void (*pull)(Lanes& to, std::span<const ChEdge> edges, const Lanes* rows);

  // The fastest that this processor runs. Without distances they leave those lanes alone, and take a third less.
  static LaneKernels choose(bool with_distances);
};

}  // namespace waymark
