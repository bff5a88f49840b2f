#pragma once

#include <map>

#include "engine/routing/running_pathfinder.h"
#include "engine/runtime/context.h"
#include "engine/services/drive.h"
#include "engine/services/itinerary.h"

namespace waymark {

// A point, and its place if that is the same at all times.
struct TimedPoint {
  const Point* point;
  std::size_t position;      // In the request.
  Snap nearest;              // On the roads that are ever open.
  std::optional<Snap> safe;  // On those that always are.

  bool is_fixed() const { return safe && safe->is_like(nearest); }
};

// Plans drives while the clock runs. A stop is put on a road that is open from when the vehicle gets there until it
// leaves. For one thread. The context must outlive it.
class RunningPlanner {
 public:
  RunningPlanner(const Context& context, Algorithm algorithm, Snapping snapping);

  // Without a pass.
  RunningPathfinder& pathfinder() { return pathfinder_for(context_); }

  // The arguments are those of TripContexts::after.
  RunningPathfinder& pathfinder_after(std::size_t i, std::span<const Snap> stops,
                                      std::span<const std::size_t> waypoints = {}) {
    return pathfinder_for(contexts_.after(i, stops, waypoints));
  }

  SearchStats stats() const;

  // Throws kNoSegment for those that never have a road.
  std::vector<TimedPoint> locate(std::span<const Point> points) const;

  // At the request's time. Throws kNoSegment for a point that has no road then.
  std::optional<Drive> plan(std::span<const TimedPoint> points, const ItineraryOptions& options);

  // Where a vehicle that comes at `time` stays. None if no road is open near enough.
  std::optional<Snap> place_of(const TimedPoint& point, Ticks time, Ticks stay = 0) const;

  // The cost of a route between just these two. It is kUnreachable if there is none.
  Cost cost_between(const Snap& from, const TimedPoint& to, Ticks departure);

 private:
  struct Visit {
    Snap place;
    Cost cost;  // Of the drive there.
  };

  RunningPathfinder& pathfinder_for(const Context& context);
  std::optional<Drive> leaving_at(Instant departure, std::span<const TimedPoint> points, ItineraryOptions options);
  std::optional<Drive> arriving_by(Instant arrival, std::span<const TimedPoint> points,
                                   const ItineraryOptions& options);
  bool passes_through(const Drive& drive) const;
  std::vector<Snap> places_for(std::span<const TimedPoint> points, Ticks departure);
  std::optional<Visit> visit(const Snap& from, Ticks departure, const TimedPoint& to, Ticks stay,
                             const TimedPoint* next);
  Cost drive_between(const Snap& from, const Snap& to, Ticks departure);
  std::vector<LegRules> rules_of(std::span<const Snap> stops, std::span<const std::size_t> waypoints);
  std::optional<std::vector<LegPath>> leg_paths(std::span<const Snap> stops, ItineraryOptions options);

  const Context& context_;
  const RequestTime& time_;
  Snapping snapping_;
  Algorithm algorithm_;
  TripContexts contexts_{context_};
  std::map<const Context*, RunningPathfinder> pathfinders_;
  const RoutingGraph& bound_;  // Without a pass.
};

}  // namespace waymark
