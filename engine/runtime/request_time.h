#pragma once

#include <memory>
#include <optional>

#include "engine/clock/calendar.h"
#include "waymark/compare.h"
#include "waymark/isochrone.h"
#include "waymark/route.h"
#include "waymark/table.h"
#include "waymark/trip.h"

namespace waymark {

class GraphProvider;
class TimedGraphs;
struct ResolvedVehicle;

// A request's timing, and what its service makes of one.
struct TimeWish {
  Timing timing;
  std::optional<Coordinate> start{};  // The zone there is that of a local time.
  std::optional<Coordinate> end{};    // The same for `arrive_by`, if the service takes that.
  Clock usual_clock = Clock::kRunning;
  bool begins_frozen = false;  // Even while its clock runs, it needs the roads as they are at the start.
  bool can_run = true;
};

TimeWish wish_of(const RouteRequest& request);
TimeWish wish_of(const TableRequest& request);
TimeWish wish_of(const TripRequest& request);
TimeWish wish_of(const IsochroneRequest& request);
TimeWish wish_of(const NearestRequest& request);
TimeWish wish_of(const CompareRequest& request);

// The time of a request that has one.
struct RequestTime {
  Instant instant;
  bool is_arrival;
  bool runs;  // False too if nothing on the roads depends on the time.
  bool begins_frozen;
  std::shared_ptr<const TimedGraphs> graphs;
  std::uint64_t traffic_version;
};

// None if neither the request nor its preset has a time. Throws if they ask what cannot be.
std::optional<RequestTime> resolve_time(const TimeWish& wish, const Timing& of_preset, const ResolvedVehicle& vehicle,
                                        GraphProvider& graphs, Instant now);

}  // namespace waymark
