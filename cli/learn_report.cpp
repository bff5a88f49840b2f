#include "cli/learn_report.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numbers>

#include "cli/report_files.h"
#include "cli/text.h"

namespace waymark::cli {
namespace {

struct SpeedBand {
  double below_kmh;
  std::string_view colour;
  std::string_view label;
};

// From the scale "inferno", whose order colour-blind readers see too.
constexpr auto kSpeedBands = std::to_array<SpeedBand>({{15, "#160b39", "under 15"},
                                                       {25, "#6a176e", "15 to 25"},
                                                       {40, "#bc3754", "25 to 40"},
                                                       {70, "#f37819", "40 to 70"},
                                                       {INFINITY, "#f6c01e", "70 km/h or more"}});

std::string hour_chart(const LearnReport& report) {
  constexpr double kHeight = 200;
  constexpr double kLeft = 44;
  constexpr double kHourWidth = 36;
  double top = 0.1;
  for (const PredictionFigures& hour : report.error_by_hour) top = std::max({top, hour.mean_before, hour.mean_after});
  top = std::ceil(top * 5) / 5;
  std::string svg = R"(<svg viewBox="0 -10 920 240" role="img" aria-label="Mean error by hour, before and after">)";
  for (int line = 0; line <= 4; ++line) {
    svg += fmt::format(
        R"(<path class="grid" d="M{0} {1}H920"/><text x="{2}" y="{1}" dy="4" text-anchor="end">{3:.0f}%</text>)", kLeft,
        kHeight * (1 - line / 4.0), kLeft - 6, 25 * line * top);
  }
  for (std::size_t hour = 0; hour < report.error_by_hour.size(); ++hour) {
    const PredictionFigures& error = report.error_by_hour.at(hour);
    const double left = kLeft + kHourWidth * static_cast<double>(hour);
    for (const auto& [shift, share, colour] :
         {std::tuple(4, error.mean_before, "#b8c0ca"), std::tuple(18, error.mean_after, "#0072b2")}) {
      svg += fmt::format(
          R"(<rect x="{}" y="{:.1f}" width="14" height="{:.1f}" fill="{}"><title>{:.1f}% on {} trips</title></rect>)",
          left + shift, kHeight * (1 - share / top), kHeight * share / top, colour, 100 * share, error.trips);
    }
    svg += fmt::format(R"(<text x="{}" y="220" text-anchor="middle">{:02}</text>)", left + kHourWidth / 2, hour);
  }
  return svg + "</svg>";
}

// Without the outermost few, so that one long trip does not shrink the town.
std::pair<double, double> usual_range(std::span<const detail::SeenRoad> roads, double Coordinate::*axis) {
  constexpr double kMarginDegrees = 0.003;
  std::vector<double> values;
  values.reserve(roads.size());
  for (const detail::SeenRoad& road : roads)
    values.insert(values.end(), {road.line.front().*axis, road.line.back().*axis});
  std::ranges::sort(values);
  const std::size_t left_out = values.size() / 25;
  return {values[left_out] - kMarginDegrees, values[values.size() - 1 - left_out] + kMarginDegrees};
}

std::string speed_map(std::span<const detail::SeenRoad> roads) {
  constexpr double kSide = 4000;
  if (roads.empty()) return {};
  const auto [west, east] = usual_range(roads, &Coordinate::lon);
  const auto [south, north] = usual_range(roads, &Coordinate::lat);
  const double narrowing = std::cos(north * std::numbers::pi / 180);
  const double scale = kSide / std::max((east - west) * narrowing, north - south);
  std::array<std::string, kSpeedBands.size()> paths;
  for (const detail::SeenRoad& road : roads) {
    const auto band =
        std::ranges::count_if(kSpeedBands, [&](const SpeedBand& each) { return each.below_kmh <= road.speed_kmh; });
    char command = 'M';
    for (const Coordinate place : road.line)
      paths.at(static_cast<std::size_t>(band)) +=
          fmt::format("{}{:.0f} {:.0f}", std::exchange(command, 'L'), (place.lon - west) * narrowing * scale,
                      (north - place.lat) * scale);
  }
  std::string legend;
  std::string svg = fmt::format(
      R"(<svg viewBox="0 0 {:.0f} {:.0f}" role="img" aria-label="Map of the learned speeds" stroke-width="6">)",
      (east - west) * narrowing * scale, (north - south) * scale);
  for (std::size_t band = 0; band < paths.size(); ++band) {
    svg += fmt::format(R"(<path stroke="{}" d="{}"/>)", kSpeedBands.at(band).colour, paths.at(band));
    legend += fmt::format(R"(<span style="color:{}">&#9632;</span> {} &ensp;)", kSpeedBands.at(band).colour,
                          kSpeedBands.at(band).label);
  }
  return fmt::format("<figcaption>{}</figcaption>{}</svg>", legend, svg);
}

}  // namespace

std::string coverage_text(const LearnReport& report) {
  return fmt::format("Learned from {} trips, which saw {:.1f}% of the network's length and {:.1f}% of its main roads.",
                     count_text(report.trips), 100 * report.seen_share, 100 * report.seen_share_of_main_roads);
}

std::string error_text(const PredictionFigures& error) {
  return fmt::format(
      "On {} held-out trips, the mean error of a duration was {:.1f}% before and is {:.1f}% after.\n"
      "The median duration was {:.2f} times the true one before and is {:.2f} times after.",
      count_text(error.trips), 100 * error.mean_before, 100 * error.mean_after, error.median_ratio_before,
      error.median_ratio_after);
}

std::string learn_page(const LearnReport& report) {
  std::string warnings;
  for (const std::string& warning : report.warnings)
    warnings += fmt::format("<p><strong>Warning:</strong> {}.</p>", markup_text(warning));
  const bool is_tested = report.error.trips > 0;
  return fmt::format(fmt::runtime(report_file("learn.template")), fmt::arg("style", report_file("report.style")),
                     fmt::arg("coverage", coverage_text(report)), fmt::arg("warnings", warnings),
                     fmt::arg("error", is_tested ? error_text(report.error) : "It could not be measured."),
                     fmt::arg("chart", is_tested ? hour_chart(report) : ""), fmt::arg("map", speed_map(report.roads)),
                     fmt::arg("version", version()));
}

}  // namespace waymark::cli
