#pragma once

#include <vector>

#include "engine/runtime/view.h"

namespace waymark {

// A straight part of a road, with the seconds or metres of the routes to its two ends.
struct Stroke {
  Coordinate start;
  Coordinate end;
  float start_value;
  float end_value;
};

struct SpreadLimit {
  bool is_distance;
  double value;  // Seconds or metres.
};

// All that routes from `origin` reach within the limit, or backwards, all from where they reach it. Routes are the
// lightest ones, as everywhere, so a place is in if a table says so. Ferries are crossed, but left out.
std::vector<Stroke> spread_from(const View& view, const Snap& origin, Direction direction, SpreadLimit limit);

}  // namespace waymark
