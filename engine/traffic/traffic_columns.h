#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include "engine/base/csv.h"

namespace waymark {

// Where a traffic file has what.
struct TrafficColumns {
  enum Kind : std::size_t { kFrom, kTo, kSpeed, kWay, kDirection, kExpires, kTtl, kStarts, kUnit, kKinds };

  static constexpr std::size_t kAbsent = SIZE_MAX;

  // OSRM's, unless a heading names them.
  std::array<std::size_t, kKinds> of = {0, 1, 2, kAbsent, kAbsent, kAbsent, kAbsent, kAbsent, kAbsent};

  // What a column that is not read may turn out to be, by its heading.
  enum class Other { kHarmless, kNote, kDuration, kBound };
  std::vector<std::pair<std::size_t, Other>> others{};

  bool has(Kind kind) const { return of.at(kind) != kAbsent; }
};

// Of the reader's row. Nothing if it does not name the columns. Throws if it names them only in part, or has one that
// would change the meaning of the rows but that we cannot read.
std::optional<TrafficColumns> read_traffic_heading(const CsvReader& csv);

}  // namespace waymark
