#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "engine/routing/pathfinder.h"
#include "engine/runtime/passes.h"
#include "engine/services/itinerary.h"
#include "engine/services/route_assembly.h"

namespace waymark {

// A route request on its way to an answer, which may take several calls. Both arguments must outlive it.
class PendingRoute {
 public:
  // Checks the request, and snaps its points.
  PendingRoute(const Context& context, const RouteRequest& request);

  // As RouteSearch's.
  bool advance(std::uint64_t vertices);

  // Once `advance` has returned true.
  std::optional<Route>& route() { return route_; }

  SearchStats stats() const { return context_.stamped(context_.clock_runs() ? running_stats_ : pathfinder_.stats()); }

 private:
  void plan(double epsilon);
  bool pays_penalty(std::span<const LegPath> leg_paths);
  void finish(std::optional<Route> route);
  void conclude(std::optional<std::vector<LegPath>> leg_paths);

  const Context& context_;
  const RouteRequest& request_;
  TripContexts contexts_{context_};
  Detail detail_;
  Pathfinder pathfinder_;
  std::vector<Snap> stops_;
  bool wants_alternatives_;
  bool is_hurried_ = false;
  bool is_searching_ = false;
  std::optional<Itinerary> itinerary_;  // None once it is over.
  bool waits_to_run_ = false;           // A running clock cannot pause.
  SearchStats running_stats_ = pathfinder_.stats();
  std::optional<Route> route_;
};

std::optional<Route> find_route(const Context& context, const RouteRequest& request);

}  // namespace waymark
