#pragma once

#include <string>

#include "http/protocol/route_json.h"

namespace waymark::http {

// A GeoJSON FeatureCollection, with one MultiPolygon for each contour.
std::string isochrone_json(const Isochrone& isochrone, const Call<IsochroneRequest>& call, const Effort& effort);

}  // namespace waymark::http
