#pragma once

#include <array>

#include "engine/search/meter.h"
#include "engine/view/view.h"

namespace waymark {

// A straight part of a road, with the seconds or metres of the routes to its two ends.
struct Stroke {
  Location start;
  Location end;
  float start_value;
  float end_value;
};

using Strokes = std::array<Array<Stroke>, 2>;  // One list for each of two threads.

struct SpreadLimit {
  bool is_distance;
  double value;  // Seconds or metres.
};

// All that routes from `origin` reach within the limit, or backwards, all from where they reach it. Routes are the
// lightest ones, as everywhere, so a place is in if a table says so. Ferries are crossed, but left out.
Strokes spread_from(const View& view, const Snap& origin, Direction direction, SpreadLimit limit, Meter meter,
                    SearchStats& stats);

}  // namespace waymark
