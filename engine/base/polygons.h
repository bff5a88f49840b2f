#pragma once

#include <span>
#include <string_view>

#include "waymark/vehicle.h"

namespace waymark {

// Throws unless the polygons are well formed and within the limits on their number and corners.
// `purpose` follows the word "area" in messages.
void check_polygons(std::span<const Polygon> polygons, std::string_view purpose = "to avoid");

template <class Visit>
void for_each_ring(const Polygon& polygon, const Visit& visit) {
  visit(polygon.outline);
  for (const std::vector<Coordinate>& hole : polygon.holes) visit(hole);
}

}  // namespace waymark
