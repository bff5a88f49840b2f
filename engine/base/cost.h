#pragma once

#include <compare>
#include <cstdint>
#include <limits>

namespace waymark {

// Centiseconds. Integers give the same result on every machine, in every order of addition.
using Weight = std::int32_t;

// Half the range, so that the sum of two weights needs no overflow check.
inline constexpr Weight kInfinity = std::numeric_limits<Weight>::max() / 2;

inline constexpr double kTicksPerSecond = 100;
inline constexpr double kTicksPerMetre = 10;

// Routes minimise weight. Duration and then distance break ties, so that routes and tables pick the same path.
struct Cost {
  Weight weight;
  std::int32_t duration;  // Centiseconds. Where weight is time, only a factor below 1 makes it the less.
  std::int32_t distance;  // Decimetres.

  friend auto operator<=>(const Cost&, const Cost&) = default;
  friend Cost operator+(Cost a, Cost b) {
    return {a.weight + b.weight, a.duration + b.duration, a.distance + b.distance};
  }
  friend Cost operator-(Cost a, Cost b) {
    return {a.weight - b.weight, a.duration - b.duration, a.distance - b.distance};
  }
};

inline constexpr Cost kUnreachable = {kInfinity, 0, 0};

// Brings a sum that may hold kUnreachable back into range.
constexpr Cost capped(Cost cost) { return cost.weight < kInfinity ? cost : kUnreachable; }

constexpr Weight weight_of(Weight weight) { return weight; }
constexpr Weight weight_of(Cost cost) { return cost.weight; }

constexpr double to_seconds(std::int64_t ticks) { return static_cast<double>(ticks) / kTicksPerSecond; }
constexpr double to_metres(std::int64_t ticks) { return static_cast<double>(ticks) / kTicksPerMetre; }

}  // namespace waymark
