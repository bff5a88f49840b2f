#pragma once

#include <algorithm>
#include <cstdint>
#include <span>

#include "engine/graph/shapes.h"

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

  std::uint32_t point;
  std::uint16_t bearing;
  RoadClass road_class;
  std::uint8_t flags;

  bool has(Flag flag) const { return (flags & flag) != 0; }
  std::int32_t offset_on(const Shapes& shapes, ArcId arc) const { return ArcPoints(shapes, arc).offset_of(point); }
};

// Only steps read these.
struct SideRoads {
  Array<SideRoad> all;  // By rising point. One at a junction is listed for each way there.

  std::span<const SideRoad> along(const Shapes& shapes, SegmentId segment) const {
    const Shapes::Extent extent = shapes.extents[segment];
    return {std::ranges::lower_bound(all, extent.first_point, {}, &SideRoad::point),
            std::ranges::upper_bound(all, extent.last_point(), {}, &SideRoad::point)};
  }
};

}  // namespace waymark
