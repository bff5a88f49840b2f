#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>

#include "engine/graph/shapes.h"

namespace waymark {

// What is painted on a lane, in the order in which OSRM lists it.
enum class Arrow : std::uint8_t {
  kNone,
  kThrough,
  kSharpLeft,
  kLeft,
  kSlightLeft,
  kSlightRight,
  kRight,
  kSharpRight,
  kReverse,
  kMergeToLeft,
  kMergeToRight,
};

inline constexpr std::size_t kArrowCount = 11;

// A set of them.
using Arrows = std::uint16_t;

constexpr Arrows only(Arrow arrow) { return static_cast<Arrows>(1U << static_cast<unsigned>(arrow)); }

// From left to right, and 0 after the last.
using TurnLanes = std::array<Arrows, 16>;

enum class TurnLanesId : std::uint32_t {};

// What signs and paint tell a driver beyond a road's name. Only steps read these.
struct Markings {
  struct OnArc {
    ArcId arc;
    TurnLanesId lanes;
  };

  struct ExitNumber {
    JunctionId junction;
    NameId text;
  };

  IdArray<TurnLanesId, TurnLanes> turn_lanes;
  // These three are sorted.
  Array<OnArc> on_arcs;
  Array<ExitNumber> exit_numbers;
  Array<JunctionId> mini_roundabouts;

  // Empty if none are mapped.
  std::span<const Arrows> lanes_of(ArcId arc) const {
    const auto found = std::ranges::equal_range(on_arcs, arc, {}, &OnArc::arc);
    if (found.empty()) return {};
    const TurnLanes& lanes = turn_lanes[found.front().lanes];
    return {lanes.begin(), std::ranges::find(lanes, 0)};
  }

  std::string_view exit_number(const Shapes& shapes, JunctionId junction) const {
    const auto found = std::ranges::equal_range(exit_numbers, junction, {}, &ExitNumber::junction);
    if (found.empty()) return {};
    const auto letters = shapes.geometry->names[found.front().text];
    return {letters.data(), letters.size()};
  }

  bool is_mini_roundabout(JunctionId junction) const { return std::ranges::binary_search(mini_roundabouts, junction); }
};

}  // namespace waymark
