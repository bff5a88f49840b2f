#include "http/server/config_file.h"

#include <fmt/format.h>
#include <toml++/toml.h>

#include <algorithm>
#include <sstream>

#include "engine/base/csv.h"
#include "engine/base/geojson.h"
#include "engine/base/text_file.h"
#include "http/protocol/options.h"

namespace waymark::http {
namespace {

std::size_t depth_of(const toml::node& node) {
  return node.is_array() && !node.as_array()->empty() ? 1 + depth_of(node.as_array()->front()) : 0;
}

// As a flag or a URL would give it. Lists of lists are a ring's corners, and lists of those are rings.
std::string as_text(const toml::node& node) {
  if (node.is_boolean()) return node.value_or(false) ? "true" : "false";
  if (node.is_integer()) return std::to_string(node.value_or(std::int64_t{0}));
  if (node.is_floating_point()) return fmt::format("{}", node.value_or(0.0));
  if (node.is_time()) return (std::ostringstream() << *node.as_time()).str();
  if (node.is_date_time()) return (std::ostringstream() << *node.as_date_time()).str();
  if (node.is_table()) {
    std::string text;
    for (const auto& [key, value] : *node.as_table()) text += fmt::format(",{}:{}", key.str(), as_text(value));
    return text.erase(0, 1);
  }
  if (!node.is_array()) return node.value_or(std::string("?"));
  const char separator = std::string_view(",,;|")[std::min<std::size_t>(depth_of(node), 3)];
  std::string text;
  for (const toml::node& element : *node.as_array()) text += separator + as_text(element);
  return text.erase(0, 1);
}

void apply_key(const TextValue& value, AnyCall call) {
  const Service service = service_of(call);
  if (const Option* const option = find_option(service, value.name())) return option->apply(value, call, {});
  std::string known = service == kPreset ? ", profile" : "";
  for (const Option& other : all_options()) known += other.serves(service) ? fmt::format(", {}", other.name) : "";
  throw value.malformed(fmt::format("is unknown; a {} takes {}", name_of(service), known.substr(2)));
}

// A preset has one value for all points.
std::string_view plural_of(std::string_view key) {
  if (key == "approach") return "approaches";
  return key == "radius" ? "radiuses" : key;
}

class ConfigReader {
 public:
  ConfigReader(const std::filesystem::path& path, Settings& settings) : path_(path), settings_(settings) {}

  void read() const {
    toml::table config;
    try {
      config = toml::parse(read_text_file(path_));
    } catch (const toml::parse_error& error) {
      throw Error(ErrorCode::kBadInput,
                  fmt::format("{}:{}: {}", path_.string(), error.source().begin.line, error.description()));
    }
    for (const auto& [key, node] : config) {
      if (key.str() == "presets") {
        for (const auto& [name, keys] : table(key, node))
          settings_.presets.push_back(read_preset(name, table(name, keys)));
      } else if (key.str() == "zones") {
        for (const auto& [name, keys] : table(key, node)) settings_.zones.push_back(read_zone(name, table(name, keys)));
      } else {
        read_setting(key, node);
      }
    }
  }

 private:
  std::string place(const toml::key& key) const {
    return fmt::format("{}:{}", path_.string(), key.source().begin.line);
  }

  static std::string key_name(const toml::key& key) {
    std::string name(key.str());
    std::ranges::replace(name, '-', '_');
    return name;
  }

  const toml::table& table(const toml::key& key, const toml::node& node) const {
    if (node.is_table()) return *node.as_table();
    throw Error(ErrorCode::kBadInput,
                fmt::format("{}: {} must be a table, such as [presets.van] or [zones.centre]", place(key), key.str()));
  }

  void read_setting(const toml::key& key, const toml::node& node) const {
    const std::string origin = fmt::format("{}: {}", place(key), key.str());
    const auto infos = setting_infos();
    const auto info = std::ranges::find(infos, key_name(key), &SettingInfo::key);
    if (info == infos.end() || node.is_table())
      throw Error(ErrorCode::kBadInput, origin + " is no setting; `waymark serve --help` lists them");
    info->assign(settings_, as_text(node), origin, ErrorCode::kBadInput);
    if (const auto* member = std::get_if<std::filesystem::path Settings::*>(&info->member))
      settings_.** member = path_.parent_path() / settings_.**member;
  }

  // Calls `use(key, text)`, and gives its errors their line.
  template <class Use>
  void for_each_key(const toml::table& keys, const Use& use) const {
    for (const auto& [key, node] : keys) {
      try {
        use(key_name(key), as_text(node));
      } catch (const std::runtime_error& fault) {
        throw Error(ErrorCode::kBadInput, fmt::format("{}: {}", place(key), fault.what()));
      }
    }
  }

  Zone read_zone(const toml::key& name, const toml::table& keys) const {
    Call<Zone> call = {{.name = std::string(name.str())}};
    for_each_key(keys, [&](const std::string& key, const std::string& text) {
      if (key == "area" && plain_heading(text).ends_with("json")) {
        call.request.area = read_polygons(path_.parent_path() / text);
      } else {
        apply_key(TextValue(key, text), &call);
      }
    });
    if (!keys.contains("area") || (!keys.contains("rule") && !keys.contains("factor"))) {
      throw Error(ErrorCode::kBadInput,
                  fmt::format("{}: the zone {} needs an area, and a rule or a factor", place(name), name.str()));
    }
    return call.request;
  }

  Preset read_preset(const toml::key& name, const toml::table& keys) const {
    Call<Preset> call = {{.name = std::string(name.str())}};
    for_each_key(keys, [&](const std::string& key, const std::string& text) {
      if (key == "profile") {
        call.request.profile = text;
      } else {
        apply_key(TextValue(plural_of(key), text), &call);
      }
    });
    if (call.request.profile.empty())
      throw Error(ErrorCode::kBadInput, fmt::format("{}: the preset {} needs a profile", place(name), name.str()));
    return call.request;
  }

  const std::filesystem::path& path_;
  Settings& settings_;
};

}  // namespace

void read_config_file(const std::filesystem::path& path, Settings& settings) { ConfigReader(path, settings).read(); }

}  // namespace waymark::http
