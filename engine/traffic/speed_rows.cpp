#include "engine/traffic/speed_rows.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "waymark/error.h"

namespace waymark {
namespace {

// Slower still, a long road's weight would overflow.
constexpr double kSlowestKmh = 0.1;
constexpr double kFastestKmh = 1e6;

}  // namespace

void append_rows(const LiveSpeed& speed, std::size_t position, std::vector<SpeedRow>& rows) {
  const double kmh = speed.speed_kmh.value_or(0);
  if (!std::isfinite(kmh) || kmh < 0)
    throw Error(ErrorCode::kInvalidValue,
                fmt::format("Live speed {} is {} km/h, but must be 0 or more.", position, kmh));
  const auto rate =
      static_cast<std::uint32_t>(kmh == 0 ? 0 : std::lround(1000 * std::clamp(kmh, kSlowestKmh, kFastestKmh)));
  UnixMs expires = speed.expires ? to_unix_ms(*speed.expires) : SpeedRow::kNever;
  if (!speed.speed_kmh) expires = SpeedRow::kTakenBack;

  if (const auto* pair = std::get_if<NodePair>(&speed.road))
    return rows.push_back({pair->from, pair->to, expires, rate, SpeedRow::Kind::kNodePair});
  const Way& way = std::get<Way>(speed.road);
  if (way.direction != Way::Direction::kBackward)
    rows.push_back({way.id, SpeedRow::kForward, expires, rate, SpeedRow::Kind::kWay});
  if (way.direction != Way::Direction::kForward)
    rows.push_back({way.id, SpeedRow::kBackward, expires, rate, SpeedRow::Kind::kWay});
}

LiveSpeed to_live_speed(const SpeedRow& row) {
  LiveSpeed speed = {NodePair{row.first, row.second}, row.metres_per_hour / 1000.0};
  if (row.kind == SpeedRow::Kind::kWay)
    speed.road =
        Way{row.first, row.second == SpeedRow::kForward ? Way::Direction::kForward : Way::Direction::kBackward};
  if (row.expires != SpeedRow::kNever) speed.expires = from_unix_ms(row.expires);
  return speed;
}

SpeedRows latest_rows(std::vector<SpeedRow> rows) {
  std::ranges::reverse(rows);
  std::ranges::stable_sort(rows, {}, &SpeedRow::road);
  rows.erase(std::ranges::unique(rows, {}, &SpeedRow::road).begin(), rows.end());
  return rows;
}

SpeedRows merged_rows(const SpeedRows& older, std::span<const SpeedRow> newer) {
  SpeedRows rows;
  rows.reserve(older.size() + newer.size());
  std::ranges::set_union(newer, older, std::back_inserter(rows), {}, &SpeedRow::road, &SpeedRow::road);
  return rows;
}

SpeedRows without_expired(SpeedRows rows, UnixMs now) {
  std::erase_if(rows, [&](const SpeedRow& row) { return row.expires <= now; });
  return rows;
}

}  // namespace waymark
