#pragma once

#include <vector>

#include "tests/support/random_town.h"
#include "tests/support/sketch.h"

namespace waymark::test {

// A random town that has been through the real pipeline.
struct BuiltTown {
  BuiltTown(unsigned seed, int side, bool with_limits = false);
  BuiltTown(RandomTown plan, unsigned landmarks);

  // No two in a row are the same.
  std::vector<int> random_stops(std::size_t count);
  std::vector<Point> points(const std::vector<int>& stops) const;

  Scratch scratch;
  RandomTown town;
  BuildReport report;
  Router router;
};

// Expects every cell to equal its route exactly.
void check_table_against_routes(const Router& router, const std::vector<Point>& points, const Vehicle& vehicle = {},
                                const Timing& timing = {});

}  // namespace waymark::test
