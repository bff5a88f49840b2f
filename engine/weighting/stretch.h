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
  return std::ranges::equal_range(stretches, arc, {}, &Stretch::arc);
}

// Those of one arc's stretches that share some length with the part between two offsets.
inline std::span<const Stretch> overlapping(std::span<const Stretch> stretches, std::int32_t from, std::int32_t to) {
  const auto first = std::ranges::upper_bound(stretches, from, {}, &Stretch::to);
  return {first, std::ranges::lower_bound(first, stretches.end(), to, {}, &Stretch::from)};
}

// Whether one of an arc's stretches holds all of the part between two offsets.
inline bool is_covered(std::span<const Stretch> stretches, std::int32_t from, std::int32_t to) {
  const auto last = std::ranges::lower_bound(stretches, to, {}, &Stretch::to);
  return last != stretches.end() && last->from <= from;
}

}  // namespace waymark
