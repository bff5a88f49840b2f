#include <fmt/format.h>

#include <algorithm>

#include "engine/base/output_file.h"
#include "engine/services/match_service.h"
#include "preprocess/learning/learned_files.h"
#include "preprocess/learning/observation.h"
#include "preprocess/learning/prediction.h"

namespace waymark {
namespace {

constexpr std::size_t kFewestHeldOut = 10;
constexpr std::uint64_t kFewestTrips = 200;
constexpr std::size_t kMostSeenRoads = 20'000;
constexpr std::size_t kRushHour = 2 * 24 + 17;

SpeedModel model_of(const RoutingGraph& graph, const Totals& totals) {
  SpeedModel model = estimate_speeds(graph.profile(), totals);
  calibrate(model, predict(graph, &model, totals));
  return model;
}

// The ratios of predicted durations to true ones.
struct Ratios {
  std::vector<double> before;
  std::vector<double> after;

  PredictionFigures error() {
    if (before.empty()) return {};
    const auto mean_error = [](std::span<const double> ratios) {
      double sum = 0;
      for (const double ratio : ratios) sum += std::abs(ratio - 1);
      return sum / static_cast<double>(ratios.size());
    };
    std::ranges::sort(before);
    std::ranges::sort(after);
    return {before.size(), mean_error(before), mean_error(after), before[before.size() / 2], after[after.size() / 2]};
  }
};

void test_on_held_out(const RoutingGraph& graph, const SplitTotals& totals, LearnReport& report) {
  if (totals[kHeldOut].samples.size() < kFewestHeldOut || totals[kTraining].trips == 0) {
    report.warnings.emplace_back("too few trips go straight from one place to another to measure the error");
    return;
  }
  const SpeedModel model = model_of(graph, totals[kTraining]);
  const std::vector<Prediction> before = predict(graph, nullptr, totals[kHeldOut]);
  const std::vector<Prediction> after = predict(graph, &model, totals[kHeldOut]);
  Ratios all;
  std::array<Ratios, 24> by_hour;
  for (std::size_t i = 0; i < before.size(); ++i) {
    if (before[i].duration() == 0) continue;
    for (Ratios* ratios : {&all, &by_hour.at(before[i].trip.minute_of_week / 60 % 24)}) {
      ratios->before.push_back(before[i].duration() / before[i].trip.duration);
      ratios->after.push_back(after[i].duration() / before[i].trip.duration);
    }
  }
  report.error = all.error();
  std::ranges::transform(by_hour, report.error_by_hour.begin(), &Ratios::error);
}

double seen_share(const Network& network, const Totals& totals, RoadGroup least_group) {
  double seen = 0;
  double all = 0;
  for (const ArcId arc : network.arcs.ids()) {
    const Arc& road = network.arcs[arc];
    if (!road.is_open() || road.has(Arc::kFerry) || group_of(road.road_class) > least_group) continue;
    all += road.cost.distance;
    seen += totals.arcs.contains(arc) ? road.cost.distance : 0;
  }
  return all > 0 ? seen / all : 0;
}

std::vector<detail::SeenRoad> most_seen_roads(const ProfileData& profile, const Totals& totals,
                                              const SpeedModel& model) {
  std::vector<std::pair<std::int64_t, ArcId>> arcs;
  for (const auto& [arc, parts] : totals.arcs) {
    Tally all;
    for (const Tally tally : parts) all += tally;
    arcs.emplace_back(all.taken, arc);
  }
  std::ranges::sort(arcs, std::greater());
  arcs.resize(std::min(arcs.size(), kMostSeenRoads));
  std::vector<detail::SeenRoad> roads;
  for (const auto& [taken, arc] : arcs) {
    const Cost& usual = profile.network().arcs[arc].cost;
    detail::SeenRoad& road = roads.emplace_back();
    road.speed_kmh = 3.6 * to_metres(usual.distance) /
                     (to_seconds(std::max(usual.duration, 1)) * model.slowness(profile.network(), arc, kRushHour));
    const ArcPoints points(profile.shapes(), arc);
    for (std::size_t i = 0; i < points.size(); ++i)
      road.line.push_back(profile.shapes().location(points.point(i)).degrees());
  }
  return roads;
}

}  // namespace

LearnReport learn_speeds(const Router& router, const LogOptions& input, const LearnOptions& options) {
  if (options.output.empty() || (input.logs.empty() && options.totals.empty()))
    throw Error(ErrorCode::kInvalidOptions, "Learning needs logs or totals, and a file for the speeds.");
  refuse_to_replace(options.output, options.totals);
  refuse_to_replace(options.output, {&options.save_totals, 1});
  for (const auto& file : {options.output, options.save_totals}) refuse_to_replace(file, input.logs);
  // Before the work, so that a bad path shows at once.
  OutputFile output(options.output);
  std::optional<OutputFile> saved;
  if (!options.save_totals.empty()) saved.emplace(options.save_totals);

  const Context context = context_of(router, {.profile = input.profile});
  const RoutingGraph& graph = *context.graph;
  const ProfileData& profile = graph.profile();
  LearnReport report;
  SplitTotals totals;
  for (const std::filesystem::path& file : options.totals) {
    if (const std::size_t unknown = add_saved_totals(profile, file, totals); unknown > 0)
      report.warnings.push_back(fmt::format("{} roads of {} are not on this map", unknown, file.string()));
  }
  report.logs = walk_logs(router, input, [&](const RawTrip& trip) { return observe(trip, input.accuracy_m, totals); });
  report.trips = totals[kTraining].trips + totals[kHeldOut].trips;
  if (report.trips == 0) {
    throw Error(
        ErrorCode::kBadInput,
        fmt::format("There is too little data: none of the {} trips in the logs can be followed on this map. Is it the "
                    "right one, and are longitude and latitude named rightly?",
                    report.logs.trips));
  }
  if (report.trips < kFewestTrips)
    report.warnings.push_back(
        fmt::format("{} trips are too little data for single roads and hours; {} or more give a fair estimate",
                    report.trips, kFewestTrips));
  if (router.info().timezones.empty())
    report.warnings.emplace_back(
        "the dataset has no time zone, so hours are as the logs have them, and UTC for Unix times; build it with "
        "--timezone");

  if (input.on_progress) input.on_progress({"estimate", 0});
  if (saved) saved->write(totals_csv(profile, totals));
  test_on_held_out(graph, totals, report);
  Totals& all = totals[kTraining];
  all += totals[kHeldOut];
  const SpeedModel model = model_of(graph, all);
  report.seen_share = seen_share(profile.network(), all, kSideRoads);
  report.seen_share_of_main_roads = seen_share(profile.network(), all, kMainRoads);
  report.roads = most_seen_roads(profile, all, model);
  output.write(speeds_csv(profile, model));
  output.commit();
  if (saved) saved->commit();
  return report;
}

}  // namespace waymark
