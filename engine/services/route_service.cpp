#include "engine/services/route_service.h"

#include <fmt/format.h>

#include <algorithm>

#include "engine/base/request_limits.h"
#include "engine/services/alternatives.h"
#include "engine/services/drive.h"
#include "engine/services/running_route.h"
#include "engine/services/waypoints.h"
#include "waymark/error.h"

namespace waymark {

PendingRoute::PendingRoute(const Context& context, const RouteRequest& request)
    : context_(context),
      request_(request),
      detail_(Detail::of(context, request)),
      pathfinder_(*context.graph, request.algorithm.value_or(Algorithm::kCh), context.meter()),
      wants_alternatives_(request.alternatives > 0 && request.points.size() == 2) {
  require_two_points(request.points);
  check_waypoints(request.waypoints, request.points.size());
  if (request.alternatives > kMostAlternatives) {
    throw Error(ErrorCode::kTooBig,
                fmt::format("Requested number of alternatives is higher than current maximum ({})", kMostAlternatives));
  }
  if (request.alternatives > 0 && request.epsilon > 1)
    throw Error(ErrorCode::kInvalidOptions,
                "Alternatives are measured against the best route, so they take no epsilon.");
  for (std::size_t i = 0; i < request.points.size() && !request.waypoints.empty(); ++i) {
    if (request.points[i].service_s > 0 && !std::ranges::binary_search(request.waypoints, i))
      throw Error(ErrorCode::kInvalidOptions,
                  fmt::format("Coordinate {} has a service time, so it must be among the waypoints.", i));
  }
  if (context.clock_runs()) {
    pathfinder_.set_epsilon(request.epsilon);
    pathfinder_.retire();
    waits_to_run_ = true;
    return;
  }
  stops_ = snap_all(context, request.points, request.snapping);
  plan(request.epsilon);
}

void PendingRoute::plan(double epsilon) {
  pathfinder_.set_epsilon(epsilon);
  is_hurried_ = epsilon > 1;
  itinerary_.emplace(context_.graph->weighting(), stops_,
                     ItineraryOptions{.continue_straight = continues_straight(context_, request_.continue_straight),
                                      .waypoints = request_.waypoints,
                                      .with_turns = detail_.steps || wants_alternatives_ || is_hurried_,
                                      .legs = rules_of_legs(contexts_, stops_, request_.waypoints)});
}

bool PendingRoute::advance(std::uint64_t vertices) {
  if (waits_to_run_) {
    if (vertices == 0) return false;
    finish(find_running_route(context_, request_, running_stats_));
    waits_to_run_ = false;
  }
  const std::uint64_t before = pathfinder_.stats().settled;
  while (itinerary_) {
    if (!itinerary_->needs_path()) {
      conclude(std::move(*itinerary_).leg_paths());
      continue;
    }
    const std::uint64_t spent = std::min(pathfinder_.stats().settled - before, vertices);
    if (!std::exchange(is_searching_, true)) {
      pathfinder_.set_graph(*contexts_.after(itinerary_->last_stop(), stops_, request_.waypoints).graph);
      pathfinder_.start(itinerary_->sources(), itinerary_->targets());
    }
    const std::optional<Weight> weight = pathfinder_.advance(vertices - spent);
    if (!weight) return false;
    is_searching_ = false;
    const bool with_arcs = needs_arcs(context_, detail_) || wants_alternatives_ || is_hurried_;
    itinerary_->take(*weight < kInfinity ? std::optional(pathfinder_.path(with_arcs)) : std::nullopt);
  }
  pathfinder_.retire();
  return true;
}

// The paths must have their turns.
bool PendingRoute::pays_penalty(std::span<const LegPath> leg_paths) {
  for (std::size_t i = 0; i < leg_paths.size(); ++i) {
    const Preferences& preferences = contexts_.after(i, stops_, request_.waypoints).graph->weighting().preferences();
    const auto pays = [&](const Traversal& traversal) {
      return traversal.turn.weight >= kEntryPenalty.weight || preferences.has_entrance_on(traversal.arc);
    };
    if (std::ranges::any_of(leg_paths[i].traversals, pays)) return true;
  }
  return false;
}

void PendingRoute::conclude(std::optional<std::vector<LegPath>> leg_paths) {
  itinerary_.reset();
  if (!leg_paths) return;
  // Only its weight keeps a route off private roads, and a bound on weight is too weak for that.
  if (is_hurried_ && pays_penalty(*leg_paths)) return plan(1);

  std::vector<LegPath> others;
  if (wants_alternatives_) {
    others = find_alternatives(*contexts_.after(0, stops_).graph, stops_[0], stops_[1], leg_paths->front(),
                               request_.alternatives);
  }
  const std::vector<LegRules> rules = rules_of_legs(contexts_, stops_, request_.waypoints);
  Route route =
      route_of(context_, {stops_, std::move(*leg_paths), rules}, request_.points, request_.waypoints, detail_);
  for (LegPath& other : others)
    route.alternatives.push_back(route_of(context_, {stops_, {std::move(other)}, rules}, request_.points, {}, detail_));
  finish(std::move(route));
}

void PendingRoute::finish(std::optional<Route> route) {
  route_ = std::move(route);
  if (!route_) return;
  route_->stats = stats();
  route_->epsilon = request_.epsilon;
}

std::optional<Route> find_route(const Context& context, const RouteRequest& request) {
  PendingRoute pending(context, request);
  pending.advance(UINT64_MAX);
  return std::move(pending.route());
}

}  // namespace waymark
