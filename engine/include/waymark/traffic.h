#pragma once

#include <chrono>
#include <compare>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace waymark {

// The road from one OSM node to the next on the same way, in that direction only.
struct NodePair {
  std::int64_t from = 0;
  std::int64_t to = 0;
};

// A whole OSM way. Forward is the order of its nodes.
struct Way {
  enum class Direction { kBoth, kForward, kBackward };

  std::int64_t id = 0;
  Direction direction = Direction::kBoth;
};

// Where a pair and its way both have one, a closure wins, and otherwise the pair's speed.
struct LiveSpeed {
  std::variant<NodePair, Way> road{};
  std::optional<double> speed_kmh{};  // 0 closes the road. Absent: takes back an earlier speed for it.
  std::optional<std::chrono::system_clock::time_point> expires{};
  std::size_t line = 0;  // In its file, if it came from one.
};

enum class TrafficMode { kReplace, kMerge };

// Replacing with no speeds clears them. Of two speeds for one road, the later counts.
struct TrafficUpdate {
  std::vector<std::string> profiles{};  // Empty: all. It binds their presets too.
  std::vector<LiveSpeed> speeds{};
  TrafficMode mode = TrafficMode::kReplace;
};

struct TrafficReport {
  std::uint64_t version = 0;
  std::size_t applied = 0;
  std::vector<std::size_t> unmatched;  // Positions of the speeds that name no road of any of the profiles.
  std::size_t removed = 0;             // Earlier rows that no longer hold. A way counts once for each direction.
};

// What is in force for one profile. A way counts once for each direction.
struct TrafficInfo {
  std::string profile;
  std::uint64_t version = 0;  // Rises with every change of any profile's speeds, or of the events.
  std::size_t speeds = 0;
  std::size_t closures = 0;
  std::size_t unmatched = 0;  // Further rows, which name no road of this map. They are kept for a newer one.
  std::optional<std::chrono::system_clock::time_point> updated;
  std::optional<std::chrono::system_clock::time_point> next_expiry;
};

// Reads a CSV file's bytes, as docs/files.md describes. Throws kInvalidValue with the first malformed line.
// `encoding` is a name such as "windows-1250". Without one, the encoding is detected.
std::vector<LiveSpeed> parse_traffic_csv(std::string_view bytes, std::string_view encoding = {});

}  // namespace waymark
