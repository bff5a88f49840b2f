#pragma once

#include <vector>

#include "engine/contours/raster.h"
#include "waymark/vehicle.h"

namespace waymark {

// Valid polygons around the squares that are inside, the largest first. No two rings touch. A union of buffered roads
// would not be sure to be valid.
std::vector<Polygon> outlines_of(const Raster& raster);

}  // namespace waymark
