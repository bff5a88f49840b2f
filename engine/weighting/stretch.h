#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

#include "engine/graph/network.h"

namespace waymark {

// A part of an arc that is closed or has a live speed.
struct Stretch {
  static constexpr std::int32_t kClosed = -1;

  ArcId arc;
  std::int32_t from;  // Decimetres from the arc's own start.
  std::int32_t to;
  std::int32_t duration;  // Centiseconds.

  bool is_closed() const { return duration == kClosed; }
  friend auto operator<=>(const Stretch&, const Stretch&) = default;
};

// Sorted, and without overlaps.
using Stretches = std::vector<Stretch>;

inline std::span<const Stretch> stretches_on(const Stretches& stretches, ArcId arc) {
  const auto first = std::ranges::lower_bound(stretches, arc, {}, &Stretch::arc);
  return {first, std::find_if(first, stretches.end(), [&](const Stretch& stretch) { return stretch.arc != arc; })};
}

}  // namespace waymark
