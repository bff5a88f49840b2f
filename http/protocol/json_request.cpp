#include "http/protocol/json_request.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <nlohmann/json.hpp>

namespace waymark::http {
namespace {

using Json = nlohmann::json;

Refusal malformed_body(std::string_view cause) {
  return {"InvalidQuery", fmt::format("Request body malformed: {}", cause)};
}

void check_depth(std::string_view text, std::size_t deepest) {
  std::size_t depth = 0;
  bool is_string = false;
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (text[i] == '"') is_string = !is_string;
    if (is_string && text[i] == '\\') ++i;
    if (is_string) continue;
    if ((text[i] == ']' || text[i] == '}') && depth > 0) --depth;
    if ((text[i] == '[' || text[i] == '{') && ++depth > deepest)
      throw Refusal("TooBig", fmt::format("The body is nested more than {} levels deep.", deepest));
  }
}

Coordinate to_coordinate(const Json& pair, std::string_view key, std::size_t most_numbers) {
  if (!pair.is_array() || pair.size() < 2 || pair.size() > most_numbers || !pair[0].is_number() || !pair[1].is_number())
    throw malformed_body(fmt::format("{} takes [longitude, latitude], not {}", key, quote(pair.dump())));
  return {pair[0].get<double>(), pair[1].get<double>()};
}

const Json& array_in(const Json& object, const char* key) {
  if (!object.contains(key) || !object[key].is_array())
    throw malformed_body(fmt::format("the GeoJSON in avoid lacks its list of {}", key));
  return object[key];
}

Polygon to_polygon(const Json& rings) {
  if (!rings.is_array() || !std::ranges::all_of(rings, &Json::is_array))
    throw malformed_body("a polygon in avoid must be a list of rings");
  Polygon polygon;
  for (std::size_t i = 0; i < rings.size(); ++i) {
    std::vector<Coordinate>& ring = i == 0 ? polygon.outline : polygon.holes.emplace_back();
    for (const Json& corner : rings[i]) ring.push_back(to_coordinate(corner, "a corner in avoid", 4));
  }
  return polygon;
}

void add_polygons(const Json& object, std::vector<Polygon>& polygons) {
  const Json type = object.is_object() ? object.value("type", Json()) : Json();
  if (type == "Polygon") {
    polygons.push_back(to_polygon(array_in(object, "coordinates")));
  } else if (type == "MultiPolygon") {
    for (const Json& rings : array_in(object, "coordinates")) polygons.push_back(to_polygon(rings));
  } else if (type == "Feature" && object.contains("geometry")) {
    add_polygons(object["geometry"], polygons);
  } else if (type == "FeatureCollection") {
    for (const Json& feature : array_in(object, "features")) add_polygons(feature, polygons);
  } else {
    throw malformed_body("avoid takes a GeoJSON Polygon or MultiPolygon, or features of those");
  }
}

// `separators` join the levels of a list, outermost first.
std::string option_text(const Json& value, std::string_view key, std::string_view separators) {
  if (value.is_null()) return {};
  if (value.is_string()) return value.get<std::string>();
  if (value.is_primitive()) return value.dump();
  if (!value.is_array() || separators.empty())
    throw malformed_body(fmt::format("{} does not take {}", quote(key), quote(value.dump())));
  std::string text;
  for (const Json& element : value)
    text.append(1, separators.front()).append(option_text(element, key, separators.substr(1)));
  return text.erase(0, 1);
}

Json parse_body(std::string_view body) {
  Json request;
  try {
    request = Json::parse(body);
  } catch (const Json::exception& error) {
    const std::string_view cause = error.what();
    throw malformed_body(printable(cause.substr(cause.find("] ") + 2, 200)));
  }
  if (!request.is_object() || !request.contains("coordinates"))
    throw malformed_body("expected an object with coordinates");
  return request;
}

}  // namespace

void read_json_request(std::string_view body, std::size_t deepest, ServiceUrl& url, std::deque<std::string>& texts) {
  static constexpr auto kByPoint = std::to_array<std::string_view>(
      {"radiuses", "bearings", "hints", "approaches", "timestamps", "sources", "destinations", "waypoints"});
  check_depth(body, deepest);
  const Json request = parse_body(body);
  for (const auto& [key, value] : request.items()) {
    if (key == "coordinates" && value.is_string()) {
      url.points = parse_points(value.get<std::string>());
    } else if (key == "coordinates" && value.is_array()) {
      for (const Json& pair : value) url.points.emplace_back(to_coordinate(pair, key, 2));
    } else if (key == "avoid" && (value.is_object() || value.is_array())) {
      for (const Json& object : value.is_array() ? value : Json::array({value})) add_polygons(object, url.areas);
    } else if (key == "format") {
      url.format = texts.emplace_back(option_text(value, key, ""));
    } else {
      const std::string_view name = texts.emplace_back(key);
      url.options.push_back(
          {name, texts.emplace_back(option_text(value, key, std::ranges::count(kByPoint, name) > 0 ? ";," : ","))});
    }
  }
}

}  // namespace waymark::http
