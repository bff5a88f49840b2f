#include "engine/base/geojson.h"

#include <fmt/format.h>

#include <algorithm>
#include <functional>
#include <nlohmann/json.hpp>

#include "engine/base/text_file.h"
#include "engine/base/utf8.h"
#include "waymark/error.h"

namespace waymark {
namespace {

using Json = nlohmann::json;

const Json& array_in(const Json& object, const char* member, std::string_view key) {
  if (!object.contains(member) || !object[member].is_array())
    throw Error(ErrorCode::kInvalidValue, fmt::format("the GeoJSON in {} lacks its list of {}", key, member));
  return object[member];
}

// A position may have a height and a measure too.
Coordinate to_place(const Json& position, std::string_view key) {
  if (!position.is_array() || position.size() < 2 || position.size() > 4 || !position[0].is_number() ||
      !position[1].is_number()) {
    throw Error(ErrorCode::kInvalidValue,
                fmt::format("a corner in {} takes [longitude, latitude], not {}", key, quote(position.dump())));
  }
  return {position[0].get<double>(), position[1].get<double>()};
}

std::vector<Coordinate> to_places(const Json& positions, std::string_view key) {
  if (!positions.is_array())
    throw Error(ErrorCode::kInvalidValue, fmt::format("a line in {} must be a list of corners", key));
  std::vector<Coordinate> places;
  for (const Json& position : positions) places.push_back(to_place(position, key));
  return places;
}

Polygon to_polygon(const Json& rings, std::string_view key) {
  if (!rings.is_array() || !std::ranges::all_of(rings, &Json::is_array))
    throw Error(ErrorCode::kInvalidValue, fmt::format("a polygon in {} must be a list of rings", key));
  Polygon polygon;
  for (std::size_t i = 0; i < rings.size(); ++i)
    (i == 0 ? polygon.outline : polygon.holes.emplace_back()) = to_places(rings[i], key);
  return polygon;
}

// Calls `visit` with the type and the object of each geometry.
void for_each_geometry(const Json& object, std::string_view key,
                       const std::function<void(const Json&, const Json&)>& visit) {
  const Json type = object.is_object() ? object.value("type", Json()) : Json();
  if (type == "Feature" && object.contains("geometry")) {
    for_each_geometry(object["geometry"], key, visit);
  } else if (type == "FeatureCollection" || type == "GeometryCollection") {
    for (const Json& part : array_in(object, type == "FeatureCollection" ? "features" : "geometries", key))
      for_each_geometry(part, key, visit);
  } else {
    visit(type, object);
  }
}

}  // namespace

void add_polygons(const Json& object, std::string_view key, std::vector<Polygon>& polygons) {
  for_each_geometry(object, key, [&](const Json& type, const Json& geometry) {
    if (type == "Polygon") {
      polygons.push_back(to_polygon(array_in(geometry, "coordinates", key), key));
    } else if (type == "MultiPolygon") {
      for (const Json& rings : array_in(geometry, "coordinates", key)) polygons.push_back(to_polygon(rings, key));
    } else {
      throw Error(ErrorCode::kInvalidValue,
                  fmt::format("{} takes a GeoJSON Polygon or MultiPolygon, or features of those", key));
    }
  });
}

std::vector<Polygon> read_polygons(const std::filesystem::path& file) {
  constexpr std::size_t kLargestFileMib = 16;
  static constexpr int kDeepest = 32;
  const std::string text = read_text_file(file, kLargestFileMib);
  const auto check_depth = [](int depth, Json::parse_event_t /*event*/, const Json& /*parsed*/) {
    if (depth > kDeepest)
      throw Error(ErrorCode::kTooBig, fmt::format("it is nested more than {} levels deep", kDeepest));
    return true;
  };
  const auto refusal = [&](std::string_view cause) {
    return Error(ErrorCode::kBadInput, fmt::format("{}: {}", file.string(), printable(cause)));
  };
  std::vector<Polygon> polygons;
  try {
    add_polygons(Json::parse(text, check_depth), "an area", polygons);
  } catch (const Json::exception& fault) {
    const std::string_view cause = fault.what();
    throw refusal(cause.substr(cause.find("] ") + 2, 200));
  } catch (const Error& fault) {
    throw refusal(fault.what());
  }
  return polygons;
}

void add_lines(const Json& object, std::string_view key, std::vector<std::vector<Coordinate>>& lines) {
  for_each_geometry(object, key, [&](const Json& type, const Json& geometry) {
    if (type == "Point") {
      lines.push_back({to_place(array_in(geometry, "coordinates", key), key)});
    } else if (type == "LineString") {
      lines.push_back(to_places(array_in(geometry, "coordinates", key), key));
    } else if (type == "MultiLineString") {
      for (const Json& line : array_in(geometry, "coordinates", key)) lines.push_back(to_places(line, key));
    } else {
      throw Error(ErrorCode::kInvalidValue,
                  fmt::format("{} takes a GeoJSON LineString or MultiLineString, or features of those", key));
    }
  });
}

}  // namespace waymark
