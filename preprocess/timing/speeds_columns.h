#pragma once

#include <array>
#include <vector>

#include "engine/base/csv.h"

namespace waymark {

// By the hour, the quarter of an hour, and five minutes.
inline constexpr std::array<std::size_t, 3> kWeekSizes = {168, 672, 2016};

// Where a file of typical speeds has what.
struct SpeedsColumns {
  enum Named : std::size_t { kFrom, kTo, kWay, kDirection, kClass, kProfile, kHours, kSpeed, kFactor, kNamedCount };

  static constexpr std::size_t kAbsent = SIZE_MAX;

  std::array<std::size_t, kNamedCount> of{};
  std::vector<std::size_t> week;  // Of wide rows, from Sunday at 00:00.
  std::size_t count = 0;
  bool has_heading = false;
};

// From the first row. Throws as the reader does.
SpeedsColumns find_speeds_columns(const CsvReader& csv);

}  // namespace waymark
