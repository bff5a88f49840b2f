#include "http/protocol/tile_reply.h"

#include <array>
#include <map>
#include <protozero/pbf_writer.hpp>
#include <variant>

#include "http/protocol/json.h"

namespace waymark::http {
namespace {

// The field numbers of the format's schema.
enum TileField : protozero::pbf_tag_type { kLayers = 3 };
enum LayerField : protozero::pbf_tag_type {
  kName = 1,
  kFeatures = 2,
  kKeys = 3,
  kValues = 4,
  kExtent = 5,
  kVersion = 15
};
enum FeatureField : protozero::pbf_tag_type { kId = 1, kTags = 2, kType = 3, kGeometry = 4 };
enum ValueField : protozero::pbf_tag_type { kString = 1, kUnsigned = 5, kBool = 7 };

constexpr std::int32_t kLineString = 2;
constexpr std::uint32_t kMoveTo = 1;
constexpr std::uint32_t kLineTo = 2;

using Property = std::variant<std::string_view, std::uint64_t, bool>;

constexpr auto kPropertyNames =
    std::to_array<std::string_view>({"speed", "class", "name", "two_way", "is_small", "datasource"});

std::string_view datasource_of(const TileRoad& road) {
  if (road.is_by_event) return "event";
  return road.is_live ? "traffic" : "profile";
}

std::array<Property, kPropertyNames.size()> properties_of(const TileRoad& road) {
  return {static_cast<std::uint64_t>(road.speed_kmh),
          std::string_view(road.road_class),
          std::string_view(road.name),
          road.is_two_way,
          road.is_scrap,
          datasource_of(road)};
}

void write_line(protozero::pbf_writer& feature, const TileRoad& road) {
  protozero::packed_field_uint32 geometry(feature, kGeometry);
  std::array<std::int32_t, 2> pen{};
  for (std::uint32_t i = 0; i < road.line.size(); ++i) {
    if (i == 0) geometry.add_element(kMoveTo | 1U << 3U);
    if (i == 1) geometry.add_element(kLineTo | static_cast<std::uint32_t>(road.line.size() - 1) << 3U);
    for (const std::size_t axis : {0, 1})
      geometry.add_element(protozero::encode_zigzag32(road.line[i][axis] - pen[axis]));
    pen = road.line[i];
  }
}

void write_layer(protozero::pbf_writer layer, std::span<const TileRoad> roads) {
  layer.add_uint32(kVersion, 2);
  layer.add_string(kName, "speeds");
  layer.add_uint32(kExtent, TileRoad::kExtent);
  for (const std::string_view name : kPropertyNames) layer.add_string(kKeys, name.data(), name.size());
  std::map<Property, std::uint32_t> numbers;
  std::vector<Property> values;
  std::uint64_t id = 0;
  for (const TileRoad& road : roads) {
    protozero::pbf_writer feature(layer, kFeatures);
    feature.add_uint64(kId, ++id);
    feature.add_enum(kType, kLineString);
    write_line(feature, road);
    protozero::packed_field_uint32 tags(feature, kTags);
    std::uint32_t key = 0;
    for (const Property& value : properties_of(road)) {
      const auto [entry, added] = numbers.try_emplace(value, static_cast<std::uint32_t>(values.size()));
      if (added) values.push_back(value);
      tags.add_element(key++);
      tags.add_element(entry->second);
    }
  }
  for (const Property& value : values) {
    protozero::pbf_writer message(layer, kValues);
    if (const auto* text = std::get_if<std::string_view>(&value)) message.add_string(kString, valid_utf8(*text));
    if (const auto* number = std::get_if<std::uint64_t>(&value)) message.add_uint64(kUnsigned, *number);
    if (const auto* flag = std::get_if<bool>(&value)) message.add_bool(kBool, *flag);
  }
}

}  // namespace

Reply vector_tile(std::span<const TileRoad> roads) {
  Reply reply = {.content_type = "application/x-protobuf"};
  protozero::pbf_writer tile(reply.body);
  write_layer({tile, kLayers}, roads);
  return reply;
}

Reply json_tile(std::span<const TileRoad> roads) {
  JsonWriter json;
  json.raw(R"({"code":"Ok","extent":)")
      .integer(TileRoad::kExtent)
      .raw(R"(,"roads":)")
      .array(roads, [&](const TileRoad& road) {
        json.raw(R"({"line":)").array(road.line, [&](const auto& corner) {
          json.integer(corner[0]).raw(",").integer(corner[1]);
        });
        const auto* name = kPropertyNames.begin();
        for (const Property& value : properties_of(road)) {
          json.raw(",\"").raw(*name++).raw("\":");
          if (const auto* text = std::get_if<std::string_view>(&value)) json.string(*text);
          if (const auto* number = std::get_if<std::uint64_t>(&value)) json.count(*number);
          if (const auto* flag = std::get_if<bool>(&value)) json.boolean(*flag);
        }
        json.raw("}");
      });
  return {.body = json.raw("}").take()};
}

}  // namespace waymark::http
