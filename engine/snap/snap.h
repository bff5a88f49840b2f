#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "engine/graph/network.h"

namespace waymark {

// A place on an arc, in decimetres from the arc's own start.
struct Position {
  ArcId arc;
  std::int32_t offset;

  friend bool operator==(const Position&, const Position&) = default;
};

// A point's place on a segment.
struct Snap {
  SegmentId segment;
  std::uint32_t piece;  // It lies between the segment's points `piece` and `piece + 1`.
  std::int32_t offset;  // Decimetres from the segment's start.
  Coordinate location;
  Coordinate wanted;  // The point.
  double distance_m;
  bool forward;  // Whether the vehicle may face this way there.
  bool backward;
  // Set if the place is a junction and the point has no bearing or approach. Every road there may then be used.
  JunctionId junction;
  // If it is a junction and the point has one: the ends of all arcs there that fit it.
  std::vector<Position> facing;

  // Whether a vehicle stands at both alike.
  bool is_like(const Snap& other) const {
    if (junction != kNone<JunctionId> || other.junction != kNone<JunctionId>) return junction == other.junction;
    return segment == other.segment && offset == other.offset && forward == other.forward &&
           backward == other.backward && facing == other.facing;
  }

  bool admits(ArcId arc) const {
    if (!facing.empty()) return std::ranges::find(facing, arc, &Position::arc) != facing.end();
    return junction != kNone<JunctionId> || (is_forward(arc) ? forward : backward);
  }
};

}  // namespace waymark
