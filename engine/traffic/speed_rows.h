#pragma once

#include <cstdint>
#include <span>
#include <tuple>
#include <vector>

#include "engine/clock/unix_time.h"
#include "waymark/traffic.h"

namespace waymark {

// A live speed for one direction, as it is stored. It names OSM's ids, so it holds for any map.
struct SpeedRow {
  enum class Kind : std::uint32_t { kNodePair, kWay };

  static constexpr UnixMs kNever = kNeverMs;
  static constexpr UnixMs kTakenBack = INT64_MIN;
  static constexpr std::int64_t kForward = 0;
  static constexpr std::int64_t kBackward = 1;

  std::int64_t first;   // A node, or the way.
  std::int64_t second;  // The next node, or the way's kForward or kBackward.
  UnixMs expires;
  std::uint32_t metres_per_hour;  // 0 closes.
  Kind kind;

  auto road() const { return std::tuple(kind, first, second); }
};

// In the order of their roads, with one at most for each.
using SpeedRows = std::vector<SpeedRow>;

// Appends one row for each direction that the `position`-th speed of an update names. Throws if it is no speed.
void append_rows(const LiveSpeed& speed, std::size_t position, std::vector<SpeedRow>& rows);

LiveSpeed to_live_speed(const SpeedRow& row);

// Keeps the last row for each road.
SpeedRows latest_rows(std::vector<SpeedRow> rows);

// `newer` overrules `older`.
SpeedRows merged_rows(const SpeedRows& older, std::span<const SpeedRow> newer);

SpeedRows without_expired(SpeedRows rows, UnixMs now);

}  // namespace waymark
