#pragma once

#include <vector>

#include "engine/contours/raster.h"
#include "waymark/vehicle.h"

namespace waymark {

// Valid polygons around the squares whose value is at most `limit`, the largest first. No two rings touch.
std::vector<Polygon> outlines_of(const Raster& raster, float limit);

}  // namespace waymark
