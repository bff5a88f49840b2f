#include "engine/services/replan_service.h"

#include <array>

#include "engine/services/itinerary.h"
#include "engine/services/route_assembly.h"
#include "engine/services/waypoints.h"

namespace waymark {
namespace {

// Turning round on the spot is worse than any usual detour, and better than cutting through a private road.
constexpr Weight kTurningRound = kEntryPenalty.weight / 2;

std::vector<Start> starts_at(const View& view, const Tracker::Fix& fix) {
  const Roads& roads = view.roads();
  std::vector<Start> starts = {{depart(roads, fix.at, fix.head), 0}};
  if (roads.admits(opposite(fix.at.arc)))
    starts.push_back({turn_round(roads, fix.at), view.profile().settings().continue_straight ? kTurningRound : 0});
  return starts;
}

}  // namespace

Follower::Follower(Context context, DestinationRequest request)
    : request_(std::move(request)),
      context_(std::move(context)),
      end_(snap_one(context_, request_.destination, request_.snapping)) {}

void Follower::catch_up(Context context) {
  const View& view = *context.view;
  if (context.view != context_.view) {
    const Snap end = snap_one(context, request_.destination, request_.snapping);
    if (context.fleet != context_.fleet) {  // Ids mean something else in another dataset.
      search_.reset();
      forget_route();
    }
    if (search_) search_->change_roads(view.roads(), view.landmarks());
    end_ = end;
  }
  std::swap(context_, context);  // Unlike assigning, this lets the old view end before its fleet.
  if (!search_) search_.emplace(view.profile().inbound(), view.roads(), view.landmarks());
}

std::optional<Route> Follower::route_from(Context context, const Point& vehicle) {
  check_point(vehicle, 0);
  catch_up(std::move(context));
  const View& view = *context_.view;
  std::optional<Tracker::Fix> fix = tracker_.locate(view.profile().network(), view.profile().shapes(), vehicle);
  const std::array stops = {fix ? fix->snap : snap_one(context_, vehicle, request_.snapping), end_};
  const std::vector<Start> starts = fix ? starts_at(view, *fix) : std::vector<Start>();

  SearchStats stats = {.algorithm = Algorithm::kAstar};
  Meter meter = context_.meter();
  auto drives =
      plan_itinerary(view.roads(), stops, {.with_turns = request_.steps, .starts = starts},
                     [&](Seeds sources, Seeds targets) { return search_->search(sources, targets, meter, stats); });
  if (!drives) return std::nullopt;
  meter.add_segments(drives->front().travels.size());
  tracker_.follow(drives->front(), std::move(fix));
  Route route = assemble_route(view, stops, std::move(*drives), {}, Detail::of(request_));
  route.stats = context_.stamped(stats);
  return route;
}

}  // namespace waymark
