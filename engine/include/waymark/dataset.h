#pragma once

#include <array>
#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "waymark/coordinate.h"

namespace waymark {

// The library's release, such as "0.1.0".
std::string_view version();

struct SourceInfo {
  std::string name;       // The file's name, without its folder.
  std::string timestamp;  // ISO 8601: the map's own if it has one, else the file's.
  std::uint64_t bytes = 0;
};

// What one part of a profile's data took to make and takes to keep.
struct PartInfo {
  double build_seconds = 0;
  std::uint64_t bytes = 0;
};

struct ProfileInfo {
  std::string name;
  std::uint64_t segments = 0;
  std::uint64_t vertices = 0;
  std::uint64_t edges = 0;
  std::uint64_t ch_edges = 0;
  std::uint64_t landmark_count = 0;
  std::uint64_t restrictions = 0;
  std::uint64_t skipped_restrictions = 0;
  std::array<Coordinate, 2> example_trip{};  // Two places far apart that have a route.
  PartInfo graph;
  PartInfo ch;
  PartInfo cch;
  PartInfo landmarks;
  std::uint64_t timed_rules = 0;       // The arcs, barriers and turns that have one.
  std::uint64_t arcs_with_speeds = 0;  // Typical ones. A segment has two arcs.
};

struct DatasetInfo {
  std::uint32_t format_version = 0;
  std::string version;  // A hash of the content: equal datasets have equal versions.
  std::string built_at;
  std::string built_by;
  std::vector<SourceInfo> sources;
  std::vector<ProfileInfo> profiles;
  std::vector<std::string> timezones{};  // That its roads lie in. None unless the build was told.
  std::vector<std::string> holidays{};   // Such as "2030-12-25".

  // Empty unless it has just one.
  std::string timezone() const { return timezones.size() == 1 ? timezones.front() : std::string(); }
};

// Reads a dataset's description, and nothing else.
DatasetInfo describe(const std::filesystem::path& dataset);

struct Verification {
  std::uint64_t bytes = 0;
  std::uint64_t routes = 0;
};

// Checks every checksum and reference, and samples routes against Dijkstra. Throws on the first fault.
Verification verify(const std::filesystem::path& dataset);

}  // namespace waymark
