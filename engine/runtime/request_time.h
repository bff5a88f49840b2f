#pragma once

#include <memory>
#include <optional>

#include "engine/clock/calendar.h"
#include "waymark/compare.h"
#include "waymark/cost_oracle.h"
#include "waymark/isochrone.h"
#include "waymark/match.h"
#include "waymark/route.h"
#include "waymark/table.h"
#include "waymark/trip.h"

namespace waymark {

class GraphProvider;
class TimedGraphs;
enum class Reading : char;
struct Period;
struct ResolvedVehicle;

// A request's timing, and what its service makes of one.
struct TimeWish {
  Timing timing;
  std::optional<Coordinate> start{};  // The zone there is that of a local time.
  std::optional<Coordinate> end{};    // The same for `arrive_by`, if the service takes that.
  Clock usual_clock = Clock::kRunning;
  bool begins_frozen = false;  // Even while its clock runs, it needs the roads as they are at the start.
  bool can_run = true;
  bool takes_time = true;             // If not, it ignores its preset's.
  std::optional<double> trace_end{};  // The last timestamp of a trace that has dates.
};

TimeWish wish_of(const RouteRequest& request);
TimeWish wish_of(const TableRequest& request);
TimeWish wish_of(const CostOracleRequest& request);
TimeWish wish_of(const TripRequest& request);
TimeWish wish_of(const IsochroneRequest& request);
TimeWish wish_of(const NearestRequest& request);
TimeWish wish_of(const CompareRequest& request);
TimeWish wish_of(const MatchRequest& request);

template <class Request>
TimeWish wish_of(const Request& /*request*/) {
  return {.takes_time = false};
}

// The time of a request that has one.
struct RequestTime {
  Instant instant;
  bool is_arrival;
  bool runs;  // False too if nothing on the roads depends on the time.
  std::shared_ptr<const TimedGraphs> graphs;
};

// How the time bears on a request's graph.
struct TimePlan {
  std::optional<RequestTime> time{};
  std::shared_ptr<const TimedGraphs> graphs{};  // Null if it does not at all.
  std::optional<Reading> reading{};             // None: the ordinary graph serves.
  Instant instant{};
  std::uint64_t traffic_version = 0;

  Period period() const;
};

// Throws if the request and its preset ask what cannot be.
TimePlan plan_time(const TimeWish& wish, const Timing& of_preset, const ResolvedVehicle& vehicle, GraphProvider& graphs,
                   Instant now);

}  // namespace waymark
