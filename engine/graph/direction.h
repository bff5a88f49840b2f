#pragma once

#include <cstdint>

namespace waymark {

// Of a search: with the edges, or against them.
enum class Direction : std::uint32_t { kForward, kBackward };

constexpr Direction opposite(Direction direction) {
  return direction == Direction::kForward ? Direction::kBackward : Direction::kForward;
}

}  // namespace waymark
