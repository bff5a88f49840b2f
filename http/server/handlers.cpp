#include "http/server/services.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "engine/base/stopwatch.h"
#include "engine/services/front_ends.h"
#include "http/protocol/explore_json.h"
#include "http/protocol/isochrone_json.h"
#include "http/protocol/table_reply.h"
#include "http/protocol/tile_reply.h"

namespace waymark::http {
namespace {

// However few rows it has, a table's columns cost memory on every core.
constexpr std::size_t kLongestTableSide = 100'000;

constexpr std::size_t kMostVisits = 100'000;

// Past about a millisecond, a request is long: quick ones wait for each other, and so does /health.
constexpr std::size_t kQuickPoints = 30;
constexpr std::size_t kQuickStops = 10;
constexpr std::uint32_t kQuickZoom = 14;

void check_size(std::string_view what, std::size_t size, std::size_t limit) {
  if (size > limit)
    throw Refusal("TooBig", fmt::format("Number of {} {} is higher than current maximum ({})", what, size, limit));
}

class Services {
 public:
  Services(const Router& router, const Settings& settings, const Request& request)
      : router_(router),
        settings_(settings),
        request_(request),
        budget_{settings.max_settled, settings.max_segments, [&job = request.job] { job.check(); }} {}

  Reply route(ServiceUrl url) const {
    check_size("entries", url.points.size(), settings_.max_route_size);
    const RouteCall call = parse_route_call(std::move(url));
    take_turn(call.request, call.request.points.size() > kQuickStops || call.request.alternatives > 0 ||
                                call.request.algorithm.value_or(Algorithm::kCh) != Algorithm::kCh);
    const std::optional<Route> found = router_.route(call.request, budget_);
    if (!found) throw Refusal("NoRoute", "No route found between points");
    request_.record.search = found->stats;
    return {.body = route_json(*found, call.reply, effort()), .is_repeatable = !call.reply.stats};
  }

  Reply table(ServiceUrl url) const {
    const TableCall call = parse_table_call(std::move(url));
    const TableRequest& request = call.request;
    const std::size_t rows = request.sources.empty() ? request.points.size() : request.sources.size();
    const std::size_t columns = request.destinations.empty() ? request.points.size() : request.destinations.size();
    if (rows * columns > settings_.max_table_size * settings_.max_table_size ||
        std::max({rows, columns, request.points.size()}) > kLongestTableSide) {
      throw Refusal(
          "TooBig",
          fmt::format("Too many table coordinates: {} x {} is past the limit of {} x {} cells, or of {} on a side.",
                      rows, columns, settings_.max_table_size, settings_.max_table_size, kLongestTableSide));
    }
    take_turn(request, std::max({rows, columns, request.points.size()}) > kQuickPoints);
    return table_reply(router_, call, settings_.max_buffered_cells, budget_,
                       [&record = request_.record](SearchStats stats) { record.search = std::move(stats); });
  }

  Reply nearest(ServiceUrl url) const {
    const NearestCall call = parse_nearest_call(std::move(url));
    check_size("results", call.request.count, settings_.max_nearest_size);
    take_turn(call.request, false);
    const std::vector<NearestRoad> roads = router_.nearest(call.request);
    if (roads.empty()) throw Refusal("NoSegment", "Could not find a matching segments for coordinate");
    return {.body = nearest_json(roads, call.reply, effort())};
  }

  Reply match(ServiceUrl url) const {
    check_size("trace coordinates", url.points.size(), settings_.max_match_size);
    const MatchCall call = parse_match_call(std::move(url));
    take_turn(call.request, call.request.points.size() > kQuickPoints);
    const std::optional<Match> found = router_.match(call.request, budget_);
    if (!found) throw Refusal("NoMatch", "Could not match the trace.");
    request_.record.search = found->matchings.front().route.stats;
    return {.body = match_json(*found, call.reply, effort())};
  }

  Reply trip(ServiceUrl url) const {
    check_size("trip coordinates", url.points.size(), settings_.max_trip_size);
    const TripCall call = parse_trip_call(std::move(url));
    take_turn(call.request, call.request.points.size() > kQuickStops);
    const std::optional<Trip> found = router_.trip(call.request, budget_);
    if (!found) throw Refusal("NoTrips", "No trip visiting all destinations possible.");
    request_.record.search = found->route.stats;
    return {.body = trip_json(*found, call.reply, effort())};
  }

  Reply isochrone(ServiceUrl url) const {
    const IsochroneCall call = parse_isochrone_call(std::move(url));
    const auto check = [](const std::vector<double>& limits, std::size_t most, std::string_view unit) {
      if (!limits.empty() && std::ranges::max(limits) > static_cast<double>(most))
        throw Refusal("TooBig", fmt::format("An isochrone of {} {} is past the limit of {}.", std::ranges::max(limits),
                                            unit, most));
    };
    check(call.request.seconds, settings_.max_isochrone_seconds, "seconds");
    check(call.request.meters, settings_.max_isochrone_meters, "meters");
    take_turn(call.request, true);
    const Isochrone found = router_.isochrone(call.request, budget_);
    request_.record.search = found.stats;
    return {.body = isochrone_json(found, call, effort())};
  }

  Reply explore(ServiceUrl url) const {
    const ExploreCall call = parse_explore_call(std::move(url));
    check_size("visits", call.request.most_visits, kMostVisits);
    take_turn(call.request, true);
    const Exploration found = waymark::explore(router_, call.request, budget_);
    return {.body = explore_json(found, call.reply, effort())};
  }

  Reply tile(ServiceUrl url) const {
    const TileCall call = parse_tile_call(std::move(url));
    take_turn(call.request, call.request.zoom < kQuickZoom);
    return (call.as_json ? json_tile : vector_tile)(router_.tile(call.request));
  }

 private:
  template <class AnyRequest>
  void take_turn(const AnyRequest& request, bool is_long) const {
    const Readiness wait = readiness(router_, request.profile, request.vehicle);
    request_.record.profile = request.profile;
    if (wait == Readiness::kNew) return request_.job.expect(Delay::kNewVehicle);
    if (wait == Readiness::kOutdated || is_long) request_.job.expect(Delay::kLongWork);
  }

  Effort effort() const { return {stopwatch_.seconds(), router_}; }

  const Router& router_;
  const Settings& settings_;
  const Request& request_;
  Budget budget_;
  Stopwatch stopwatch_;
};

using Service = std::pair<std::string_view, Reply (Services::*)(ServiceUrl) const>;

constexpr auto kServices = std::to_array<Service>({{"route", &Services::route},
                                                   {"table", &Services::table},
                                                   {"nearest", &Services::nearest},
                                                   {"match", &Services::match},
                                                   {"trip", &Services::trip},
                                                   {"isochrone", &Services::isochrone},
                                                   {"explore", &Services::explore},
                                                   {"tile", &Services::tile}});

}  // namespace

Refusal unknown_service(std::string_view name) {
  return {"InvalidService", fmt::format("Service {} not found!", printable(name.substr(0, 100)))};
}

Reply run_service(const Router& router, const Settings& settings, const Request& request, ServiceUrl url) {
  const auto* service = std::ranges::find(kServices, url.service, &Service::first);
  if (service == kServices.end()) throw unknown_service(url.service);
  return (Services(router, settings, request).*service->second)(std::move(url));
}

}  // namespace waymark::http
