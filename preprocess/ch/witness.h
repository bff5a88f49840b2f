#pragma once

#include <array>
#include <vector>

#include "engine/search/queue.h"
#include "preprocess/ch/remainder.h"

namespace waymark {

// Ways through one vertex: a link into it, and a link out of it.
using Passages = std::vector<std::pair<const Link*, const Link*>>;

// Finds the shortcuts that contracting a vertex takes: a way round it that is no heavier is a witness against one.
// The searches are bounded, so a shortcut may be needless, but none that is needed is missed.
class WitnessSearch {
 public:
  // Appends to `needed`. `leaving` marks the vertices that may be contracted in the same round.
  void find_shortcuts(const Remainder& graph, const IdArray<Slot, std::uint8_t>& leaving, Slot middle,
                      std::size_t most_settled, Passages& needed);

 private:
  // One for many vertices. Another that takes its place only costs a search some work.
  struct Label {
    Slot slot = kNone<Slot>;
    Weight weight = 0;
  };

  Label& label_of(Slot slot) { return labels_[index(slot) % labels_.size()]; }
  Weight weight_of(Slot slot) { return label_of(slot).slot == slot ? label_of(slot).weight : kInfinity; }
  void start_at(Slot source);
  void reach(Slot slot, Weight weight);
  // Goes round `middle`, and no farther than `heaviest`. False if the queue's first entry was stale.
  bool settle_next(const Remainder& graph, const IdArray<Slot, std::uint8_t>& leaving, Slot middle, Weight heaviest);

  std::array<Label, 2048> labels_;
  std::vector<Slot> reached_;
  Queue<Slot> queue_;
  std::vector<Weight> last_steps_;
};

// The weight from each vertex to each other, row after row: the perfect witness, for a small remainder.
Array<Weight> all_pairs_weights(const Remainder& graph, const Workers& workers);

}  // namespace waymark
