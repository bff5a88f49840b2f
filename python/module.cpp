// The extension waymark._core. Each function takes one dictionary of arguments, which the package has tidied.

#include "python/calls.h"
#include "python/errors.h"

namespace waymark {
inline namespace python {
namespace {

constexpr std::chrono::milliseconds kBetweenProgressReports(100);

py::object open_router(const py::dict& values) {
  const Arguments arguments(values);
  const auto dataset = arguments.get<std::filesystem::path>("dataset");
  RouterOptions options;
  arguments.read("threads", options.threads);
  arguments.read("presets", options.presets);
  arguments.read("zones", options.zones);
  arguments.read("vehicle_cache_mb", options.vehicle_cache_mb);
  arguments.read("traffic_store", options.traffic_store);
  arguments.read("save_traffic", options.save_traffic);
  arguments.read("mmap", options.mmap);
  let_forks_exit();
  return hold([&](const Budget& /*budget*/) { return Router(dataset, options); });
}

py::object build_dataset(const py::dict& values, const py::object& progress) {
  const Arguments arguments(values);
  BuildOptions options;
  arguments.read("inputs", options.inputs);
  arguments.read("output", options.output);
  arguments.read("landmarks", options.landmarks);
  arguments.read("threads", options.threads);
  arguments.read("country", options.country);
  arguments.read("timezone", options.timezone);
  arguments.read("holidays", options.holidays);
  arguments.read("speeds", options.speeds);
  arguments.read("patches", options.patches);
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

// For the test that holds the package's signatures to the table of options.
py::list keywords(const std::string& service) {
  const auto bit = std::ranges::find(http::kServiceNames, service) - http::kServiceNames.begin();
  py::list names;
  for (const http::Option& option : http::all_options()) {
    if (option.is_in_python && option.serves(http::service_at(static_cast<std::size_t>(bit))))
      names.append(to_python(option.name));
  }
  return names;
}

void define_module(py::module_& module) {
  register_records(module);
  register_errors();
  module.attr("version") = to_python(version());
  module.def("build", build_dataset);
  module.def("open_router", open_router);
  module.def("keywords", keywords);
  define_services(module);
  define_logs(module);
  define_searches(module);
  define_cost_oracle(module);
}

}  // namespace
}  // namespace python
}  // namespace waymark

PYBIND11_MODULE(_core, module) { waymark::define_module(module); }
