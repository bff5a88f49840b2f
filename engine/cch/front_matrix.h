#pragma once

#include <array>
#include <cstring>
#include <span>
#include <vector>

#include "engine/cch/min_plus.h"
#include "engine/graph/direction.h"

namespace waymark {

// Contracts one front after another, in memory that it keeps. The steps are its methods, in order.
class FrontMatrix {
 public:
  // The edges of a block in one direction, while it is made. The arrays may have room beyond the last list.
  struct Edges {
    Array<std::uint32_t> first = {0};
    Array<Depth> depths;
    Array<Shortest> entries;
  };

  explicit FrontMatrix(const Dissection& dissection) : dissection_(dissection) {}

  void start(FrontId front);

  void add_move(const Dissection::Input& input, const Shortest& move) { improve(at(input.row, input.column), move); }
  void add_crossings(FrontId child, const Shortest* crossings);

  void contract();

  // Finds the lightest paths within the cell, so that `append_edges` leaves out the edges that are none.
  // An edge that only ties stays, so every lightest path of the whole graph survives, and can be unpacked.
  void prune();

  void append_edges(Direction direction, Edges& edges);
  void append_crossings(Array<Shortest>& crossings) const;

 private:
  // The rows or the columns. A vertex's edges in a direction lead to those of that direction's axis.
  struct Axis {
    std::size_t border = 0;     // How many of its vertices lie above the front.
    std::vector<Depth> depths;  // Of all of them.
    std::vector<Depth> index_of = std::vector<Depth>(Dissection::kDepths);  // By depth; stale for other vertices.
    Array<Weight> least;  // While pruning: from each vertex of the other axis to each of this one.
    std::size_t least_stride = 0;
  };

  // Without a branch, which would be taken at random.
  static void improve(Shortest& known, const Shortest& offered) {
    using Words = std::int32_t __attribute__((vector_size(sizeof(Shortest))));
    Words old_words;
    Words new_words;
    std::memcpy(&old_words, &known, sizeof known);  // With a bit_cast, GCC goes through the stack.
    std::memcpy(&new_words, &offered, sizeof offered);
    const Words is_lighter = Words{} + (new_words < old_words)[0];
    const Words better = (new_words & is_lighter) | (old_words & ~is_lighter);
    std::memcpy(static_cast<void*>(&known), &better, sizeof known);
  }

  Shortest& at(std::size_t row, std::size_t column) { return entries_[row * stride_ + column]; }
  Axis& columns() { return axes_[index(Direction::kForward)]; }
  Axis& rows() { return axes_[index(Direction::kBackward)]; }
  void lower_through_neighbours(std::size_t own, Direction direction);

  const Dissection& dissection_;
  const MinPlus kernels_ = MinPlus::choose();
  const Dissection::Front* front_ = nullptr;
  std::array<Axis, 2> axes_;  // By Direction.
  Array<Shortest> entries_;
  std::size_t stride_ = 0;
  bool is_pruned_ = false;

  Array<Shortest> onward_;
  Array<Shortest*> reaching_rows_;
  Array<MinPlus::Detour> detours_;
  Array<Depth> chosen_;
};

}  // namespace waymark
