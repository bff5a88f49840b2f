#pragma once

#include <span>
#include <vector>

#include "engine/ch/cost_vector.h"
#include "engine/search/seed.h"
#include "waymark/algorithm.h"

namespace waymark {

using SeedLists = std::span<const std::vector<Seed>>;

// Costs from any number of sources to a fixed set of targets, sixteen sources at a time in vector instructions.
class TableSearch {
 public:
  virtual ~TableSearch() = default;

  // Fills one column for each target, from up to CostVector::kSize sources. Safe to call from many threads.
  virtual void compute(SeedLists sources, bool with_distances, std::span<CostVector> columns,
                       SearchStats& stats) const = 0;
};

}  // namespace waymark
