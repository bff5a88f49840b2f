#pragma once

#include <vector>

#include "engine/search/search.h"
#include "preprocess/ch/remainder.h"

namespace waymark {

// Finds the shortcuts that contracting a vertex takes: a way round it that is no heavier is a witness against one.
// The searches are bounded, so a shortcut may be needless, but none that is needed is missed.
class WitnessSearch {
 public:
  // `leaving` marks the vertices that may be contracted in the same round.
  void find_shortcuts(const Remainder& graph, const IdArray<Slot, std::uint8_t>& leaving, Slot middle,
                      std::vector<std::pair<const Link*, const Link*>>& needed);

 private:
  Search<Slot, Weight, SparseMap> search_;
  std::vector<Weight> last_steps_;
};

}  // namespace waymark
