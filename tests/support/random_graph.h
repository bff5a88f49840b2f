#pragma once

#include <random>
#include <vector>

#include "tests/support/sketch.h"

namespace waymark::test {

// A seeded DIMACS graph on a wrapped grid.
class RandomGraph {
 public:
  struct Arc {
    std::size_t tail;  // A file's ids are one more.
    std::size_t head;
    unsigned weight;
  };

  enum Kind {
    kTies,    // Weights from 0 to 3 make most paths tie, with different lengths. Even seeds have zeros.
    kLeaps,   // The same, with arcs to anywhere, which no partition can cut.
    kLengths  // About 10 m/s everywhere, so the straight line is a close estimate.
  };

  RandomGraph(unsigned seed, std::size_t side, Kind kind);

  BuildReport build_in(const Scratch& scratch) const;
  LiveSpeed random_speed(double kmh);
  std::size_t random_vertex() { return random_() % points.size(); }

  std::vector<Point> points;
  std::vector<Arc> arcs;

 private:
  std::mt19937 random_;
};

}  // namespace waymark::test
