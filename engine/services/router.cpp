#include "waymark/router.h"

#include "engine/runtime/fleet.h"
#include "engine/services/compare_service.h"
#include "engine/services/isochrone_service.h"
#include "engine/services/match_service.h"
#include "engine/services/route_service.h"
#include "engine/services/table_service.h"
#include "engine/services/tile_service.h"
#include "engine/services/trip_service.h"
#include "engine/services/waypoints.h"

namespace waymark {

struct Router::Impl : Fleet {
  using Fleet::Fleet;

  template <class Request>
  Context context_of(const Request& request) {
    return context(request.profile, request.vehicle);
  }
};

struct TableRows::Impl {
  std::shared_ptr<Fleet> fleet;  // Keeps the data alive.
  PreparedTable table;

  Impl(std::shared_ptr<Fleet> owner, Context context, const TableRequest& request)
      : fleet(std::move(owner)), table(std::move(context), request) {}
};

Router::Router(const std::filesystem::path& dataset, const RouterOptions& options)
    : impl_(std::make_shared<Impl>(dataset, options)) {}

const DatasetInfo& Router::info() const { return impl_->info(); }

std::optional<Route> Router::route(const RouteRequest& request) const {
  return find_route(impl_->context_of(request), request);
}

Table Router::table(const TableRequest& request) const {
  return PreparedTable(impl_->context_of(request), request).whole(request.measures);
}

TableRows Router::table_rows(const TableRequest& request) const {
  return TableRows(std::make_shared<TableRows::Impl>(impl_, impl_->context_of(request), request));
}

std::vector<NearestRoad> Router::nearest(const NearestRequest& request) const {
  return find_nearest(impl_->context_of(request), request);
}

std::optional<Match> Router::match(const MatchRequest& request) const {
  return find_match(impl_->context_of(request), request);
}

std::optional<Trip> Router::trip(const TripRequest& request) const {
  return find_trip(impl_->context_of(request), request);
}

Isochrone Router::isochrone(const IsochroneRequest& request) const {
  return find_isochrone(impl_->context_of(request), request);
}

std::vector<TileRoad> Router::tile(const TileRequest& request) const {
  return draw_tile(*impl_->context_of(request).view, request);
}

Comparison Router::compare(const CompareRequest& request) const {
  return compare_algorithms(*impl_->context_of(request).view, request);
}

void Router::prepare(std::string_view profile, const Vehicle& vehicle) const { impl_->prepare(profile, vehicle); }

Readiness Router::readiness(std::string_view profile, const Vehicle& vehicle) const {
  return impl_->readiness(profile, vehicle);
}

TrafficReport Router::update_traffic(const TrafficUpdate& update) const { return impl_->update_traffic(update); }

TrafficInfo Router::traffic(std::string_view profile) const { return impl_->traffic(profile); }

const std::vector<Waypoint>& TableRows::sources() const { return impl_->table.sources(); }

const std::vector<Waypoint>& TableRows::destinations() const { return impl_->table.destinations(); }

void TableRows::compute(std::size_t first, std::size_t count, Measures measures,
                        const std::function<void(const TableRow&)>& on_row) const {
  impl_->table.compute(first, count, measures, on_row);
}

SearchStats TableRows::stats() const { return impl_->table.stats(); }

}  // namespace waymark
