#include "http/settings.h"

#include <fmt/core.h>
#include <toml++/toml.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cstdlib>

#include "engine/base/text_file.h"
#include "http/reply.h"

namespace waymark::http {
namespace {

constexpr auto kSettings = std::to_array<SettingInfo>({
    {"host", "Address to listen on", nullptr, 0, 0},
    {"port", "Port to listen on; 0 takes any free one", &Settings::port, 0, 65'535},
    {"threads", "Requests answered at once, and most threads for tables; 0 follows the cores", &Settings::threads, 0,
     1024},
    {"max_route_size", "Most coordinates in a route", &Settings::max_route_size, 2, 1'000'000},
    {"max_table_size", "A table may have this number squared of cells", &Settings::max_table_size, 1, 100'000},
    {"max_nearest_size", "Most results from nearest", &Settings::max_nearest_size, 1, 10'000},
    {"max_buffered_cells", "Larger tables are sent while they are computed", &Settings::max_buffered_cells, 0,
     1'000'000'000},
});

void assign(Settings& settings, const SettingInfo& info, std::string_view text, std::string_view origin,
            ErrorCode code) {
  if (info.number == nullptr) {
    if (text.empty()) throw Error(code, fmt::format("{} must not be empty", origin));
    settings.host = text;
    return;
  }
  std::size_t value = 0;
  const auto [end, error] = std::from_chars(text.begin(), text.end(), value);
  if (error != std::errc() || end != text.end() || value < info.lowest || value > info.highest) {
    throw Error(code, fmt::format("{} must be a whole number from {} to {}, not {}", origin, info.lowest, info.highest,
                                  quote(text)));
  }
  settings.*info.number = value;
}

void read_config(const std::filesystem::path& path, Settings& settings) {
  toml::table config;
  try {
    config = toml::parse(read_text_file(path));
  } catch (const toml::parse_error& error) {
    throw Error(ErrorCode::kBadInput,
                fmt::format("{}:{}: {}", path.string(), error.source().begin.line, error.description()));
  }
  for (const auto& [key, node] : config) {
    std::string name(key.str());
    std::ranges::replace(name, '-', '_');
    const std::string origin = fmt::format("{}:{}: {}", path.string(), node.source().begin.line, key.str());
    const auto* info = std::ranges::find(kSettings, name, &SettingInfo::key);
    if (info == kSettings.end())
      throw Error(ErrorCode::kBadInput, origin + " is no setting; `waymark serve --help` lists them");
    if (!node.is_string() && !node.is_integer())
      throw Error(ErrorCode::kBadInput, origin + " must be a whole number or text");
    const std::string text =
        node.is_string() ? node.value_or(std::string()) : std::to_string(node.value_or(std::int64_t{0}));
    assign(settings, *info, text, origin, ErrorCode::kBadInput);
  }
}

}  // namespace

std::string SettingInfo::flag() const {
  std::string name = fmt::format("--{}", key);
  std::ranges::replace(name, '_', '-');
  return name;
}

std::string SettingInfo::variable() const {
  std::string name = fmt::format("WAYMARK_{}", key);
  std::ranges::transform(name, name.begin(), [](unsigned char letter) { return std::toupper(letter); });
  return name;
}

std::string SettingInfo::value_in(const Settings& settings) const {
  return number == nullptr ? settings.host : std::to_string(settings.*number);
}

std::span<const SettingInfo> setting_infos() { return kSettings; }

Settings resolve_settings(const std::map<std::string_view, std::string>& flags,
                          const std::filesystem::path& config_file) {
  Settings settings;
  if (!config_file.empty()) read_config(config_file, settings);
  for (const SettingInfo& info : kSettings) {
    const char* const variable = std::getenv(info.variable().c_str());
    if (flags.contains(info.key)) {
      assign(settings, info, flags.at(info.key), info.flag(), ErrorCode::kInvalidOptions);
    } else if (variable != nullptr && *variable != '\0') {
      assign(settings, info, variable, info.variable(), ErrorCode::kInvalidOptions);
    }
  }
  return settings;
}

}  // namespace waymark::http
