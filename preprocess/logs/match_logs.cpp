#include <algorithm>

#include "engine/services/match_service.h"
#include "engine/timed/timed_map.h"
#include "preprocess/logs/log_walk.h"

namespace waymark {
namespace {

constexpr double kShortestStandS = 60;

std::optional<Match> match_of(const RawTrip& raw) {
  try {
    return find_match(raw.context, raw.request);
  } catch (const Error& error) {
    if (error.code() != ErrorCode::kNoSegment) throw;
    return std::nullopt;
  }
}

LoggedTrip described(const RawTrip& raw, double accuracy_m) {
  const RoutingGraph& graph = *raw.context.graph;
  const auto time_of = [&](const LoggedFix& fix) {
    if (graph.profile().timed_map().zones.zones.empty()) return raw.time_of(fix);
    const std::vector<Snap> nearest = graph.nearest(fix.place.degrees(), Snapping::kAny, 1);
    return raw.time_of(fix, nearest.empty() ? SegmentId{} : nearest.front().segment);
  };
  LoggedTrip trip = {std::string(raw.vehicle), time_of(raw.fixes.front()), time_of(raw.fixes.back()), raw.fixes.size()};
  trip.moving_s = raw.fixes.back().seconds() - raw.fixes.front().seconds();
  for (const Halt halt : find_halts(raw.fixes, accuracy_m)) {
    const double seconds = seconds_of(halt, raw.fixes);
    if (seconds < kShortestStandS) continue;
    trip.stands.push_back(
        {raw.fixes[(halt.first + halt.last) / 2].place.degrees(), time_of(raw.fixes[halt.first]), seconds});
    trip.moving_s -= seconds;
  }

  std::optional<Match> match = match_of(raw);
  if (!match) return trip;
  trip.matched_fixes =
      static_cast<std::size_t>(std::ranges::count_if(match->tracepoints, &std::optional<Tracepoint>::has_value));
  trip.confidence = std::ranges::min_element(match->matchings, {}, &Matching::confidence)->confidence;
  for (auto& [route, confidence, contradictions] : match->matchings) {
    trip.distance_m += route.distance_m;
    std::vector<Coordinate>& line = trip.lines.emplace_back(std::move(route.geometry));
    const auto end = std::unique(line.begin(), line.end());
    line.resize(std::max<std::size_t>(2, static_cast<std::size_t>(end - line.begin())));
    trip.contradictions.insert(trip.contradictions.end(), contradictions.begin(), contradictions.end());
  }
  return trip;
}

}  // namespace

LogReport match_logs(const Router& router, const LogOptions& options,
                     const std::function<void(const LoggedTrip&)>& on_trip) {
  return walk_logs(router, options, [&](const RawTrip& raw) {
    LoggedTrip trip = described(raw, options.accuracy_m);
    TripOutcome outcome = {!trip.lines.empty(), trip.contradictions};
    outcome.deliver = [&on_trip, trip = std::move(trip)] { on_trip(trip); };
    return outcome;
  });
}

}  // namespace waymark
