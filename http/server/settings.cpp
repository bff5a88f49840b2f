#include "http/server/settings.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cstdlib>

#include "engine/base/utf8.h"
#include "http/protocol/url.h"
#include "http/server/config_file.h"

namespace waymark::http {
namespace {

constexpr auto kSettings = std::to_array<SettingInfo>({
    {"host", "Address to listen on", &Settings::host},
    {"port", "Port to listen on; 0 takes any free one", &Settings::port, 0, 65'535},
    {"threads", "Requests answered at once, and most threads for tables; 0 follows the cores", &Settings::threads, 0,
     1024},
    {"max_route_size", "Most coordinates in a route", &Settings::max_route_size, 2, 1'000'000},
    {"max_table_size", "A table may have this number squared of cells", &Settings::max_table_size, 1, 100'000},
    {"max_nearest_size", "Most results from nearest", &Settings::max_nearest_size, 1, 10'000},
    {"max_match_size", "Most coordinates in a trace", &Settings::max_match_size, 2, 1'000'000},
    {"max_trip_size", "Most stops in a trip", &Settings::max_trip_size, 2, 10'000},
    {"max_isochrone_seconds", "Largest isochrone", &Settings::max_isochrone_seconds, 1, 10'000'000},
    {"max_isochrone_meters", "Largest isodistance", &Settings::max_isochrone_meters, 1, 100'000'000},
    {"max_buffered_cells", "Larger tables are sent while they are computed", &Settings::max_buffered_cells, 0,
     1'000'000'000},
    {"max_queued", "Most requests that may wait for a new vehicle, and most other long ones", &Settings::max_queued, 0,
     10'000},
    {"max_traffic_mib", "Largest traffic update", &Settings::max_traffic_mib, 1, 4096},
    {"max_url_kib", "Longest URL", &Settings::max_url_kib, 1, 65'536},
    {"max_header_kib", "Most that a request's headers may take", &Settings::max_header_kib, 1, 1024},
    {"max_body_kib", "Largest body without the admin token", &Settings::max_body_kib, 0, 1'048'576},
    {"max_json_depth", "Most levels in a JSON body", &Settings::max_json_depth, 3, 100},
    {"max_connections", "Most open connections", &Settings::max_connections, 1, 1'000'000},
    {"max_waiting_mib", "Memory for requests that are large or arrive slowly, and replies that wait for their reader",
     &Settings::max_waiting_mib, 1, 1'000'000},
    {"max_settled", "Most vertices that one search may settle", &Settings::max_settled, 1, 10'000'000'000},
    {"max_segments", "Most road segments in the routes of one request", &Settings::max_segments, 1, 10'000'000'000},
    {"deadline_ms", "Longest that a request may wait and work", &Settings::deadline_ms, 1, 86'400'000},
    {"client_timeout_seconds", "Longest wait for a request, or for a client to take more of its reply",
     &Settings::client_timeout_seconds, 1, 86'400},
    {"drain_seconds", "Longest wait for the requests in hand, after SIGTERM", &Settings::drain_seconds, 0, 86'400},
    {"route_cache", "MiB for the replies to recent routes; 0 turns the cache off", &Settings::route_cache, 0,
     1'000'000},
    {"vehicle_cache_mb", "Memory for the vehicles and areas of requests", &Settings::vehicle_cache_mb, 0, 100'000'000},
    {.key = "mmap",
     .help = "Serves straight from the dataset's files, without loading them",
     .member = &Settings::mmap,
     .is_switch = true},
    {"prepare", "Profiles to customize at the start, so that their first traffic update is quick too",
     &Settings::prepare},
    {"traffic_file", "A CSV file that replaces the live speeds whenever it changes", &Settings::traffic_file},
    {"traffic_profiles", "The profiles that this file is for; default: all", &Settings::traffic_profiles},
    {"traffic_encoding", "Its encoding, such as windows-1250; default: detected", &Settings::traffic_encoding},
    {"events_file", "A JSON file that replaces all road events whenever it changes", &Settings::events_file},
    {"traffic_store", "The folder that keeps live speeds and events; default: DATASET.traffic",
     &Settings::traffic_store},
    {"save_traffic", "Whether updates are written there", &Settings::save_traffic},
    {"log_format", "text or json", &Settings::log_format, 0, 0, "text,json"},
    {"log_requests", "Whether each request is logged; changes and server faults always are", &Settings::log_requests},
    {"log_urls", "Whether the log holds URLs and error messages, and with them coordinates", &Settings::log_urls},
    {"base_map_url", "Outside tiles that the map page may show, with {z}, {x} and {y} in it", &Settings::base_map_url},
    {"base_map_credit", "Whom the page credits for them", &Settings::base_map_credit},
});

}  // namespace

void SettingInfo::assign(Settings& settings, std::string_view text, std::string_view origin, ErrorCode code) const {
  const auto refusal = [&](std::string_view expected) {
    return Error(code, fmt::format("{} must be {}, not {}", origin, expected, quote(text)));
  };
  std::visit(
      [&]<class T>(T Settings::*field) {
        if constexpr (std::is_same_v<T, std::size_t>) {
          const auto [end, error] = std::from_chars(text.begin(), text.end(), settings.*field);
          if (error != std::errc() || end != text.end() || settings.*field < lowest || settings.*field > highest)
            throw refusal(fmt::format("a whole number from {} to {}", lowest, highest));
        } else if constexpr (std::is_same_v<T, bool>) {
          settings.*field = text == "true" || text == "1";
          if (!(settings.*field) && text != "false" && text != "0") throw refusal("true or false");
        } else {
          if (text.empty()) throw Error(code, fmt::format("{} must not be empty", origin));
          if (!choices.empty() && std::ranges::count(split(choices, ','), text) == 0)
            throw refusal(fmt::format("one of {}", choices));
          settings.*field = text;
        }
      },
      member);
}

std::string_view SettingInfo::type_name() const { return std::array{"N", "BOOL", "TEXT", "PATH"}.at(member.index()); }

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
  return std::visit(
      [&]<class T>(T Settings::*field) {
        if constexpr (std::is_arithmetic_v<T>) {
          return fmt::format("{}", settings.*field);
        } else {
          return std::string(settings.*field);
        }
      },
      member);
}

std::span<const SettingInfo> setting_infos() { return kSettings; }

Settings resolve_settings(const std::map<std::string_view, std::string>& flags,
                          const std::filesystem::path& config_file) {
  Settings settings;
  if (!config_file.empty()) read_config_file(config_file, settings);
  for (const SettingInfo& info : kSettings) {
    const char* const variable = std::getenv(info.variable().c_str());
    if (flags.contains(info.key)) {
      info.assign(settings, flags.at(info.key), info.flag(), ErrorCode::kInvalidOptions);
    } else if (variable != nullptr && *variable != '\0') {
      info.assign(settings, variable, info.variable(), ErrorCode::kInvalidOptions);
    }
  }
  if (const char* const token = std::getenv("WAYMARK_ADMIN_TOKEN")) settings.admin_token = token;
  return settings;
}

}  // namespace waymark::http
