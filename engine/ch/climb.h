#pragma once

#include <vector>

#include "engine/ch/hierarchy.h"
#include "engine/search/search.h"
#include "engine/search/seed.h"

namespace waymark {

// One half of a hierarchy query: the search from some seeds upwards, as far as the top.
class Climb {
 public:
  void run(const Hierarchy& hierarchy, Direction direction, Seeds seeds);

  // The same in parts, so that two climbs can take turns. `step` settles a vertex, unless none within `limit` is left.
  void start(const Hierarchy& hierarchy, Direction direction, Seeds seeds);
  bool step(Weight limit = kInfinity);
  void finish();

  // Each round takes the next nearest entrance, and drops those that are cheaper to reach through it.
  void prune_entrances(std::size_t rounds);

  // The vertices below the top at which a lightest path may turn downwards.
  const std::vector<Hub>& hubs() const { return hubs_; }

  // The vertices at which a lightest path may enter the top.
  const std::vector<Hub>& entrances() const { return entrances_; }

  Search<Rank, Cost, SparseMap>& search() { return search_; }

 private:
  // A rank above the weight of its vertex. Another may take its place, which only costs a look into the search itself.
  std::int64_t& glance_at(Rank rank) { return glances_[index(rank) % glances_.size()]; }

  // No less than the vertex's weight, and far more if another has its place.
  std::int64_t weight_at_a_glance(Rank rank) { return glance_at(rank) ^ std::int64_t{index(rank)} << 32U; }

  void reach(Rank rank, Cost cost, Rank parent);

  const Hierarchy* hierarchy_ = nullptr;
  Direction direction_ = Direction::kForward;
  Search<Rank, Cost, SparseMap> search_;
  std::array<std::int64_t, 1024> glances_;
  std::vector<std::uint32_t> promising_;
  std::vector<Hub> hubs_;
  std::vector<Hub> entrances_;
};

}  // namespace waymark
