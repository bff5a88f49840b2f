#pragma once

#include "engine/contours/strokes.h"
#include "engine/routing/routing_graph.h"

namespace waymark {

// Which squares of a grid go with a road that is reached. None at its edge does.
struct Raster {
  Coordinate corner;  // The middle of the south-western square.
  Coordinate step;    // Degrees from one square to the next.
  std::size_t columns = 0;
  Array<std::uint8_t> is_inside;  // Row after row.

  Coordinate place(double column, double row) const {
    return {corner.lon + column * step.lon, corner.lat + row * step.lat};
  }
};

Raster rasterize(const RoutingGraph& graph, Coordinate origin, const Reach& reach);

}  // namespace waymark
