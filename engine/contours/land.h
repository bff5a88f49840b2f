#pragma once

#include <cstdint>

#include "engine/base/array.h"

namespace waymark {

// What lies in a square of a grid, as bits.
enum Mark : std::uint8_t { kRoadMark = 1, kReachedMark = 2 };

// In squares. Land within the first of a road goes with it, and within the second where roads enclose it.
inline constexpr int kLandMargin = 3;
inline constexpr int kEnclosedMargin = 4 * kLandMargin;

// 1 for each square that goes with a road that is reached, and else 0. No square near the edge may be reached.
Array<std::uint8_t> land_beside(const Array<std::uint8_t>& marks, std::size_t columns);

}  // namespace waymark
