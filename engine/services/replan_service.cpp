#include "engine/services/replan_service.h"

#include <array>

#include "engine/services/itinerary.h"
#include "engine/services/route_assembly.h"
#include "engine/services/waypoints.h"

namespace waymark {
namespace {

// A vehicle that seems to have gone back by no more than this is put down to GPS.
constexpr std::int32_t kLongestSlip = 200;  // Decimetres.

// How far along `arc` the vehicle is, if it is on it and may face that way.
std::optional<std::int32_t> offset_on(const Network& network, ArcId arc, const Snap& vehicle) {
  if (!vehicle.admits(arc)) return std::nullopt;
  if (const JunctionId junction = junction_under(network, vehicle); junction != kNone<JunctionId>) {
    if (junction == network.arcs[arc].to) return network.length(arc);
    return junction == network.from(arc) ? std::optional(0) : std::nullopt;
  }
  if (vehicle.segment != segment_of(arc)) return std::nullopt;
  return is_forward(arc) ? vehicle.offset : network.length(arc) - vehicle.offset;
}

}  // namespace

Follower::Follower(Context context, DestinationRequest request)
    : request_(std::move(request)), context_(std::move(context)) {
  snap_all(context_, {&request_.destination, 1}, request_.snapping);
}

std::optional<Route> Follower::route_from(Context context, const Point& vehicle) {
  const View& view = *context.view;
  if (context.fleet != context_.fleet) {  // Ids mean something else in another dataset.
    search_.reset();
    last_drive_ = {};
  }
  if (!search_) {
    search_.emplace(view.profile().inbound(), view.roads(), view.straight_line());
  } else if (context.view != context_.view) {
    search_->change_roads(view.roads(), view.straight_line());
  }
  std::swap(context_, context);  // Unlike assigning, this lets the old view end before its fleet.

  const std::vector<Snap> stops = snap_all(context_, std::array{vehicle, request_.destination}, request_.snapping);
  const ItineraryOptions options = {.with_turns = request_.steps, .under_way = find_on_last_drive(stops.front())};
  SearchStats stats = {.algorithm = Algorithm::kAstar};
  Meter meter = context_.meter();
  auto drives = plan_itinerary(view.roads(), stops, options, [&](Seeds sources, Seeds targets) {
    return search_->search(sources, targets, meter, stats);
  });
  if (!drives) return std::nullopt;
  meter.add_segments(drives->front().travels.size());
  last_drive_ = drives->front();
  is_under_way_ = options.under_way.has_value();
  Route route = assemble_route(view, stops, std::move(*drives), {}, Detail::of(request_));
  route.stats = context_.stamped(stats);
  return route;
}

// The vertex that it heads for there carries all that restrictions need to know of the way so far.
std::optional<Departure> Follower::find_on_last_drive(const Snap& vehicle) const {
  const Roads& roads = context_.view->roads();
  const Network& network = roads.network();
  VertexId head = last_drive_.head;
  for (const Travel& travel : last_drive_.travels) {
    const bool is_first = &travel == last_drive_.travels.data();
    if (!is_first) head = std::ranges::find(network.moves[head], travel.arc, &Move::arc)->head;
    const std::optional<std::int32_t> offset = offset_on(network, travel.arc, vehicle);
    if (!offset) continue;
    if (is_first && *offset <= travel.from) {
      const bool has_slipped = *offset > 0 && travel.from - *offset <= kLongestSlip;
      if (!has_slipped && *offset != travel.from) continue;
      if (!is_under_way_) return std::nullopt;  // One that has not set off yet may go either way.
    }
    return depart(roads, {travel.arc, *offset}, head);
  }
  return std::nullopt;
}

}  // namespace waymark
