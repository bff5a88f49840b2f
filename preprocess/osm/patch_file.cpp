#include "preprocess/osm/patch_file.h"

#include <fmt/format.h>
#include <toml++/toml.h>

#include <algorithm>
#include <charconv>

#include "engine/base/csv.h"
#include "engine/base/text_file.h"
#include "engine/base/utf8.h"
#include "preprocess/logs/log_parser.h"
#include "preprocess/osm/xml_reader.h"

namespace waymark {
namespace {

constexpr std::size_t kLargestTomlPatchMib = 16;
constexpr std::size_t kMostTagsToSet = 100;
constexpr std::size_t kMostCorrections = 2'000'000;
constexpr std::int64_t kLargestPatchedId = 1'000'000'000'000;

std::string origin_in(const InputFile& file, std::size_t line) {
  return fmt::format("{}:{}", file.path.string(), line);
}

Error bad_patch(std::string_view origin, std::string_view cause) {
  return {ErrorCode::kBadInput, fmt::format("{}: {}", origin, cause)};
}

bool is_object_type(std::string_view name) { return name == "node" || name == "way" || name == "relation"; }

std::int64_t integer_in(std::string_view text, std::string_view what, std::string_view origin) {
  std::int64_t number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (error == std::errc() && end == text.data() + text.size() && number > -kLargestPatchedId &&
      number < kLargestPatchedId)
    return number;
  throw bad_patch(origin, fmt::format("expected {}, but found {}", what, quote(text)));
}

std::uint32_t version_in(std::string_view text, std::string_view origin) {
  return static_cast<std::uint32_t>(std::clamp<std::int64_t>(integer_in(text, "a version", origin), 0, INT32_MAX));
}

class XmlPatchReader {
 public:
  explicit XmlPatchReader(const InputFile& file) : file_(file) {}

  std::vector<Correction> read() && {
    read_xml(file_,
             {[this](const XmlElement& element) { start(element); }, [this](std::string_view name) { end(name); }});
    // JOSM saves all that was downloaded, and marks what was edited. In any other file, everything is meant.
    for (Correction& each : all_) {
      if (each.kind == Correction::Kind::kContext && !(is_from_josm_ && has_marks_))
        each.kind = Correction::Kind::kReplace;
    }
    return std::move(all_);
  }

 private:
  void start(const XmlElement& element) {
    const std::string origin = origin_in(file_, element.line);
    if (!std::exchange(has_root_, true)) {
      if (element.name != "osm" && element.name != "osmChange")
        throw bad_patch(origin, fmt::format("not an OSM file: its root element is {}", quote(element.name)));
      is_from_josm_ = element["generator"] == "JOSM";
    } else if (is_in_object_) {
      add_part(element, origin, all_.back());
    } else if (is_object_type(element.name)) {
      if (all_.size() == kMostCorrections)
        throw bad_patch(origin, fmt::format("a patch may have at most {} objects", kMostCorrections));
      all_.push_back(correction_of(element, origin));
      is_in_object_ = true;
    } else if (element.name == "create" || element.name == "modify" || element.name == "delete") {
      section_ = element.name;
    } else if (element.name == "tag" || element.name == "nd") {
      throw bad_patch(origin, fmt::format("this <{}> stands outside any object", element.name));
    }
  }

  void end(std::string_view name) {
    if (name == section_) section_.clear();
    if (!is_object_type(name) || !std::exchange(is_in_object_, false)) return;
    const Correction& last = all_.back();
    if (last.key.first == 'w' && last.kind != Correction::Kind::kDelete && last.members.size() < 2)
      throw bad_patch(last.origin, "a way needs all of its nodes; to change only its tags, write a TOML patch");
  }

  Correction correction_of(const XmlElement& element, const std::string& origin) {
    using enum Correction::Kind;
    Correction correction = {{element.name.front(), integer_in(element["id"], "an id", origin)}, kContext, origin};
    if (!element["version"].empty()) correction.version = version_in(element["version"], origin);
    const std::string_view action = section_.empty() ? element["action"] : section_;
    has_marks_ |= !action.empty();
    if (action == "delete" || element["visible"] == "false") {
      correction.kind = kDelete;
    } else if (action == "create" || correction.key.second < 0) {
      correction.kind = kCreate;
    } else if (!action.empty()) {
      correction.kind = kReplace;
    }
    if (element.name != "node" || correction.kind == kDelete) return correction;
    const Coordinate place = {parse_decimal(element["lon"]).value_or(INFINITY),
                              parse_decimal(element["lat"]).value_or(INFINITY)};
    if (!is_on_earth(place))
      throw bad_patch(origin, "a node needs its lon and lat; to change only its tags, write a TOML patch");
    correction.location = Location::at(place);
    return correction;
  }

