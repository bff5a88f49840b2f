#pragma once

#include <compare>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "engine/graph/road_class.h"

namespace waymark {

// The typical speeds that a build is given. docs/files.md describes the file.
struct SpeedsFile {
  struct Place {
    enum class Kind : std::uint8_t { kAll, kClass, kLinksOfClass, kWay, kNodePair };

    Kind kind = Kind::kAll;
    std::int64_t first = 0;   // A class, a way or a node.
    std::int64_t second = 0;  // The next node; or for a way, 0 for its own direction and 1 for the other.

    friend auto operator<=>(const Place&, const Place&) = default;
  };

  // In each slot, it gives `scale` times the value of its week. Where that is 0, it says nothing.
  struct Row {
    Place place;
    double scale;
    std::uint32_t week;
    std::uint32_t line;
    std::uint16_t profile;  // In `profiles`.
    bool is_factor;         // It multiplies the speed, and does not replace it.
  };

  std::vector<Row> rows;                     // By place, and then as in the file.
  std::vector<std::vector<float>> weeks;     // Of 168, 672 or 2,016 values from Sunday at 00:00, or of one.
  std::vector<std::string> profiles = {""};  // The first stands for all that drive.

  std::span<const Row> rows_for(Place place) const;
};

// Throws kInvalidValue, with the line.
SpeedsFile parse_speeds(std::string_view bytes);

}  // namespace waymark
