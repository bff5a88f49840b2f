#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "http/protocol/raw_request.h"
#include "waymark/point.h"

namespace waymark::http {

// OSRM decodes first and parses afterwards, and its clients rely on that.
std::string percent_decode(std::string_view text);

// The first part of a path, such as "route".
std::string_view service_of(std::string_view target);

// `/{service}/v1/{profile}/{coordinates}[.format][?options]`. Throws Refusal.
RawRequest parse_service_url(std::string_view decoded_target);

// The same for a URL that ends at the profile, but for options.
RawRequest parse_bare_url(std::string_view decoded_target);

Refusal malformed_query(std::size_t position, std::string_view cause);

// `lon,lat;lon,lat`, `polyline(...)` or `polyline6(...)`.
std::vector<Point> parse_points(std::string_view text);

// The parts of `a,b` or `a, b` that are not empty.
std::vector<std::string> split_names(std::string_view text);

// Keeps empty parts.
std::vector<std::string_view> split(std::string_view text, char separator);

// A finite number and nothing else.
std::optional<double> parse_number(std::string_view text);

// `lon,lat`, whatever their range.
std::optional<Coordinate> parse_coordinate(std::string_view text);

}  // namespace waymark::http
