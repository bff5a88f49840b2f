#include "cli/report.h"

#include <fmt/format.h>

#include <algorithm>

#include "cli/compare_text.h"
#include "cli/report_charts.h"
#include "cli/report_files.h"
#include "cli/report_picture.h"
#include "cli/text.h"

namespace waymark::cli {
namespace {

std::string table_html(const Comparison& comparison) {
  std::string html = "<div class='wide'><table>";
  std::string_view tag = "th";
  for (const ComparisonRow& row : comparison_rows(comparison)) {
    html += tag == "th" ? "<tr>" : fmt::format("<tr class='{}'>", row.front());
    for (const std::string& cell : row) html += fmt::format("<{0}>{1}</{0}>", tag, cell);
    html += "</tr>\n";
    tag = "td";
  }
  return html + fmt::format("</table></div><p>{}</p>", comparison_notes(comparison));
}

std::string trip_html(const Router& router, const CompareRequest& request, const ProfileInfo& profile) {
  const std::vector<Point> ends = {profile.example_trip[0], profile.example_trip[1]};
  if (!router.route({.profile = request.profile, .points = ends, .vehicle = request.vehicle}))
    return "<p>The example trip has no route with this vehicle and traffic.</p>";
  const Exploration exploration = explore(router, {.profile = request.profile,
                                                   .points = ends,
                                                   .vehicle = request.vehicle,
                                                   .algorithms = request.algorithms,
                                                   .most_visits = 10'000});
  return search_space_pictures(router, request, exploration);
}

}  // namespace

std::string report_page(const Router& router, const CompareRequest& request, const Comparison& comparison,
                        std::string_view conditions) {
  const DatasetInfo info = router.info();
  const ProfileInfo& profile = *std::ranges::find(info.profiles, comparison.profile, &ProfileInfo::name);
  std::string sources;
  for (const SourceInfo& source : info.sources) sources += (sources.empty() ? "" : ", ") + markup_text(source.name);
  return fmt::format(
      fmt::runtime(report_file("report.template")), fmt::arg("style", report_file("report.style")),
      fmt::arg("sources", sources), fmt::arg("vertices", count_text(profile.vertices)),
      fmt::arg("edges", count_text(profile.edges)), fmt::arg("graph_time", elapsed_text(profile.graph.build_seconds)),
      fmt::arg("graph_size", bytes_text(profile.graph.bytes)),
      fmt::arg("caption", markup_text(comparison_caption(comparison, request.seed) + std::string(conditions))),
      fmt::arg("mismatch", request.epsilon == 1
                               ? "A mismatch is a weight other than Dijkstra's."
                               : "For an inexact algorithm, a mismatch is a weight below Dijkstra's or above epsilon "
                                 "times that. For the others, it is any weight but Dijkstra's."),
      fmt::arg("table", table_html(comparison)), fmt::arg("rank_charts", rank_charts(comparison)),
      fmt::arg("time", request.timing.depart_at ? "These pictures leave the departure time out." : ""),
      fmt::arg("pictures", trip_html(router, request, profile)), fmt::arg("version", version()),
      fmt::arg("dataset_version", markup_text(info.version)),
      fmt::arg("credit", is_from_osm(router) ? "Map data © OpenStreetMap contributors, under the ODbL." : ""));
}

}  // namespace waymark::cli
