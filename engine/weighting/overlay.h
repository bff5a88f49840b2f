#pragma once

#include <functional>
#include <span>

#include "engine/weighting/stretch.h"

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

inline Stretches overlaid(const Network& network, const Stretches& live, std::span<const SpeedCap> caps) {
  return overlaid(live, caps, [&](ArcId arc) { return network.arcs[arc].cost; });
}

}  // namespace waymark
