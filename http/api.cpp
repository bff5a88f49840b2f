#include "http/api.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "engine/base/stopwatch.h"
#include "http/route_json.h"
#include "http/table_reply.h"
#include "http/traffic_api.h"

namespace waymark::http {
namespace {

// However few rows it has, a table's columns cost memory on every core.
constexpr std::size_t kLongestTableSide = 100'000;

Reply route(const Router& router, const Settings& settings, const Request& http, ServiceUrl url) {
  if (url.points.size() > settings.max_route_size) {
    throw Refusal("TooBig", fmt::format("Number of entries {} is higher than current maximum ({})", url.points.size(),
                                        settings.max_route_size));
  }
  const RouteCall call = parse_route_call(std::move(url));
  const Stopwatch stopwatch;
  if (call.request.algorithm.value_or(Algorithm::kCh) != Algorithm::kCh ||
      !router.is_prepared(call.request.profile, call.request.vehicle))
    http.expect_delay(Delay::kQueued);
  const std::optional<Route> found = router.route(call.request);
  if (!found) throw Refusal("NoRoute", "No route found between points");
  return {.body = route_json(*found, call, {stopwatch.seconds(), router.info().version})};
}

Reply table(const Router& router, const Settings& settings, const Request& http, ServiceUrl url) {
  const TableCall call = parse_table_call(std::move(url));
  const TableRequest& request = call.request;
  const std::size_t rows = request.sources.empty() ? request.points.size() : request.sources.size();
  const std::size_t columns = request.destinations.empty() ? request.points.size() : request.destinations.size();
  if (rows * columns > settings.max_table_size * settings.max_table_size ||
      std::max({rows, columns, request.points.size()}) > kLongestTableSide) {
    throw Refusal(
        "TooBig",
        fmt::format("Too many table coordinates: {} x {} is past the limit of {} x {} cells, or of {} on a side.", rows,
                    columns, settings.max_table_size, settings.max_table_size, kLongestTableSide));
  }
  if (!router.is_prepared(request.profile, request.vehicle)) http.expect_delay(Delay::kQueued);
  return table_reply(router, call, settings.max_buffered_cells);
}

Reply nearest(const Router& router, const Settings& settings, const Request& http, ServiceUrl url) {
  const NearestCall call = parse_nearest_call(std::move(url));
  if (call.request.count > settings.max_nearest_size) {
    throw Refusal("TooBig", fmt::format("Number of results {} is higher than current maximum ({})", call.request.count,
                                        settings.max_nearest_size));
  }
  const Stopwatch stopwatch;
  if (!router.is_prepared(call.request.profile, call.request.vehicle)) http.expect_delay(Delay::kQueued);
  const std::vector<NearestRoad> roads = router.nearest(call.request);
  if (roads.empty()) throw Refusal("NoSegment", "Could not find a matching segments for coordinate");
  return {.body =
              nearest_json(roads, call.reply, {stopwatch.seconds(), router.info().version, router.traffic().version})};
}

Reply health(const Router& router) {
  JsonWriter json;
  json.raw(R"({"code":"Ok","dataset_version":)").string(router.info().version).raw(R"(,"profiles":)");
  json.array(router.info().profiles, [&](const ProfileInfo& profile) { json.string(profile.name); });
  return {.body = json.raw("}").take()};
}

Reply dispatch(const Router& router, const Settings& settings, const Request& request, std::string_view target) {
  static constexpr std::array<std::string_view, 8> kReserved = {"",     "match", "trip",    "isochrone",
                                                                "tile", "admin", "metrics", "openapi.json"};
  const std::string_view method = request.method;
  if (method == "OPTIONS") return {.status = 204};
  const std::string_view service = service_of(target);
  if (service == "traffic") return traffic(router, settings, request, target);
  if (std::ranges::count(kReserved, service) > 0 && !target.starts_with("//"))
    throw Refusal("NotImplemented",
                  fmt::format("/{} is not implemented. Try /route, /table, /nearest or /health.", service));
  if (method == "POST") throw Refusal("NotImplemented", "POST is not implemented. A GET takes 10,000 coordinates.");
  if (method != "GET" && method != "HEAD")
    throw Refusal("InvalidMethod", fmt::format("The method {} is not allowed here.", method), 405);
  if (service == "health") return health(router);

  ServiceUrl url = parse_service_url(target);
  if (service == "route") return route(router, settings, request, std::move(url));
  if (service == "table") return table(router, settings, request, std::move(url));
  if (service == "nearest") return nearest(router, settings, request, std::move(url));
  throw Refusal("InvalidService", fmt::format("Service {} not found!", service));
}

}  // namespace

Reply answer(const Router& router, const Settings& settings, const Request& request) {
  try {
    return dispatch(router, settings, request, percent_decode(request.target));
  } catch (const Refusal& refusal) {
    return refusal.reply();
  } catch (const Error& error) {
    return Refusal(error).reply();
  } catch (const std::exception& error) {
    return Refusal("InternalError", error.what(), 500).reply();
  }
}

}  // namespace waymark::http
