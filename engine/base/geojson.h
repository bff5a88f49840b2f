#pragma once

#include <filesystem>
#include <nlohmann/json_fwd.hpp>
#include <string_view>
#include <vector>

#include "waymark/vehicle.h"

// Each throws kInvalidValue, with `key` as the name of the value. Features stand for their geometries.
namespace waymark {

void add_polygons(const nlohmann::json& object, std::string_view key, std::vector<Polygon>& polygons);

// Those of a file. This one throws kBadInput.
std::vector<Polygon> read_polygons(const std::filesystem::path& file);

// Of a LineString or a MultiLineString. A Point is a line of one place.
void add_lines(const nlohmann::json& object, std::string_view key, std::vector<std::vector<Coordinate>>& lines);

}  // namespace waymark
