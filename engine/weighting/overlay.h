#pragma once

#include <functional>
#include <span>

#include "engine/weighting/stretch_map.h"

namespace waymark {

// No vehicle is faster than this on a part of an arc. Such caps may overlap.
struct SpeedCap {
  ArcId arc;
  std::int32_t from;
  std::int32_t to;
  float kmh;  // 0 closes.

  friend auto operator<=>(const SpeedCap&, const SpeedCap&) = default;
};

// `live` under the caps, which must be in the order of their arcs. The strictest counts, and none speeds a road up.
// `usual_cost` gives that of a whole arc without either.
Stretches overlaid(const Stretches& live, std::span<const SpeedCap> caps, const std::function<Cost(ArcId)>& usual_cost);

// The same on a network's own costs. Without caps it is `live` itself.
LiveStretches overlaid(const Network& network, const LiveStretches& live, std::span<const SpeedCap> caps);

}  // namespace waymark
