#pragma once

#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "http/protocol/json.h"

// Google's encoded polylines, which hold latitude first. `scale` is 1e5, or 1e6 for polyline6.
namespace waymark::http {

// As a JSON string.
void write_polyline(JsonWriter& json, std::span<const Coordinate> line, double scale);

// Nothing if `text` is malformed.
std::optional<std::vector<Coordinate>> decode_polyline(std::string_view text, double scale);

}  // namespace waymark::http
