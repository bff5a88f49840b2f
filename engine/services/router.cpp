#include "waymark/router.h"

#include "engine/runtime/fleet.h"
#include "engine/services/compare_service.h"
#include "engine/services/route_service.h"
#include "engine/services/table_service.h"
#include "engine/services/waypoints.h"

namespace waymark {

struct Router::Impl : Fleet {
  using Fleet::Fleet;
};

struct TableRows::Impl {
  Impl(std::shared_ptr<Fleet> owner, const TableRequest& request)
      : fleet(std::move(owner)),
        found(fleet->view(request.profile, request.vehicle)),
        table(*found.view, request, fleet->workers()) {}

  std::shared_ptr<Fleet> fleet;  // Keeps the data alive.
  ViewCache::Found found;
  PreparedTable table;
};

Router::Router(const std::filesystem::path& dataset, const RouterOptions& options)
    : impl_(std::make_shared<Impl>(dataset, options)) {}

const DatasetInfo& Router::info() const { return impl_->info(); }

std::optional<Route> Router::route(const RouteRequest& request) const {
  const auto [view, traffic_version] = impl_->view(request.profile, request.vehicle);
  std::optional<Route> route = find_route(*view, request, impl_->workers());
  if (route) route->stats.traffic_version = traffic_version;
  return route;
}

Table Router::table(const TableRequest& request) const {
  return TableRows::Impl(impl_, request).table.whole(request.measures);
}

TableRows Router::table_rows(const TableRequest& request) const {
  return TableRows(std::make_shared<TableRows::Impl>(impl_, request));
}

std::vector<NearestRoad> Router::nearest(const NearestRequest& request) const {
  return find_nearest(*impl_->view(request.profile, request.vehicle).view, request);
}

Comparison Router::compare(const CompareRequest& request) const {
  return compare_algorithms(*impl_->view(request.profile, request.vehicle).view, request);
}

void Router::prepare(std::string_view profile, const Vehicle& vehicle) const { impl_->prepare(profile, vehicle); }

bool Router::is_prepared(std::string_view profile, const Vehicle& vehicle) const {
  return impl_->is_prepared(profile, vehicle);
}

TrafficReport Router::update_traffic(const TrafficUpdate& update) const { return impl_->update_traffic(update); }

TrafficInfo Router::traffic(std::string_view profile) const { return impl_->traffic(profile); }

const std::vector<Waypoint>& TableRows::sources() const { return impl_->table.sources(); }

const std::vector<Waypoint>& TableRows::destinations() const { return impl_->table.destinations(); }

void TableRows::compute(std::size_t first, std::size_t count, Measures measures,
                        const std::function<void(const TableRow&)>& on_row) const {
  impl_->table.compute(first, count, measures, on_row);
}

SearchStats TableRows::stats() const {
  SearchStats stats = impl_->table.stats();
  stats.traffic_version = impl_->found.traffic_version;
  return stats;
}

}  // namespace waymark
