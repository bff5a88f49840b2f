#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "http/protocol/reply.h"
#include "waymark/point.h"

namespace waymark::http {

struct Option {
  std::string_view name;
  std::string_view value;
  std::size_t position = 0;  // In the URL; 0 if it came from elsewhere.

  // An InvalidQuery that says what was expected here.
  Refusal malformed(std::string_view expected) const;
};

// `/{service}/v1/{profile}/{coordinates}[.format][?options]`, as views of the decoded text.
struct ServiceUrl {
  std::string_view service;
  std::string_view profile;
  std::vector<Point> points;
  std::string_view format;
  std::vector<Option> options;
  std::vector<Polygon> areas;  // To avoid, from a POST's GeoJSON.
  std::string_view tile;       // "x,y,z", in place of points.
};

// OSRM decodes first and parses afterwards, and its clients rely on that.
std::string percent_decode(std::string_view text);

// The first part of a path, such as "route".
std::string_view service_of(std::string_view target);

// Throws Refusal.
ServiceUrl parse_service_url(std::string_view decoded_target);

// The same for a URL that ends at the profile, but for options.
ServiceUrl parse_bare_url(std::string_view decoded_target);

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
