#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

#include "engine/ch/hierarchy.h"

namespace waymark {

// The costs from several sources to one vertex, laid out for vector instructions.
struct alignas(64) CostVector {
  static constexpr std::size_t kSize = 16;

  std::array<Weight, kSize> weight;
  std::array<std::int32_t, kSize> duration;
  std::array<std::int32_t, kSize> distance;

  Cost get(std::size_t slot) const { return {weight[slot], duration[slot], distance[slot]}; }

  void set(std::size_t slot, Cost cost) {
    weight[slot] = cost.weight;
    duration[slot] = cost.duration;
    distance[slot] = cost.distance;
  }

  static CostVector unreachable() {
    CostVector costs{};
    costs.weight.fill(kInfinity);
    return costs;
  }
};

// Which of two equally light costs stays: the one that Cost orders first, or the one that was there.
enum class Ties { kCheapest, kFirst };

// Relaxes edges in all slots at once. An edge's head indexes `rows`.
struct VectorKernels {
  // Improves each head's row with `from` plus the edge.
  void (*push)(const CostVector& from, std::span<const ChEdge> edges, CostVector* rows);
  // Improves `to` with each head's row plus the edge.
  void (*pull)(CostVector& to, std::span<const ChEdge> edges, const CostVector* rows);

  // The fastest that this processor runs. Without distances they leave those slots alone, and take a third less.
  static VectorKernels choose(bool with_distances, Ties ties = Ties::kCheapest);
};

}  // namespace waymark
