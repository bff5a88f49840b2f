#include "http/protocol/json_request.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <deque>
#include <nlohmann/json.hpp>

#include "engine/base/geojson.h"
#include "http/protocol/url.h"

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

Coordinate to_coordinate(const Json& pair, std::string_view key) {
  if (!pair.is_array() || pair.size() != 2 || !pair[0].is_number() || !pair[1].is_number())
    throw malformed_body(fmt::format("{} takes [longitude, latitude], not {}", key, quote(pair.dump())));
  return {pair[0].get<double>(), pair[1].get<double>()};
}

// A string stands for what it would in a URL, and a list of one for its item.
class JsonValue final : public Value {
 public:
  JsonValue(std::string_view name, const Json& json) : name_(name), json_(json) {}

  std::string_view name() const override { return name_; }

  bool is_empty() const override { return only().is_null() || is_word("") || (only().is_array() && only().empty()); }

  bool is_word(std::string_view word) const override {
    if (only().is_boolean()) return word == (only().get<bool>() ? "true" : "false");
    return only().is_string() && as_text(only()).is_word(word);
  }

  bool is_number() const override { return only().is_number() || (only().is_string() && as_text(only()).is_number()); }

  std::string word() const override {
    if (only().is_structured()) refuse("a word");
    return only().is_string() ? only().get<std::string>() : only().dump();
  }

  double number() const override {
    if (only().is_string()) return as_text(only()).number();
    if (!only().is_number()) refuse("a number");
    return only().get<double>();
  }

  std::size_t whole_number() const override {
    if (only().is_string()) return as_text(only()).whole_number();
    if (!only().is_number_unsigned()) refuse("a whole number");
    return only().get<std::size_t>();
  }

  std::vector<Polygon> areas() const override {
    if (json_.is_string()) return as_text(json_).areas();
    std::vector<Polygon> polygons;
    try {
      for (const Json& object : items()) add_polygons(object, name_, polygons);
    } catch (const Error& error) {
      throw malformed_body(error.what());
    }
    return polygons;
  }

  std::map<std::string, double> factors() const override {
    if (json_.is_string()) return as_text(json_).factors();
    if (!json_.is_object()) refuse(R"(an object such as {"residential": 1.5})");
    std::map<std::string, double> factors;
    for (const auto& [road, factor] : json_.get_ref<const Json::object_t&>())
      factors[road] = JsonValue(name_, factor).number();
    return factors;
  }

  std::vector<AreaFactor> area_factors() const override {
    if (json_.is_string()) return as_text(json_).area_factors();
    std::vector<AreaFactor> factors;
    for (const Json& item : items()) {
      if (item.size() != 2 || !item.contains("area") || !item.contains("factor"))
        refuse("objects with an area and a factor");
      factors.push_back({JsonValue(name_, item["area"]).areas(), JsonValue(name_, item["factor"]).number()});
    }
    return factors;
  }

  void for_each_item(Separator separator, const std::function<void(const Value&)>& visit) const override {
    for (const Json& item : items()) {
      if (item.is_array() && separator != Separator::kSemicolon) refuse("a flat list");
      if (item.is_string()) {
        as_text(item).for_each_item(separator, visit);
      } else if (!item.is_null() || separator != Separator::kLooseComma) {
        visit(JsonValue(name_, item));
      }
    }
  }

  [[noreturn]] void refuse(std::string_view expected) const override {
    if (only().is_string()) as_text(only()).refuse(expected);
    throw malformed(fmt::format("takes {}, not {}", expected, quote(json_.dump())));
  }

 private:
  std::span<const Json> items() const {
    return json_.is_array() ? std::span(json_.get_ref<const Json::array_t&>()) : std::span(&json_, 1);
  }

  const Json& only() const { return items().size() == 1 ? items().front() : json_; }
  TextValue as_text(const Json& string) const { return {name_, string.get_ref<const std::string&>()}; }

  std::string_view name_;
  const Json& json_;
};

// What the options of one request point into.
struct ParsedBody {
  Json json;
  std::deque<JsonValue> options{};
};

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

void read_json_request(std::string_view body, std::size_t deepest, RawRequest& request) {
  check_depth(body, deepest);
  const auto parsed = std::make_shared<ParsedBody>(ParsedBody{parse_body(body)});
  request.has_body = true;
  for (const auto& [key, value] : parsed->json.get_ref<const Json::object_t&>()) {
    if (key == "coordinates" && value.is_string()) {
      request.points = parse_points(value.get<std::string>());
    } else if (key == "coordinates" && value.is_array()) {
      for (const Json& pair : value) request.points.emplace_back(to_coordinate(pair, key));
    } else if (key == "format") {
      request.format = value.is_null() ? "" : JsonValue(key, value).word();
    } else {
      request.options.emplace_back(parsed, &parsed->options.emplace_back(key, value));
    }
  }
}

}  // namespace waymark::http
