#pragma once

#include <cstdint>

#include "engine/graph/network.h"

namespace waymark {

// A point's place on a segment.
struct Snap {
  SegmentId segment;
  std::uint32_t piece;  // It lies between the segment's points `piece` and `piece + 1`.
  std::int32_t offset;  // Decimetres from the segment's start.
  Coordinate location;
  double distance_m;  // From the point.
  bool forward;       // Whether the vehicle may face this way there.
  bool backward;
  // Set if the place is a junction and no bearing ties it to the segment. Every road there may then be used.
  JunctionId junction;

  bool admits(ArcId arc) const { return junction != kNone<JunctionId> || (is_forward(arc) ? forward : backward); }
};

}  // namespace waymark
