#include "waymark/router.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <deque>

#include "engine/base/profile_names.h"
#include "engine/services/compare_service.h"
#include "engine/services/route_service.h"
#include "engine/services/table_service.h"
#include "engine/services/waypoints.h"

namespace waymark {

struct Router::Impl {
  Impl(const std::filesystem::path& dataset, const RouterOptions& options) : store(dataset), workers(options.threads) {
    for (const ProfileInfo& info : store.manifest().info.profiles) profiles.emplace_back(store, info, workers);
  }

  const ProfileData& profile(std::string_view name) const {
    if (name.empty()) return profiles.front();
    for (const std::string_view wanted : {name, resolve_alias(name)}) {
      for (const ProfileData& candidate : profiles) {
        if (candidate.info().name == wanted) return candidate;
      }
    }
    std::vector<std::string_view> names;
    names.reserve(profiles.size());
    for (const ProfileData& candidate : profiles) names.emplace_back(candidate.info().name);
    throw Error(ErrorCode::kInvalidValue,
                fmt::format("Unknown profile \"{}\". This dataset has: {}.", name, fmt::join(names, ", ")));
  }

  StoreReader store;
  Workers workers;
  std::deque<ProfileData> profiles;
};

struct TableRows::Impl {
  Impl(std::shared_ptr<const void> owner, const ProfileData& profile, const TableRequest& request,
       const Workers& workers)
      : router(std::move(owner)), table(profile, request, workers) {}

  std::shared_ptr<const void> router;  // Keeps the data alive.
  PreparedTable table;
};

Router::Router(const std::filesystem::path& dataset, const RouterOptions& options)
    : impl_(std::make_shared<Impl>(dataset, options)) {}

const DatasetInfo& Router::info() const { return impl_->store.manifest().info; }

std::optional<Route> Router::route(const RouteRequest& request) const {
  return find_route(impl_->profile(request.profile), request, impl_->workers);
}

Table Router::table(const TableRequest& request) const {
  return PreparedTable(impl_->profile(request.profile), request, impl_->workers).whole(request.measures);
}

TableRows Router::table_rows(const TableRequest& request) const {
  return TableRows(std::make_shared<TableRows::Impl>(impl_, impl_->profile(request.profile), request, impl_->workers));
}

std::vector<NearestRoad> Router::nearest(const NearestRequest& request) const {
  return find_nearest(impl_->profile(request.profile), request);
}

Comparison Router::compare(const CompareRequest& request) const {
  return compare_algorithms(impl_->profile(request.profile), request);
}

const std::vector<Waypoint>& TableRows::sources() const { return impl_->table.sources(); }

const std::vector<Waypoint>& TableRows::destinations() const { return impl_->table.destinations(); }

void TableRows::compute(std::size_t first, std::size_t count, Measures measures,
                        const std::function<void(const TableRow&)>& on_row) const {
  impl_->table.compute(first, count, measures, on_row);
}

SearchStats TableRows::stats() const { return impl_->table.stats(); }

}  // namespace waymark
