#pragma once

#include <array>
#include <bit>
#include <span>
#include <string_view>

#include "waymark/table.h"

namespace waymark {

// One of the matrices that a table may hold.
struct Matrix {
  Measures measure;
  std::string_view name;    // In JSON.
  std::string_view column;  // In CSV.
  std::span<const double> TableRow::*row;
  std::vector<double> Table::*cells;
};

inline constexpr auto kMatrices = std::to_array<Matrix>({
    {Measures::kDurations, "durations", "duration_s", &TableRow::durations_s, &Table::durations_s},
    {Measures::kDistances, "distances", "distance_m", &TableRow::distances_m, &Table::distances_m},
    {Measures::kTollDistances, "toll_distances", "toll_distance_m", &TableRow::toll_distances_m,
     &Table::toll_distances_m},
});

// One more than its value, a Measures has a bit for each of those.
constexpr unsigned bits_of(Measures measures) { return static_cast<unsigned>(measures) + 1; }
constexpr bool includes(Measures measures, Measures one) { return (bits_of(measures) & bits_of(one)) != 0; }
constexpr std::size_t count_of(Measures measures) { return static_cast<std::size_t>(std::popcount(bits_of(measures))); }

}  // namespace waymark
