#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <string>
#include <string_view>

#include "engine/snap/snap_rules.h"
#include "waymark/dataset.h"

namespace waymark {

struct ArrayRecord {
  std::uint32_t number = 0;  // Names its chunks in the database.
  std::uint64_t bytes = 0;
  std::uint64_t checksum = 0;
};

// What queries need to know of a profile.
struct ProfileSettings {
  bool continue_straight = false;
  std::array<std::int64_t, 6> vehicle{};  // As a Size holds it.
  double top_speed_kmh = 0;
  std::string mode;        // For steps.
  std::string definition;  // The TOML that it was built from; empty for a DIMACS graph.
  SnapRules snapping{};
};

// The one record that describes all the others.
struct Manifest {
  DatasetInfo info{};
  std::map<std::string, ProfileSettings> settings{};  // By profile.
  std::map<std::string, ArrayRecord> arrays{};        // By "profile/part/array".
};

std::string encode(const Manifest& manifest);

// Throws std::exception if `text` is no manifest.
Manifest decode_manifest(std::string_view text);

}  // namespace waymark
