#include <fmt/format.h>

#include "cli/commands.h"
#include "cli/learn_report.h"
#include "cli/progress_display.h"
#include "cli/text.h"
#include "engine/base/csv.h"
#include "engine/base/output_file.h"
#include "engine/base/utf8.h"
#include "http/protocol/route_json.h"
#include "http/server/settings.h"

namespace waymark::cli {
namespace {

constexpr std::size_t kMostPlacesShown = 20;

Router router_for(const LogArguments& arguments) {
  RouterOptions options = http::resolve_settings({}, arguments.config_file).router_options();
  options.save_traffic = false;
  return Router(arguments.dataset, options);
}

void print_log_report(const LogReport& report) {
  fmt::print(stderr, "{} fixes in {} trips, of which {} were matched\n", count_text(report.fixes),
             count_text(report.trips), count_text(report.matched_trips));
  for (const auto& [file, cause, count, first_line] : report.skipped) {
    fmt::print(stderr, "Skipped {} rows{}: {}\n", count_text(count),
               file.empty() ? "" : fmt::format(" of {}, the first on line {}", printable(file), first_line), cause);
  }
  if (report.contradictions.empty()) return;
  fmt::print(stderr, "Three trips or more contradict the map in {} places:\n",
             count_text(report.contradictions.size()));
  for (const auto& [place, trips] :
       std::span(report.contradictions).first(std::min(report.contradictions.size(), kMostPlacesShown))) {
    fmt::print(stderr, "  {:>7} trips  {:<6}  way {} at {:.6f},{:.6f}\n", count_text(trips), to_string(place.kind),
               place.way, place.location.lon, place.location.lat);
  }
}

double standing_seconds(const LoggedTrip& trip) {
  double seconds = 0;
  for (const Stand& stand : trip.stands) seconds += stand.duration_s;
  return seconds;
}

// The geometry is in WKT.
std::string csv_row(const LoggedTrip& trip) {
  std::string row =
      fmt::format("{},{},{},{:.1f},{:.1f},{},{:.1f},{},{},{:.3f},{},", csv_text(trip.vehicle), to_string(trip.start),
                  to_string(trip.end), trip.distance_m, trip.moving_s, trip.stands.size(), standing_seconds(trip),
                  trip.fixes, trip.matched_fixes, trip.confidence, trip.contradictions.size());
  if (trip.lines.empty()) return row + '\n';
  row += "\"MULTILINESTRING (";
  for (const std::vector<Coordinate>& line : trip.lines) {
    row += '(';
    for (const Coordinate place : line) fmt::format_to(std::back_inserter(row), "{:.6f} {:.6f},", place.lon, place.lat);
    row.replace(row.size() - 1, 1, "),");
  }
  return row.replace(row.size() - 1, 1, ")\"\n");
}

std::string feature_of(const LoggedTrip& trip) {
  http::JsonWriter json;
  json.raw(R"({"type":"Feature","properties":{"vehicle":)").string(trip.vehicle);
  json.raw(R"(,"start":)").string(to_string(trip.start)).raw(R"(,"end":)").string(to_string(trip.end));
  json.raw(R"(,"distance_m":)").tenths(trip.distance_m).raw(R"(,"moving_s":)").tenths(trip.moving_s);
  json.raw(R"(,"stands":)").array(trip.stands, [&](const Stand& stand) {
    json.raw(R"({"location":)").coordinate(stand.location).raw(R"(,"start":)").string(to_string(stand.start));
    json.raw(R"(,"duration_s":)").tenths(stand.duration_s).raw("}");
  });
  json.raw(R"(,"standing_s":)").tenths(standing_seconds(trip));
  json.raw(R"(,"fixes":)").count(trip.fixes).raw(R"(,"matched_fixes":)").count(trip.matched_fixes);
  json.raw(R"(,"confidence":)").number(trip.confidence, 3);
  http::write_contradictions(json, trip.contradictions);
  if (trip.lines.empty()) return json.raw(R"(},"geometry":null})").take();
  json.raw(R"(},"geometry":{"type":"MultiLineString","coordinates":)")
      .array(trip.lines, [&](const std::vector<Coordinate>& line) {
        json.array(line, [&](Coordinate place) { json.coordinate(place); });
      });
  return json.raw("}}").take();
}

// Calls `work` with the options, and shows its progress meanwhile.
template <class Work>
auto with_progress(LogOptions options, const Work& work) {
  ProgressDisplay display;
  options.on_progress = [&](const BuildProgress& progress) { display.show(progress); };
  return work(options);
}

}  // namespace

void run_match(const LogArguments& arguments) {
  const std::filesystem::path& file = arguments.options.output;
  refuse_to_replace(file, arguments.input.logs);
  const bool as_geojson = arguments.format.empty() ? plain_heading(file.extension().string()).ends_with("json")
                                                   : arguments.format == "geojson";
  const Router router = router_for(arguments);
  OutputFile output(file);
  std::string_view separator = "\n";
  output.write(as_geojson ? R"({"type":"FeatureCollection","features":[)"
                          : "vehicle,start,end,distance_m,moving_s,stands,standing_s,fixes,matched_fixes,confidence,"
                            "contradictions,geometry\n");
  const LogReport report = with_progress(arguments.input, [&](const LogOptions& options) {
    return match_logs(router, options, [&](const LoggedTrip& trip) {
      output.write(as_geojson ? std::string(std::exchange(separator, ",\n")) + feature_of(trip) : csv_row(trip));
    });
  });
  print_log_report(report);
  if (report.matched_trips == 0)
    throw std::runtime_error(
        "no trip lies on this map; is it the right one, and are longitude and latitude named rightly?");
  if (as_geojson) output.write("]}\n");
  output.commit();
}

void run_learn(const LogArguments& arguments) {
  const LearnOptions& files = arguments.options;
  for (const auto& others : {arguments.input.logs, files.totals, std::vector{files.output, files.save_totals}})
    refuse_to_replace(arguments.report, others);
  const Router router = router_for(arguments);
  std::optional<OutputFile> page;
  if (!arguments.report.empty()) page.emplace(arguments.report);
  const LearnReport report =
      with_progress(arguments.input, [&](const LogOptions& input) { return learn_speeds(router, input, files); });
  print_log_report(report.logs);
  for (const std::string& warning : report.warnings) fmt::print(stderr, "waymark: warning: {}\n", printable(warning));
  fmt::print("{}\n", coverage_text(report));
  if (report.error.trips > 0) fmt::print("{}\n", error_text(report.error));
  fmt::print("Wrote {}; give it to waymark build as --speeds.\n", printable(arguments.options.output.string()));
  if (!page) return;
  page->write(learn_page(report));
  page->commit();
}

}  // namespace waymark::cli
