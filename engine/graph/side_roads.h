#pragma once

#include <algorithm>
#include <cstdint>
#include <span>

#include "engine/graph/network.h"

namespace waymark {

// Mappers draw the first metres of a road with little care for their direction, so steps take bearings this far on.
inline constexpr std::int32_t kLookAhead = 150;  // Decimetres.

// The mouth of a street that a driver sees, but that the profile's network lacks.
struct SideRoad {
  enum Flag : std::uint8_t {
    kOutbound = 1U << 0U,  // Other traffic leaves by it.
    kInbound = 1U << 1U,   // Other traffic comes out of it.
    kLink = 1U << 2U,
  };

  static constexpr int kTicksPerDegree = 100;
  static constexpr int kFullCircle = 360 * kTicksPerDegree;

  std::uint32_t point;  // A position in the arrays that go by point.
  std::uint16_t bearing;
  RoadClass road_class;
  std::uint8_t flags;

  bool has(Flag flag) const { return (flags & flag) != 0; }
  std::int32_t offset_on(const Shapes& shapes, ArcId arc) const {
    return is_forward(arc) ? shapes.offsets[point] : shapes.offsets_of(segment_of(arc)).back() - shapes.offsets[point];
  }
};

// Only steps read these.
struct SideRoads {
  Array<SideRoad> all;  // By rising point. One at a junction is listed for each segment that ends there.

  std::span<const SideRoad> along(const Shapes& shapes, SegmentId segment) const {
    const auto from = [&](std::size_t list) {
      return std::ranges::lower_bound(all, shapes.points.first[list], {}, &SideRoad::point);
    };
    return {from(index(segment)), from(std::size_t{index(segment)} + 1)};
  }
};

}  // namespace waymark
