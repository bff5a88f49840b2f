#pragma once

#include <cstddef>
#include <filesystem>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "http/protocol/table_reply.h"
#include "waymark/router.h"

namespace waymark::http {

struct Settings {
  std::string host = "127.0.0.1";
  std::size_t port = 5000;
  std::size_t threads = 0;
  std::size_t max_route_size = 10'000;
  std::size_t max_table_size = 10'000;
  std::size_t max_nearest_size = 100;
  std::size_t max_match_size = 10'000;
  std::size_t max_trip_size = 2000;
  std::size_t max_isochrone_seconds = 14'400;
  std::size_t max_isochrone_meters = 500'000;
  std::size_t max_buffered_cells = kUsualBufferedCells;
  std::size_t max_queued = 1024;
  std::size_t max_traffic_mib = 256;
  std::size_t max_url_kib = 2048;
  std::size_t max_header_kib = 32;
  std::size_t max_body_kib = 4096;
  std::size_t max_json_depth = 16;  // A FeatureCollection of MultiPolygons needs 9.
  std::size_t max_connections = 10'000;
  std::size_t max_waiting_mib = 1024;
  std::size_t max_settled = 50'000'000;
  std::size_t max_segments = 2'000'000;
  std::size_t deadline_ms = 60'000;
  std::size_t client_timeout_seconds = 60;
  std::size_t drain_seconds = 25;
  std::size_t route_cache = 64;  // MiB.
  std::size_t vehicle_cache_mb = RouterOptions().vehicle_cache_mb;
  bool mmap = false;
  std::string prepare{};
  std::filesystem::path traffic_file{};
  std::string traffic_profiles{};
  std::string traffic_encoding{};
  std::filesystem::path traffic_store{};
  bool save_traffic = true;
  std::filesystem::path events_file{};
  std::string log_format = "text";
  bool log_requests = true;
  bool log_urls = false;
  std::string base_map_url{};
  std::string base_map_credit{};

  std::vector<Preset> presets{};  // These two are from the config file alone.
  std::vector<Zone> zones{};
  std::string admin_token{};  // From its variable alone: flags show in the list of processes.

  RouterOptions router_options() const {
    return {static_cast<unsigned>(threads), presets, vehicle_cache_mb, traffic_store, save_traffic, mmap, zones};
  }
};

// A setting is a flag (`--max-table-size`), a variable (`WAYMARK_MAX_TABLE_SIZE`) and a key (`max_table_size`).
struct SettingInfo {
  std::string_view key;
  std::string_view help;
  std::variant<std::size_t Settings::*, bool Settings::*, std::string Settings::*, std::filesystem::path Settings::*>
      member;
  std::size_t lowest = 0;
  std::size_t highest = 0;
  std::string_view choices{};  // For a text: all that it may be, with commas between.
  bool is_switch = false;      // Its flag takes no value.

  // Throws `code`, and names `origin`, if the setting cannot take that value.
  void assign(Settings& settings, std::string_view text, std::string_view origin, ErrorCode code) const;

  std::string_view type_name() const;
  std::string flag() const;
  std::string variable() const;
  std::string value_in(const Settings& settings) const;
};

std::span<const SettingInfo> setting_infos();

// Flags, given by key, beat variables, which beat the file; an empty path means none.
// Throws kInvalidOptions for a bad flag or variable, and kBadInput for a bad file.
Settings resolve_settings(const std::map<std::string_view, std::string>& flags,
                          const std::filesystem::path& config_file);

}  // namespace waymark::http
