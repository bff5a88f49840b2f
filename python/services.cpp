#include "python/calls.h"
#include "python/route_pairs.h"

namespace waymark {
inline namespace python {
namespace {

py::object route(const Router& router, const Arguments& arguments) {
  const auto request = arguments.request<RouteRequest>();
  return answer([&](const Budget& budget) { return router.route(request, budget); });
}

py::object route_many(const Router& router, const Arguments& arguments) {
  const auto request = arguments.request<RouteRequest>();
  const auto origins = arguments.get<std::vector<Coordinate>>("origins");
  const auto destinations = arguments.get<std::vector<Coordinate>>("destinations");
  const auto threads = arguments.get<unsigned>("threads");
  return answer(
      [&](const Budget& budget) { return route_pairs(router, request, origins, destinations, threads, budget); });
}

py::object table(const Router& router, const Arguments& arguments) {
  const auto request = arguments.request<TableRequest>();
  return answer([&](const Budget& budget) { return router.table(request, budget); });
}

py::object nearest(const Router& router, const Arguments& arguments) {
  const auto request = arguments.request<NearestRequest>();
  return answer([&](const Budget& /*budget*/) { return router.nearest(request); });
}

py::object match(const Router& router, const Arguments& arguments) {
  const auto request = arguments.request<MatchRequest>();
  return answer([&](const Budget& budget) { return router.match(request, budget); });
}

py::object trip(const Router& router, const Arguments& arguments) {
  const auto request = arguments.request<TripRequest>();
  return answer([&](const Budget& budget) { return router.trip(request, budget); });
}

py::object isochrone(const Router& router, const Arguments& arguments) {
  const auto request = arguments.request<IsochroneRequest>();
  return answer([&](const Budget& budget) { return router.isochrone(request, budget); });
}

py::object tile(const Router& router, const Arguments& arguments) {
  auto request = arguments.request<TileRequest>();
  arguments.read("x", request.x);
  arguments.read("y", request.y);
  arguments.read("z", request.zoom);
  return answer([&](const Budget& /*budget*/) { return router.tile(request); });
}

py::object compare(const Router& router, const Arguments& arguments) {
  auto request = arguments.request<CompareRequest>();
  arguments.read("queries", request.queries);
  arguments.read("seed", request.seed);
  arguments.read("labels", request.labels);
  if (arguments.get<bool>("by_rank")) request.rank_sources = (request.queries + 9) / 10;
  return answer([&](const Budget& /*budget*/) { return router.compare(request); });
}

py::object update_traffic(const Router& router, const Arguments& arguments) {
  TrafficUpdate update = {.mode = arguments.get<bool>("merge") ? TrafficMode::kMerge : TrafficMode::kReplace};
  arguments.read("profiles", update.profiles);
  arguments.read("speeds", update.speeds);
  const auto csv = arguments.get<std::optional<std::string>>("csv");
  const auto encoding = arguments.get<std::string>("encoding");
  const auto expires = arguments.get<decltype(LiveSpeed::expires)>("expires");
  return answer([&](const Budget& /*budget*/) {
    if (csv) update.speeds = parse_traffic_csv(*csv, encoding);
    for (LiveSpeed& speed : update.speeds) {
      if (!speed.expires) speed.expires = expires;
    }
    TrafficReport report = router.update_traffic(update);
    for (std::size_t& position : report.unmatched) position = update.speeds[position].line;
    return report;
  });
}

py::object traffic(const Router& router, const Arguments& arguments) {
  const auto profile = arguments.get<std::string>("profile");
  return answer([&](const Budget& /*budget*/) { return router.traffic(profile); });
}

py::object live_speeds(const Router& router, const Arguments& arguments) {
  const auto profile = arguments.get<std::string>("profile");
  return answer([&](const Budget& /*budget*/) { return router.live_speeds(profile); });
}

py::object update_events(const Router& router, const Arguments& arguments) {
  EventUpdate update = {.remove_others = arguments.get<bool>("replace")};
  arguments.read("remove", update.remove);
  const auto json = arguments.get<std::string>("events");
  return answer([&](const Budget& /*budget*/) {
    update.events = parse_events(json, router.info().timezone());
    return router.update_events(update);
  });
}

py::object events(const Router& router, const Arguments& /*arguments*/) {
  return answer([&](const Budget& /*budget*/) { return to_geojson(router.events()); });
}

py::object info(const Router& router, const Arguments& /*arguments*/) { return to_python(router.info()); }

py::object reload(const Router& router, const Arguments& /*arguments*/) {
  without_gil([&](const Budget& /*budget*/) { router.reload(); });
  return py::none();
}

}  // namespace

void define_services(py::module_& module) {
  define(module, "route", route);
  define(module, "route_many", route_many);
  define(module, "table", table);
  define(module, "nearest", nearest);
  define(module, "match", match);
  define(module, "trip", trip);
  define(module, "isochrone", isochrone);
  define(module, "tile", tile);
  define(module, "compare", compare);
  define(module, "update_traffic", update_traffic);
  define(module, "traffic", traffic);
  define(module, "live_speeds", live_speeds);
  define(module, "update_events", update_events);
  define(module, "events", events);
  define(module, "info", info);
  define(module, "reload", reload);
}

}  // namespace python
}  // namespace waymark
