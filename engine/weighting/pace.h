#pragma once

#include <algorithm>
#include <cmath>

#include "engine/graph/network.h"

namespace waymark {

// How much slower or quicker a vehicle is than its profile, on the same roads and in the same traffic.
struct Pace {
  double top_speed_kmh = INFINITY;
  double factor = 1;

  bool is_usual() const { return *this == Pace(); }
  Pace on(const Arc& arc) const { return arc.has(Arc::kFerry) ? Pace() : *this; }

  // For a stretch of even speed that takes the profile `usual`. A turn has no length.
  std::int32_t duration(std::int32_t usual, std::int32_t length) const {
    if (is_usual()) return usual;
    const double at_top_speed = length / kTicksPerMetre * 3.6 / top_speed_kmh * kTicksPerSecond;
    return static_cast<std::int32_t>(
        std::min<double>(std::rint(std::max<double>(usual, at_top_speed) * factor), kHeaviestArc));
  }

  // Of a whole arc.
  Cost cost(const Network& network, ArcId arc, Cost usual) const {
    const std::int32_t own = on(network.arcs[arc]).duration(usual.duration, usual.distance);
    return own == usual.duration ? usual : network.cost_at(arc, own, usual.distance);
  }

  friend bool operator==(const Pace&, const Pace&) = default;
};

}  // namespace waymark
