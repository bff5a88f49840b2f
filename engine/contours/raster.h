#pragma once

#include "engine/contours/strokes.h"
#include "engine/routing/routing_graph.h"

namespace waymark {

// The value of the nearest road, for each square of a grid. No road near its edge is reached.
struct Raster {
  Coordinate corner;  // The middle of the south-western square.
  Coordinate step;    // Degrees from one square to the next.
  std::size_t columns = 0;
  Array<float> values;  // Row after row.

  Coordinate place(double column, double row) const {
    return {corner.lon + column * step.lon, corner.lat + row * step.lat};
  }
};

// Roads that no stroke covers are infinite, and so is what lies far from any road.
Raster rasterize(const RoutingGraph& graph, Coordinate origin, const Strokes& strokes);

}  // namespace waymark
