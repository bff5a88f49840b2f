#pragma once

#include <vector>

#include "engine/ch/hierarchy.h"
#include "engine/search/search.h"
#include "engine/search/seed.h"

namespace waymark {

// A vertex that a climb has settled.
struct Hub {
  Rank rank;
  Cost cost;
};

// One half of a hierarchy query: the search from some seeds upwards, as far as the top.
class Climb {
 public:
  void run(const Hierarchy& hierarchy, Direction direction, Seeds seeds);

  // Drops the entrances that are cheaper to reach through another one. Worth it if they are used many times.
  void prune_entrances(const Hierarchy& hierarchy, Direction direction);

  // The vertices below the top at which a lightest path may turn downwards.
  const std::vector<Hub>& hubs() const { return hubs_; }

  // The vertices at which a lightest path may enter the top, nearest first.
  const std::vector<Hub>& entrances() const { return entrances_; }

  Search<Rank, Cost, SparseMap>& search() { return search_; }

 private:
  bool is_stalled(const Hierarchy& hierarchy, Direction direction, const Hub& hub);

  Search<Rank, Cost, SparseMap> search_;
  std::vector<Hub> hubs_;
  std::vector<Hub> entrances_;
};

}  // namespace waymark
