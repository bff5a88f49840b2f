#include "waymark/logs.h"

#include "python/calls.h"

namespace waymark {
inline namespace python {

py::object to_python(const Stand& stand) { return record("Stand", stand.location, stand.start, stand.duration_s); }

py::object to_python(const LoggedTrip& trip) {
  py::list lines;
  for (const std::vector<Coordinate>& line : trip.lines) lines.append(record("LineString", array_of(line)));
  return record("LoggedTrip", trip.vehicle, trip.start, trip.end, trip.distance_m, trip.moving_s, trip.stands,
                trip.fixes, trip.matched_fixes, trip.confidence, trip.contradictions, lines);
}

py::object to_python(const SkippedRows& rows) {
  return record("SkippedRows", rows.file, rows.cause, rows.count, rows.first_line);
}

py::object to_python(const CommonContradiction& common) {
  return record("CommonContradiction", to_string(common.place.kind), common.place.way, common.place.location,
                common.trips);
}

py::object to_python(const LogReport& report) {
  return record("LogReport", report.fixes, report.trips, report.matched_trips, report.skipped, report.contradictions);
}

py::object to_python(const PredictionFigures& error) {
  return record("PredictionFigures", error.trips, error.mean_before, error.mean_after, error.median_ratio_before,
                error.median_ratio_after);
}

py::object to_python(const LearnReport& report) {
  return record("LearnReport", report.logs, report.trips, report.error,
                std::vector(report.error_by_hour.begin(), report.error_by_hour.end()), report.seen_share,
                report.seen_share_of_main_roads, report.warnings);
}

namespace {

LogOptions log_options(const Arguments& arguments) {
  LogOptions options;
  arguments.read("logs", options.logs);
  arguments.read("profile", options.profile);
  arguments.read("encoding", options.encoding);
  arguments.read("accuracy", options.accuracy_m);
  options.on_progress = [](const BuildProgress& /*progress*/) { with_gil([] {}); };  // So that Ctrl-C stops it.
  return options;
}

py::object match_logged_trips(const Router& router, const Arguments& arguments) {
  const LogOptions options = log_options(arguments);
  std::vector<LoggedTrip> trips;
  const py::object report = answer([&](const Budget& /*budget*/) {
    return match_logs(router, options, [&](const LoggedTrip& trip) { trips.push_back(trip); });
  });
  return record("MatchedLogs", trips, report);
}

py::object learn(const Router& router, const Arguments& arguments) {
  const LogOptions input = log_options(arguments);
  LearnOptions options;
  arguments.read("output", options.output);
  arguments.read("totals", options.totals);
  arguments.read("save_totals", options.save_totals);
  return answer([&](const Budget& /*budget*/) { return learn_speeds(router, input, options); });
}

}  // namespace

void define_logs(py::module_& module) {
  define(module, "match_logs", match_logged_trips);
  define(module, "learn", learn);
}

}  // namespace python
}  // namespace waymark
