#pragma once

#include <random>
#include <vector>

#include "tests/support/sketch.h"

namespace waymark::test {

// A seeded DIMACS graph. Its weights, from 0 to 3, make most paths tie, with different lengths. Even seeds have zeros.
class RandomGraph {
 public:
  struct Arc {
    std::size_t tail;  // A file's ids are one more.
    std::size_t head;
    unsigned weight;
  };

  // Without `has_leaps` it is a wrapped grid, which a partition can cut.
  RandomGraph(unsigned seed, std::size_t side, bool has_leaps = true);

  BuildReport build_in(const Scratch& scratch) const;
  std::size_t random_vertex() { return random_() % points.size(); }

  std::vector<Point> points;
  std::vector<Arc> arcs;

 private:
  std::mt19937 random_;
};

}  // namespace waymark::test
