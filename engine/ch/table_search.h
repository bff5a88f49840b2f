#pragma once

#include <span>
#include <vector>

#include "engine/ch/lanes.h"
#include "engine/search/seed.h"
#include "waymark/algorithm.h"

namespace waymark {

using SeedLists = std::span<const std::vector<Seed>>;

// Costs from any number of sources to a fixed set of targets, sixteen sources at a time as vector lanes.
class TableSearch {
 public:
  virtual ~TableSearch() = default;

  // Fills one column for each target, from up to Lanes::kCount sources. Safe to call from many threads.
  virtual void compute(SeedLists sources, bool with_distances, std::span<Lanes> columns, SearchStats& stats) const = 0;
};

}  // namespace waymark
