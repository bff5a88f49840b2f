#include "engine/events/event_check.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "engine/base/geo.h"
#include "engine/base/polygons.h"
#include "engine/base/request_limits.h"
#include "engine/base/utf8.h"
#include "engine/weighting/measures.h"

namespace waymark {
namespace {

constexpr std::size_t kLongestId = 200;
constexpr std::size_t kLongestNote = 4000;
constexpr std::size_t kMostIdsInPlace = 10'000;
constexpr std::size_t kMostBoundCorners = 1'000'000;
constexpr double kLongestLineKm = 500;
constexpr double kLeastEventKmh = 0.1;
constexpr double kMostEventKmh = 300;

void require(bool holds, const std::string& otherwise, ErrorCode code = ErrorCode::kInvalidValue) {
  if (!holds) throw Error(code, otherwise);
}

void check_lines(const MultiLine& lines, std::size_t most_corners, double most_km) {
  std::size_t corners = 0;
  double metres = 0;
  for (const std::vector<Coordinate>& line : lines) {
    require(!line.empty(), "a line has no corners");
    corners += line.size();
    for (std::size_t i = 0; i < line.size(); ++i) {
      if (!is_on_earth(line[i]))
        throw Error(ErrorCode::kInvalidValue,
                    fmt::format("the corner {},{} is no longitude,latitude in WGS 84", line[i].lon, line[i].lat));
      if (i > 0) metres += great_circle_m(line[i - 1], line[i]);
    }
  }
  if (corners > most_corners || metres > 1000 * most_km)
    throw Error(ErrorCode::kTooBig,
                fmt::format("its lines may have {} corners and {} km in all", most_corners, most_km));
}

void check_place(const Event& event) {
  const std::array are_given = {!event.ways.empty(), !event.nodes.empty(), !event.line.empty(), !event.area.empty()};
  require(std::ranges::count(are_given, true) == 1, "it needs one place: ways, nodes, a line or an area");
  require(event.ways.size() + event.nodes.size() <= kMostIdsInPlace,
          fmt::format("it may name {} ways or nodes", kMostIdsInPlace), ErrorCode::kTooBig);
  check_lines(event.line, kMostCorners, kLongestLineKm);
  check_lines(event.binding.roads, kMostBoundCorners, 10 * kLongestLineKm);
  check_polygons(event.area, "of the event");
  const bool has_point =
      event.nodes.size() == 1 || std::ranges::any_of(event.line, [](const auto& line) { return line.size() == 1; });
  require(event.both_directions || (event.area.empty() && !has_point), "an area or a single point has no direction");
  require(!event.speed_kmh || !has_point, "a speed needs a stretch of road, not a single point");
}

void check_effect(const Event& event) {
  require(event.closed || event.speed_kmh || has_limits(event), "it needs an effect: closed, a speed, or limits");
  const double kmh = event.speed_kmh.value_or(0);
  require(kmh == 0 || (kmh >= kLeastEventKmh && kmh <= kMostEventKmh),
          fmt::format("its speed must be from {} to {} km/h, not {}", kLeastEventKmh, kMostEventKmh, kmh));
  for (std::size_t i = 0; i < kMeasures.size(); ++i) {
    const Measure& measure = kMeasures.at(i);
    if (const std::optional<double> limit = event.limits.*kLimitFields.at(i);
        limit && (std::isnan(*limit) || *limit <= 0 || *limit > measure.largest)) {
      throw Error(ErrorCode::kInvalidValue, fmt::format("its limit on {} must be above 0 and at most {} {}, not {}",
                                                        measure.name, measure.largest, measure.unit, *limit));
    }
  }
}

}  // namespace

bool has_limits(const Event& event) {
  return std::ranges::any_of(kLimitFields, [&](auto field) { return (event.limits.*field).has_value(); });
}

void check_event(const Event& event) {
  constexpr std::chrono::sys_days kEnd = std::chrono::year(2201) / 1 / 1;
  require(!event.id.empty() && event.id.size() <= kLongestId && printable(event.id) == event.id,
          fmt::format("it needs an id of up to {} bytes, without control characters", kLongestId));
  require(event.note.size() <= kLongestNote, fmt::format("its note may have {} bytes", kLongestNote),
          ErrorCode::kTooBig);
  check_place(event);
  check_effect(event);
  for (const auto& time : {event.starts, event.ends})
    require(!time || (time->time_since_epoch().count() >= 0 && *time < kEnd),
            "its times must lie between 1970 and 2200");
  require(!event.starts || !event.ends || *event.starts < *event.ends, "it must end after it starts");
}

void check_event_count(std::size_t count) {
  if (count > kMostEvents)
    throw Error(ErrorCode::kTooBig, fmt::format("There may be {} events. Remove those that have ended.", kMostEvents));
}

Error about_event(std::string_view id, const Error& error) {
  return {error.code(), fmt::format("event {}: {}", quote(id), error.what())};
}

}  // namespace waymark
