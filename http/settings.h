#pragma once

#include <cstddef>
#include <filesystem>
#include <map>
#include <span>
#include <string>
#include <string_view>

namespace waymark::http {

struct Settings {
  std::string host = "127.0.0.1";
  std::size_t port = 5000;
  std::size_t threads = 0;
  std::size_t max_route_size = 10'000;
  std::size_t max_table_size = 10'000;
  std::size_t max_nearest_size = 100;
  std::size_t max_buffered_cells = 2'000'000;
};

// A setting is a flag (`--max-table-size`), a variable (`WAYMARK_MAX_TABLE_SIZE`) and a key (`max_table_size`).
struct SettingInfo {
  std::string_view key;
  std::string_view help;
  std::size_t Settings::*number;  // Null for the host.
  std::size_t lowest;
  std::size_t highest;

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
