#include "engine/services/replan_service.h"

#include <array>

#include "engine/services/drive.h"
#include "engine/services/waypoints.h"

namespace waymark {
namespace {

std::vector<Start> starts_at(const Context& context, const Tracker::Fix& fix) {
  const Weighting& weighting = context.graph->weighting();
  const bool drives_on =
      continues_straight(context, context.preset != nullptr ? context.preset->continue_straight : std::nullopt);
  std::vector<Start> starts = {{depart(weighting, fix.at, fix.head), 0}};
  // Turning round on the spot is worse than any usual detour, and better than cutting through a private road.
  if (weighting.admits(opposite(fix.at.arc)))
    starts.push_back({turn_round(weighting, fix.at), drives_on ? weighting.entry_penalty().weight / 2 : 0});
  return starts;
}

}  // namespace

Follower::Follower(Context context, DestinationRequest request)
    : request_(std::move(request)),
      context_(std::move(context)),
      end_(snap_one(context_, request_.destination, request_.snapping)) {}

void Follower::catch_up(Context context) {
  const RoutingGraph& graph = *context.graph;
  if (context.graph != context_.graph) {
    const Snap end = snap_one(context, request_.destination, request_.snapping);
    if (context.dataset != context_.dataset) search_.reset();
    if (search_) search_->change_roads(graph.weighting(), graph.landmarks());
    end_ = end;
  }
  std::swap(context_, context);  // Unlike assigning, this lets the old graph end before its dataset.
  if (!search_) search_.emplace(graph.profile().inbound(), graph.weighting(), graph.landmarks());
}

std::optional<Route> Follower::route_from(const Context& context, const Point& vehicle) {
  check_point(vehicle, 0);
  if (context.dataset != context_.dataset) forget_route();  // Ids mean something else in another dataset.
  const ProfileData& profile = context.graph->profile();
  std::optional<Tracker::Fix> fix = tracker_.locate(profile.network(), profile.shapes(), vehicle);
  const Snap start = fix ? fix->snap : snap_vehicle(context, vehicle, request_.snapping);
  const Pass start_pass = fix ? start_pass_ : context.pass_at(start.location);
  const Pass end_pass =
      context.passes ? context.pass_at(snap_one(context, request_.destination, request_.snapping).location) : Pass();
  catch_up(context.with(joined(start_pass, end_pass)));
  const RoutingGraph& graph = *context_.graph;
  const std::array stops = {start, end_};
  const std::vector<Start> starts = fix ? starts_at(context_, *fix) : std::vector<Start>();

  SearchStats stats = {.algorithm = Algorithm::kAstar};
  Meter meter = context_.meter();
  auto leg_paths = plan_itinerary(
      graph.weighting(), stops, {.with_turns = request_.steps, .starts = starts},
      [&](const Itinerary& asked) { return search_->search(asked.sources(), asked.targets(), meter, stats); });
  if (!leg_paths) return std::nullopt;
  meter.add_segments(leg_paths->front().traversals.size());
  tracker_.follow(leg_paths->front(), std::move(fix));
  start_pass_ = start_pass;
  Route route = assemble_route(graph, stops, std::move(*leg_paths), {}, Detail::of(context_, request_));
  route.stats = context_.stamped(stats);
  return route;
}

}  // namespace waymark
