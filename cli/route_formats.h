#pragma once

#include <span>
#include <string>

#include "waymark/route.h"

// A route for people and for other programs. `names` are the stops' own, in the route's order, or none.
namespace waymark::cli {

std::string route_text(const Route& route, std::span<const std::string> names = {});
std::string route_geojson(const Route& route, std::span<const std::string> names = {});
std::string route_gpx(const Route& route, std::span<const std::string> names = {});

// Throws if the format is one that needs a line, and the overview leaves that out.
void check_overview(std::string_view format, Overview overview);

}  // namespace waymark::cli
