#include "waymark/router.h"

#include "engine/services/compare_service.h"
#include "engine/services/handles.h"
#include "engine/services/isochrone_service.h"
#include "engine/services/match_service.h"
#include "engine/services/route_service.h"
#include "engine/services/router_impl.h"
#include "engine/services/table_service.h"
#include "engine/services/tile_service.h"
#include "engine/services/trip_service.h"
#include "engine/services/waypoints.h"

namespace waymark {

Router::Router(const std::filesystem::path& dataset, const RouterOptions& options)
    : impl_(std::make_shared<Impl>(Impl{std::make_shared<ReloadableDataset>(dataset, options)})) {}

DatasetInfo Router::info() const { return impl_->current()->info(); }

void Router::reload() const { impl_->dataset->reload(); }

std::optional<Route> Router::route(const RouteRequest& request, const Budget& budget) const {
  return impl_->answer(request, budget, find_route);
}

RouteSearch Router::start_route(const RouteRequest& request) const {
  return RouteSearch(impl_->open<RouteSearch::Impl>(request));
}

Replanner Router::replanner(const DestinationRequest& request) const {
  return Replanner(impl_->answer(request, {}, [&](const Context& context, const DestinationRequest& whole) {
    return std::make_unique<Replanner::Impl>(impl_->dataset, context, whole);
  }));
}

FlowField Router::flow_field(const DestinationRequest& request) const {
  return FlowField(impl_->open<FlowField::Impl>(request));
}

Table Router::table(const TableRequest& request, const Budget& budget) const {
  return impl_->open<PreparedTable>(request, budget)->whole(request.measures);
}

TableRows Router::table_rows(const TableRequest& request, const Budget& budget) const {
  return TableRows(impl_->open<TableRows::Impl>(request, budget));
}

CostOracle Router::cost_oracle(const CostOracleRequest& request, const Budget& budget) const {
  return CostOracle(impl_->open<CostOracle::Impl>(request, budget));
}

std::vector<NearestRoad> Router::nearest(const NearestRequest& request) const {
  return impl_->answer(request, {}, find_nearest);
}

std::optional<Match> Router::match(const MatchRequest& request, const Budget& budget) const {
  return find_match(impl_->context_of(request, budget), request);
}

std::optional<Trip> Router::trip(const TripRequest& request, const Budget& budget) const {
  return impl_->answer(request, budget, find_trip);
}

Isochrone Router::isochrone(const IsochroneRequest& request, const Budget& budget) const {
  return impl_->answer(request, budget, find_isochrone);
}

std::vector<TileRoad> Router::tile(const TileRequest& request) const {
  const Context context = impl_->context_of(request);
  return draw_tile(*context.graph, *context.dataset->feed(request.profile)->stretches, request);
}

Comparison Router::compare(const CompareRequest& request) const {
  return compare_algorithms(impl_->context_of(request), request);
}

void Router::prepare(std::string_view profile, const Vehicle& vehicle) const {
  impl_->current()->prepare(profile, vehicle);
}

TrafficReport Router::update_traffic(const TrafficUpdate& update) const { return impl_->dataset->update(update); }

TrafficInfo Router::traffic(std::string_view profile) const { return impl_->current()->traffic(profile); }

std::vector<LiveSpeed> Router::live_speeds(std::string_view profile) const {
  const SharedFeed feed = impl_->current()->feed(profile);
  std::vector<LiveSpeed> speeds(feed->rows.size());
  std::ranges::transform(feed->rows.all(), speeds.begin(), to_live_speed);
  return speeds;
}

EventReport Router::update_events(const EventUpdate& update) const { return impl_->dataset->update(update); }

std::vector<EventStatus> Router::events() const {
  const std::shared_ptr<const EventSet> set = impl_->current()->events();
  std::vector<EventStatus> events(set->entries().size());
  std::ranges::transform(set->entries(), events.begin(), &EventSet::Entry::status);
  return events;
}

std::optional<EventStatus> Router::event(std::string_view id) const {
  const std::shared_ptr<const EventSet> set = impl_->current()->events();
  const EventSet::Entry* const entry = set->find(id);
  return entry != nullptr ? std::optional(entry->status()) : std::nullopt;
}

}  // namespace waymark
