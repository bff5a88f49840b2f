#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "waymark/dataset.h"
#include "waymark/error.h"

namespace waymark {

struct BuildProgress {
  std::string_view stage;
  double fraction = 0;  // Of the stage, from 0 to 1. Its first report is 0.
};

struct BuildOptions {
  // OSM files, which are merged, or the two files of a DIMACS graph.
  std::vector<std::filesystem::path> inputs{};
  std::filesystem::path output{};
  // Names of built-in profiles, or paths of profile files. Empty: the car.
  std::vector<std::string> profiles{};
  unsigned landmarks = 16;  // 0 to 64.
  unsigned threads = 0;     // 0: one for each core. The dataset does not depend on it.
  // Called often, on the calling thread. An exception from it abandons the build and reaches the caller.
  std::function<void(const BuildProgress&)> on_progress{};
  // A code of ISO 3166, such as "DE" or "GB-SCT". Its speed limits hold on the roads whose tags name no country.
  std::string country{};
  // A name of the tz database, such as "Europe/Berlin". Schedules, and times without an offset, are in this zone.
  // Or the path of a GeoJSON file, whose polygons have such names as their `tzid`.
  std::string timezone{};
  // docs/files.md describes these two files.
  std::filesystem::path holidays{};
  std::filesystem::path speeds{};
  // Corrections as .osm, .osc or .toml files. Each wins over the map, and over those before it.
  std::vector<std::filesystem::path> patches{};
};

struct StageTime {
  std::string stage;
  double seconds = 0;
};

struct SkippedRestriction {
  std::string profile;
  std::int64_t relation_id = 0;
  std::string reason;
};

// A tag that bears on routes, but that some profile did not understand.
struct UnreadTag {
  std::string key;
  std::string value;
  std::uint64_t count = 0;            // Of the roads and their nodes that have it.
  std::vector<std::string> examples;  // Up to three, such as "way 4711" or "node 815".
};

struct BuildReport {
  DatasetInfo dataset;
  std::uint64_t ways = 0;  // That some profile uses.
  std::uint64_t nodes = 0;
  std::vector<StageTime> stages;
  std::vector<SkippedRestriction> skipped_restrictions;
  std::vector<std::string> warnings;
  std::vector<UnreadTag> unread_tags{};  // The most frequent first.
};

// Makes a dataset. An existing one is replaced in one step, and stays whole if the build fails. Throws Error.
// libosmium reads two variables that your program may set, as `waymark build` does: OSMIUM_MAX_OSMDATA_QUEUE_SIZE=4
// lowers the peak memory, and OSMIUM_CLEAN_PAGE_CACHE_AFTER_READ=no keeps the map cached between its readings.
BuildReport build(const BuildOptions& options);

// The TOML text of a built-in profile.
std::string_view builtin_profile(std::string_view name);

}  // namespace waymark
