#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "engine/search/meter.h"

// The travelling salesman's problem, where a way and the way back may differ.
namespace waymark {

struct TourCosts {
  std::size_t size;
  std::vector<std::int64_t> cells;  // Row after row.

  std::int64_t operator()(std::size_t from, std::size_t to) const { return cells[from * size + to]; }
};

// Every stop once, from stop 0. The last leads back there.
using Tour = std::vector<std::size_t>;

inline constexpr std::size_t kLargestExactTour = 16;

// The cheapest, by Held and Karp's dynamic programme.
Tour exact_tour(const TourCosts& costs);

// A cheap one, by iterated local search. It is the same on every run.
Tour good_tour(const TourCosts& costs, Meter meter = {});

}  // namespace waymark
