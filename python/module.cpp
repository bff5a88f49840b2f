// The extension waymark._core. Each function takes one dictionary of arguments, which waymark/_router.py has tidied.

#include <unistd.h>

#include "python/arguments.h"
#include "python/results.h"
#include "python/threads.h"

namespace waymark {
inline namespace python {
namespace {

constexpr std::chrono::milliseconds kBetweenProgressReports(100);

// Its threads and locks do not survive a fork, so no other process may use it, or even destroy it.
struct OpenRouter {
  Router router;
  pid_t process = getpid();
};

const Router& router_in(const py::capsule& capsule) {
  const auto* const opened = capsule.get_pointer<OpenRouter>();
  if (opened->process != getpid()) {
    throw std::runtime_error(
        "A Router does not survive a fork. Share it among threads, or open one in each process, with multiprocessing's "
        "start method 'spawn' or 'forkserver'.");
  }
  return opened->router;
}

template <class Work>
py::object answer(const Work& work) {
  std::invoke_result_t<Work, const Budget&> result;
  without_gil([&](const Budget& budget) { result = work(budget); });
  return to_python(std::move(result));
}

template <class Request>
Request request_for_routes(const Arguments& arguments) {
  auto request = arguments.request<Request>();
  request.points = arguments.points();
  arguments.read("overview", request.overview);
  arguments.read("steps", request.steps);
  arguments.read("annotations", request.annotations);
  arguments.read("breakdown", request.breakdown);
  return request;
}

RouteRequest route_request(const Arguments& arguments) {
  auto request = request_for_routes<RouteRequest>(arguments);
  arguments.read("algorithm", request.algorithm);
  arguments.read("snapping", request.snapping);
  arguments.read("continue_straight", request.continue_straight);
  arguments.read("alternatives", request.alternatives);
  arguments.read("waypoints", request.waypoints);
  return request;
}

py::object route(const Router& router, const Arguments& arguments) {
  const RouteRequest request = route_request(arguments);
  return answer([&](const Budget& budget) { return router.route(request, budget); });
}

py::object route_many(const Router& router, const Arguments& arguments) {
  const RouteRequest request = route_request(arguments);
  const auto origins = arguments.get<std::vector<Coordinate>>("origins");
  const auto destinations = arguments.get<std::vector<Coordinate>>("destinations");
  const auto threads = arguments.get<unsigned>("threads");
  return answer(
      [&](const Budget& budget) { return route_pairs(router, request, origins, destinations, threads, budget); });
}

py::object table(const Router& router, const Arguments& arguments) {
  auto request = arguments.request<TableRequest>();
  request.points = arguments.points();
  arguments.read("sources", request.sources);
  arguments.read("destinations", request.destinations);
  arguments.read("annotations", request.measures);
  arguments.read("snapping", request.snapping);
  arguments.read("fallback_speed", request.fallback_speed_mps);
  arguments.read("fallback_coordinate", request.fallback_coordinate);
  arguments.read("scale_factor", request.scale_factor);
  return answer([&](const Budget& budget) { return router.table(request, budget); });
}

py::object nearest(const Router& router, const Arguments& arguments) {
  auto request = arguments.request<NearestRequest>();
  request.point = arguments.points().at(0);
  arguments.read("number", request.count);
  arguments.read("snapping", request.snapping);
  return answer([&](const Budget& /*budget*/) { return router.nearest(request); });
}

py::object match(const Router& router, const Arguments& arguments) {
  auto request = request_for_routes<MatchRequest>(arguments);
  arguments.read("timestamps", request.timestamps_s);
  arguments.read("gaps", request.split_at_gaps);
  arguments.read("tidy", request.tidy);
  arguments.read("waypoints", request.waypoints);
  return answer([&](const Budget& budget) { return router.match(request, budget); });
}

py::object trip(const Router& router, const Arguments& arguments) {
  auto request = request_for_routes<TripRequest>(arguments);
  arguments.read("roundtrip", request.roundtrip);
  arguments.read("source", request.starts_at_first);
  arguments.read("destination", request.ends_at_last);
  arguments.read("snapping", request.snapping);
  return answer([&](const Budget& budget) { return router.trip(request, budget); });
}

py::object isochrone(const Router& router, const Arguments& arguments) {
  auto request = arguments.request<IsochroneRequest>();
  request.point = arguments.points().at(0);
  arguments.read("seconds", request.seconds);
  arguments.read("meters", request.meters);
  arguments.read("reverse", request.reverse);
  arguments.read("snapping", request.snapping);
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
  arguments.read("algorithms", request.algorithms);
  arguments.read("queries", request.queries);
  arguments.read("seed", request.seed);
  if (arguments.get<bool>("by_rank")) request.rank_sources = (request.queries + 9) / 10;
  return answer([&](const Budget& /*budget*/) { return router.compare(request); });
}

py::object update_traffic(const Router& router, const Arguments& arguments) {
  TrafficUpdate update = {.mode = arguments.get<bool>("merge") ? TrafficMode::kMerge : TrafficMode::kReplace};
  arguments.read("profiles", update.profiles);
  arguments.read("speeds", update.speeds);
  const auto csv = arguments.get<std::optional<std::string>>("csv");
  const auto expires = arguments.get<decltype(LiveSpeed::expires)>("expires");
  return answer([&](const Budget& /*budget*/) {
    if (csv) update.speeds = parse_traffic_csv(*csv);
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

py::object info(const Router& router, const Arguments& /*arguments*/) { return to_python(router.info()); }

py::object reload(const Router& router, const Arguments& /*arguments*/) {
  without_gil([&](const Budget& /*budget*/) { router.reload(); });
  return py::none();
}

py::capsule open_router(const py::dict& values) {
  const Arguments arguments(values);
  const auto dataset = arguments.get<std::filesystem::path>("dataset");
  RouterOptions options;
  arguments.read("threads", options.threads);
  arguments.read("presets", options.presets);
  arguments.read("vehicle_cache_mb", options.vehicle_cache_mb);
  arguments.read("traffic_store", options.traffic_store);
  arguments.read("save_traffic", options.save_traffic);
  let_forks_exit();
  const OpenRouter* opened = nullptr;
  without_gil([&](const Budget& /*budget*/) { opened = new OpenRouter{Router(dataset, options)}; });
  return py::capsule(opened, [](void* pointer) {
    if (const auto* const closing = static_cast<OpenRouter*>(pointer); closing->process == getpid()) delete closing;
  });
}

py::object build_dataset(const py::dict& values, const py::object& progress) {
  const Arguments arguments(values);
  BuildOptions options;
  arguments.read("inputs", options.inputs);
  arguments.read("output", options.output);
  arguments.read("landmarks", options.landmarks);
  arguments.read("threads", options.threads);
  for (const auto& profile : arguments.get<std::vector<std::filesystem::path>>("profiles"))
    options.profiles.push_back(profile.string());
  let_forks_exit();
  std::string stage;
  std::chrono::steady_clock::time_point next_report;
  options.on_progress = [&](const BuildProgress& state) {
    if (state.stage == stage && std::chrono::steady_clock::now() < next_report) return;
    with_gil([&] {
      if (!progress.is_none()) progress(to_python(state.stage), state.fraction);
    });
    stage = state.stage;
    next_report = std::chrono::steady_clock::now() + kBetweenProgressReports;
  };
  return answer([&](const Budget& /*budget*/) { return build(options); });
}

void define_module(py::module_& module) {
  register_results(module);
  module.attr("version") = to_python(version());
  module.def("build", build_dataset);
  module.def("open_router", open_router);
  const auto define = [&](const char* name, py::object (*service)(const Router&, const Arguments&)) {
    module.def(name, [service](const py::capsule& router, const py::dict& values) {
      return service(router_in(router), Arguments(values));
    });
  };
  define("route", route);
  define("route_many", route_many);
  define("table", table);
  define("nearest", nearest);
  define("match", match);
  define("trip", trip);
  define("isochrone", isochrone);
  define("tile", tile);
  define("compare", compare);
  define("update_traffic", update_traffic);
  define("traffic", traffic);
  define("info", info);
  define("reload", reload);
}

}  // namespace
}  // namespace python
}  // namespace waymark

PYBIND11_MODULE(_core, module) { waymark::define_module(module); }
