#include "http/server/handlers.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "engine/base/request_limits.h"
#include "engine/services/front_ends.h"
#include "engine/services/map_queries.h"
#include "engine/services/table_measures.h"
#include "http/protocol/explore_json.h"
#include "http/protocol/isochrone_json.h"
#include "http/protocol/table_reply.h"
#include "http/protocol/tile_reply.h"

namespace waymark::http {
namespace {

// However few rows it has, a table's columns cost memory on every core.
constexpr std::size_t kLongestTableSide = 100'000;

// Past about a millisecond, a request is long: quick ones wait for each other, and so does /health.
constexpr std::size_t kQuickPoints = 30;
constexpr std::size_t kQuickStops = 10;
constexpr std::uint32_t kQuickZoom = 14;

void check_size(std::string_view what, std::size_t size, std::size_t limit) {
  if (size > limit)
    throw Refusal("TooBig", fmt::format("Number of {} {} is higher than current maximum ({})", what, size, limit));
}

}  // namespace

Handlers::Handlers(const Router& router, const Settings& settings, const Request& request)
    : router_(router),
      settings_(settings),
      request_(request),
      budget_{settings.max_settled, settings.max_segments, [&job = request.job] { job.check(); }} {}

Reply Handlers::route(RawRequest raw) const {
  check_size("entries", raw.points.size(), settings_.max_route_size);
  const Call<RouteRequest> call = parse_call<RouteRequest>(std::move(raw));
  const Router router =
      queued(call.request.profile, call.request.points.size() > kQuickStops || call.request.alternatives > 0 ||
                                       call.request.algorithm.value_or(Algorithm::kCh) != Algorithm::kCh);
  const std::optional<Route> found = router.route(call.request, budget_);
  if (!found) throw Refusal("NoRoute", "No route found between points");
  request_.record.search = found->stats;
  return {.body = route_json(*found, call.reply, effort()),
          .is_repeatable = !call.reply.stats && !found->legs.front().departure};
}

Reply Handlers::table(RawRequest raw) const {
  const Call<TableRequest> call = parse_call<TableRequest>(std::move(raw));
  const TableRequest& request = call.request;
  const std::size_t rows = request.sources.empty() ? request.points.size() : request.sources.size();
  const std::size_t columns = request.destinations.empty() ? request.points.size() : request.destinations.size();
  if (rows * columns > settings_.max_table_size * settings_.max_table_size ||
      std::max({rows, columns, request.points.size()}) > kLongestTableSide) {
    throw Refusal(
        "TooBig",
        fmt::format("Too many table coordinates: {} x {} is past the limit of {} x {} cells, or of {} on a side.", rows,
                    columns, settings_.max_table_size, settings_.max_table_size, kLongestTableSide));
  }
  const Router router = queued(request.profile, std::max({rows, columns, request.points.size()}) > kQuickPoints ||
                                                    includes(request.measures, Measures::kTollDistances));
  return table_reply(router, call, settings_.max_buffered_cells, budget_,
                     [&record = request_.record](SearchStats stats) { record.search = std::move(stats); });
}

Reply Handlers::nearest(RawRequest raw) const {
  const Call<NearestRequest> call = parse_call<NearestRequest>(std::move(raw));
  check_size("results", call.request.count, settings_.max_nearest_size);
  const Router router = queued(call.request.profile, false);
  const std::vector<NearestRoad> roads = router.nearest(call.request);
  if (roads.empty()) throw Refusal("NoSegment", "Could not find a matching segments for coordinate");
  return {.body = nearest_json(roads, call.reply, effort())};
}

Reply Handlers::match(RawRequest raw) const {
  check_size("trace coordinates", raw.points.size(), settings_.max_match_size);
  const Call<MatchRequest> call = parse_call<MatchRequest>(std::move(raw));
  const Router router = queued(call.request.profile, call.request.points.size() > kQuickPoints);
  const std::optional<Match> found = router.match(call.request, budget_);
  if (!found) throw Refusal("NoMatch", "Could not match the trace.");
  request_.record.search = found->matchings.front().route.stats;
  return {.body = match_json(*found, call.reply, effort())};
}

Reply Handlers::trip(RawRequest raw) const {
  check_size("trip coordinates", raw.points.size(), settings_.max_trip_size);
  const Call<TripRequest> call = parse_call<TripRequest>(std::move(raw));
  const Router router = queued(call.request.profile, call.request.points.size() > kQuickStops);
  const std::optional<Trip> found = router.trip(call.request, budget_);
  if (!found) throw Refusal("NoTrips", "No trip visiting all destinations possible.");
  request_.record.search = found->route.stats;
  return {.body = trip_json(*found, call.reply, effort())};
}

Reply Handlers::isochrone(RawRequest raw) const {
  const Call<IsochroneRequest> call = parse_call<IsochroneRequest>(std::move(raw));
  const auto check = [](const std::vector<double>& limits, std::size_t most, std::string_view unit) {
    if (!limits.empty() && std::ranges::max(limits) > static_cast<double>(most))
      throw Refusal("TooBig", fmt::format("An isochrone of {} {} is past the limit of {}.", std::ranges::max(limits),
                                          unit, most));
  };
  check(call.request.seconds, settings_.max_isochrone_seconds, "seconds");
  check(call.request.meters, settings_.max_isochrone_meters, "meters");
  const Router router = queued(call.request.profile, true);
  const Isochrone found = router.isochrone(call.request, budget_);
  request_.record.search = found.stats;
  return {.body = isochrone_json(found, call, effort())};
}

Reply Handlers::explore(RawRequest raw) const {
  const Call<ExploreRequest> call = parse_call<ExploreRequest>(std::move(raw));
  check_size("visits", call.request.most_visits, kMostVisits);
  const Router router = queued(call.request.profile, true);
  const Exploration found = waymark::explore(router, call.request, budget_);
  return {.body = explore_json(found, call.reply, effort())};
}

Reply Handlers::tile(RawRequest raw) const {
  const Call<TileRequest> call = parse_call<TileRequest>(std::move(raw));
  const Router router = queued(call.request.profile, call.request.zoom < kQuickZoom);
  return (call.reply.format == "mvt" ? vector_tile : json_tile)(router.tile(call.request));
}

Router Handlers::queued(const std::string& profile, bool is_long) const {
  return with_admission(router_, [&request = request_, profile, is_long](Readiness wait, const std::string& own_name) {
    request.record.profile = profile;
    if (wait == Readiness::kNew) return request.job.expect(Delay::kNewVehicle, own_name);
    if (wait == Readiness::kOutdated) return request.job.expect(Delay::kOutdatedVehicle, own_name);
    if (wait != Readiness::kReady || is_long) request.job.expect(Delay::kLongWork);
  });
}

}  // namespace waymark::http