  static void add_part(const XmlElement& element, std::string_view origin, Correction& correction) {
    if (element.name == "tag") {
      if (element["k"].empty()) throw bad_patch(origin, "a tag needs k and v");
      if (!correction.tags.emplace(element["k"], element["v"]).second)
        throw bad_patch(origin, fmt::format("{} has the tag {} twice", to_string(correction.key), quote(element["k"])));
    } else if (element.name == "nd" && correction.key.first == 'w') {
      correction.members.push_back({{'n', integer_in(element["ref"], "a node's id", origin)}, ""});
    } else if (element.name == "member" && is_object_type(element["type"])) {
      correction.members.push_back(
          {{element["type"].front(), integer_in(element["ref"], "an id", origin)}, std::string(element["role"])});
    } else if (element.name == "member" || is_object_type(element.name)) {
      throw bad_patch(origin, fmt::format("this <{}> does not belong in {}", element.name, to_string(correction.key)));
    }
  }

  const InputFile& file_;
  std::vector<Correction> all_;
  std::string section_;  // Of a change file.
  bool has_root_ = false;
  bool is_in_object_ = false;
  bool is_from_josm_ = false;
  bool has_marks_ = false;
};

std::string tag_value(const toml::node& node, std::string_view origin) {
  if (node.is_boolean()) return node.value_or(false) ? "yes" : "no";
  if (node.is_integer()) return std::to_string(node.value_or(std::int64_t{0}));
  if (node.is_floating_point()) return fmt::format("{}", node.value_or(0.0));
  if (node.is_string()) return node.value_or(std::string());
  throw bad_patch(origin, R"(a tag is a key and a text, such as "maxweight:hgv" = "7.5")");
}

std::vector<Correction> read_toml_patch(const InputFile& file) {
  const auto origin_of = [&](const auto& part) { return origin_in(file, part.source().begin.line); };
  toml::table whole;
  try {
    whole = toml::parse(read_text_file(file.path, kLargestTomlPatchMib));
  } catch (const toml::parse_error& error) {
    throw bad_patch(origin_of(error), printable(error.description()));
  }
  const auto table_in = [&](const toml::key& key, const toml::node& node, bool is_known) -> const toml::table& {
    if (is_known && node.is_table()) return *node.as_table();
    throw bad_patch(origin_of(key), "expected tags under a heading such as [way.4711] or [node.815]");
  };
  std::vector<Correction> all;
  for (const auto& [type, objects] : whole) {
    const std::string_view name = type.str().substr(0, type.str().size() - (type.str().ends_with('s') ? 1 : 0));
    for (const auto& [id, tags] : table_in(type, objects, is_object_type(name))) {
      const toml::table& table = table_in(id, tags, true);
      if (table.size() > kMostTagsToSet)
        throw bad_patch(origin_of(id), fmt::format("a patch may set at most {} tags of an object", kMostTagsToSet));
      Correction& correction = all.emplace_back(
          Correction{.key = {name.front(), integer_in(id.str(), "an id", origin_of(id))}, .origin = origin_of(id)});
      for (const auto& [key, node] : table) correction.tags[std::string(key.str())] = tag_value(node, origin_of(key));
      if (const auto version = correction.tags.extract("version"))
        correction.version = version_in(version.mapped(), correction.origin);
    }
  }
  return all;
}

}  // namespace

std::string to_string(ObjectKey key) {
  const std::string_view type = key.first == 'w' ? "way" : "relation";
  return fmt::format("{} {}", key.first == 'n' ? "node" : type, key.second);
}

std::vector<Correction> read_patch(const InputFile& file) {
  bool is_markup = false;
  file.read([&](std::string_view start) {
    if (start.substr(0, 32).find("OSMHeader") != std::string_view::npos)
      throw file.error("a patch is an .osm, .osc or .toml file, and no PBF");
    is_markup = is_xml(start);
    return false;
  });
  return is_markup ? XmlPatchReader(file).read() : read_toml_patch(file);
}

}  // namespace waymark
