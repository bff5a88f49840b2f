#include "http/protocol/openapi.h"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <nlohmann/json.hpp>

#include "http/protocol/options.h"
#include "http/protocol/url.h"

namespace waymark::http {
namespace {

// The same type as for requests, which is slow to compile twice. Its keys come out sorted.
using Node = nlohmann::json;
using Item = Form::Item;
using Shape = Form::Shape;

struct ServiceInfo {
  Service service;
  std::string_view schema_prefix;
  std::string_view summary;

  std::string name() const { return std::string(name_of(service)); }
};

constexpr auto kServicesWithPoints = std::to_array<ServiceInfo>({
    {kRoute, "Route", "The lightest route through the points."},
    {kTable, "Table", "Durations and distances between points."},
    {kNearest, "Nearest", "The roads nearest to one point."},
    {kMatch, "Match", "The drives that a GPS trace recorded."},
    {kTrip, "Trip", "A quick order for the points."},
    {kIsochrone, "Isochrone", "What routes from or to one point reach."},
    {kExplore, "Explore", "What each algorithm settles on its way between two points."},
});

Node with(std::string_view key, Node value, Node object = Node::object()) {
  object[std::string(key)] = std::move(value);
  return object;
}

Node reference(std::string_view kind, std::string_view name) {
  return with("$ref", fmt::format("#/components/{}/{}", kind, name));
}
Node typed(std::string_view type) { return with("type", type); }
Node list_of(Node item) { return with("items", std::move(item), typed("array")); }

Node one_word_of(std::span<const std::string_view> words) {
  Node schema = typed("string");
  for (const std::string_view word : words) schema["enum"].push_back(word);
  return schema;
}

Node one_of(const Node& schemas) { return schemas.size() == 1 ? schemas[0] : with("oneOf", schemas); }

Node number_in(const Form& form) {
  Node schema = typed(form.item == Item::kNumber ? "number" : "integer");
  if (form.range.above) schema["exclusiveMinimum"] = *form.range.above;
  if (form.range.least) schema["minimum"] = *form.range.least;
  if (form.range.most) schema["maximum"] = *form.range.most;
  return schema;
}

Node body_schema(const Form& form) {
  Node items = Node::array();
  if (form.item == Item::kFlag) items.push_back(typed("boolean"));
  if (form.item == Item::kNumber || form.item == Item::kWholeNumber) items.push_back(number_in(form));
  if (form.item == Item::kBearing) items.push_back(with("minItems", 2, with("maxItems", 2, list_of(typed("number")))));
  if (form.item == Item::kAreas) items = Node::array({typed("string"), typed("object"), list_of(typed("object"))});
  if (form.item == Item::kFactors)
    items = Node::array({typed("string"), with("additionalProperties", typed("number"), typed("object"))});
  if (form.item == Item::kAreaFactors)
    items = Node::array({typed("string"), list_of(with("required", Node::array({"area", "factor"}), typed("object")))});
  if (form.item == Item::kText || form.item == Item::kTime || form.item == Item::kAnything)
    items.push_back(typed("string"));
  if (!form.words.empty()) items.push_back(one_word_of(form.words));
  if (form.shape == Shape::kForEachPoint) items.push_back(typed("null"));
  Node whole = form.shape == Shape::kSingle ? one_of(items) : list_of(one_of(items));
  if (form.shorthands.empty()) return whole;
  return one_of(
      Node::array({form.shorthands.back() == "true" ? typed("boolean") : one_word_of(form.shorthands), whole}));
}

// OpenAPI has no way to describe a list with semicolons, so that is a string.
Node query_schema(const Form& form) {
  if (form.shape == Shape::kSemicolonList || form.shape == Shape::kForEachPoint || form.item == Item::kAreas ||
      form.item == Item::kFactors || form.item == Item::kAreaFactors)
    return typed("string");
  std::vector<std::string_view> words = form.shorthands;
  words.insert(words.end(), form.words.begin(), form.words.end());
  if (form.item == Item::kFlag && words.empty()) return typed("boolean");
  if (form.item == Item::kFlag) words.insert(words.end(), {"true", "false"});
  const bool is_numeric = form.item == Item::kNumber || form.item == Item::kWholeNumber;
  if (is_numeric && !words.empty()) return body_schema(form);
  Node item = is_numeric ? number_in(form) : one_word_of(words);
  return form.shape == Shape::kSingle ? item : list_of(item);
}

// Text from a URL, as a value of the schema.
Node value_in(const Node& schema, std::string_view text) {
  const std::string type = schema.value("type", "");
  if (type != "array") return type == "string" ? Node(text) : Node::parse(text);
  Node values = Node::array();
  for (const std::string_view item : split(text, ',')) values.push_back(value_in(schema["items"], item));
  return values;
}

Node parameter(const Option& option) {
  Node schema = query_schema(option.form);
  Node result = with("name", option.name, with("in", "query"));
  result["description"] = fmt::format("{} Values: {}.", option.help, option.form.text("`"));
  if (!option.usual.empty()) schema["default"] = value_in(schema, option.usual);
  if (!option.example.empty()) result["example"] = value_in(schema, option.example);
  if (schema.contains("items")) result["explode"] = false;
  return with("schema", schema, result);
}

// Of two options with one name, the later has its service's name before it.
std::string key_of(const Option& option) {
  const auto has_parameter = [&](const Option& other) {
    return other.name == option.name && (other.services & ~kConfigured) != 0;
  };
  if (&*std::ranges::find_if(all_options(), has_parameter) == &option) return std::string(option.name);
  return fmt::format("{}_{}", kServiceNames.at(std::countr_zero(option.services)), option.name);
}

Node parameters(std::string_view in_path, Services services) {
  Node all = Node::array();
  for (const std::string_view name : split(in_path, ',')) all.push_back(reference("parameters", name));
  for (const Option& option : all_options()) {
    if ((option.services & services) != 0) all.push_back(reference("parameters", key_of(option)));
  }
  return all;
}

Node content(std::string_view type, Node schema) {
  return with("content", with(type, with("schema", std::move(schema))));
}
Node json_content(std::string_view schema) { return content("application/json", reference("schemas", schema)); }
Node binary_content(std::string_view type) { return content(type, with("format", "binary", typed("string"))); }

Node operation(std::string_view id, std::string_view summary, Node parameters, Node reply) {
  Node result = with("operationId", id, with("summary", summary, with("parameters", std::move(parameters))));
  result["responses"] =
      with("200", with("description", "Success.", std::move(reply)), with("default", reference("responses", "Error")));
  return result;
}

Node request_schema(Service service) {
  Node keys = with("coordinates", one_of(Node::array({list_of(reference("schemas", "Coordinate")), typed("string")})));
  keys["format"] = one_word_of(split(service == kTable ? "json,npy" : "json", ','));
  for (const Option& option : all_options()) {
    if (option.serves(service) || find_idle_key(service, option.name) == &option)
      keys[std::string(option.name)] = body_schema(option.form);
  }
  return with("properties", keys,
              with("required", Node::array({"coordinates"}), with("additionalProperties", false, typed("object"))));
}

void add_service(const ServiceInfo& info, Node& api) {
  const std::string path = fmt::format("/{}/v1/{{profile}}", info.name());
  const std::string request = fmt::format("{}Request", info.schema_prefix);
  const Node reply = json_content(fmt::format("{}Reply", info.schema_prefix));
  api["components"]["schemas"][request] = request_schema(info.service);
  api["paths"][path + "/{coordinates}"]["get"] =
      operation(info.name(), info.summary, parameters("profile,coordinates", info.service), reply);
  api["paths"][path]["post"] = with("requestBody", with("required", true, json_content(request)),
                                    operation(info.name() + "Post", info.summary, parameters("profile", 0), reply));
}

}  // namespace

std::string openapi_json(std::string_view replies) {
  Node api = Node::parse(replies);
  for (const Option& option : all_options()) {
    if ((option.services & ~kConfigured) != 0) api["components"]["parameters"][key_of(option)] = parameter(option);
  }
  for (const ServiceInfo& info : kServicesWithPoints) add_service(info, api);
  Node& paths = api["paths"];
  paths["/table/v1/{profile}/{coordinates}.npy"]["get"] =
      operation("tableNpy", "A table as a NumPy file.", parameters("profile,coordinates", kTable),
                binary_content("application/octet-stream"));
  const Node of_tile = parameters("profile,x,y,z", kTile);
  paths["/tile/v1/{profile}/tile({x},{y},{z}).mvt"]["get"] =
      operation("tileMvt", "The roads of one map tile.", of_tile, binary_content("application/x-protobuf"));
  paths["/tile/v1/{profile}/tile({x},{y},{z}).json"]["get"] =
      operation("tileJson", "The roads of one map tile.", of_tile, json_content("TileReply"));
  for (const char* method : {"put", "patch"})
    paths["/traffic/v1/{profiles}"][method]["parameters"] = parameters("profiles", kTraffic);
  return api.dump(1);
}

}  // namespace waymark::http
