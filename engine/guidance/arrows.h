#pragma once

#include "engine/guidance/crossing.h"

namespace waymark {

struct ArrowMatch {
  Arrows taken = 0;  // They point to the road that the route takes.
  Arrows without_road = 0;
};

// Tells which road each arrow means. Their order counts for more than their angles: beside `through`, `right` means
// the slip road even if that runs straight on while the motorway bends left.
ArrowMatch match_arrows(const Crossing& crossing, Arrows arrows, bool keeps_left);

}  // namespace waymark
