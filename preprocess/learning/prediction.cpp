#include "preprocess/learning/prediction.h"

#include <algorithm>

#include "engine/routing/pathfinder.h"
#include "engine/services/itinerary.h"

namespace waymark {
namespace {

constexpr std::size_t kTypicalHour = 2 * 24 + 14;  // Routes are chosen as on a Tuesday afternoon.
constexpr std::size_t kSamplesPerBlock = 64;

// A trip that is much longer than the route had another errand.
constexpr double kMostDetour = 1.6;

// Each correction's prior counts as so many trips that need none.
constexpr double kOverallPrior = 2;
constexpr double kGroupPrior = 15;
constexpr double kDayPartPrior = 30;
constexpr double kHourPrior = 60;

// Errors beyond this share count as if they were no larger.
constexpr double kLargestPull = 0.15;
constexpr int kCalibrationRounds = 30;

Weighting weighting_for(const RoutingGraph& graph, const SpeedModel* model) {
  const Network& network = graph.profile().network();
  AccessFlags access = graph.weighting().access();
  Durations durations(network.arcs.size(), 0);
  for (const ArcId arc : network.arcs.ids()) {
    if (!network.arcs[arc].is_open()) continue;
    access.change(arc, 0, AccessFlags::kPaced);
    const double duration =
        network.arcs[arc].cost.duration * (model != nullptr ? model->slowness(network, arc, kTypicalHour) : 1);
    durations[arc] = static_cast<std::int32_t>(std::min<double>(std::round(duration), kHeaviestArc));
  }
  return {network,
          std::move(access),
          std::make_shared<StretchMap>(),
          {std::make_shared<Stretches>(graph.weighting().avoided())},
          std::move(durations)};
}

void predict_one(const RoutingGraph& graph, Pathfinder& pathfinder, const SpeedModel* model, Prediction& prediction) {
  const Network& network = graph.profile().network();
  std::vector<Snap> stops = graph.nearest(prediction.trip.from.degrees(), Snapping::kDefault, 1);
  for (Snap& end : graph.nearest(prediction.trip.to.degrees(), Snapping::kDefault, 1)) stops.push_back(std::move(end));
  if (stops.size() < 2) return;
  const auto paths = plan_itinerary(graph.weighting(), stops, {.with_turns = true}, [&](const Itinerary& asked) {
    return pathfinder.search(asked.sources(), asked.targets()) < kInfinity ? std::optional(pathfinder.path(true))
                                                                           : std::nullopt;
  });
  if (!paths) return;
  prediction.distance = paths->front().cost.distance;
  for (const auto& [arc, from, to, tail, turn] : paths->front().traversals) {
    const auto hour =
        static_cast<std::size_t>((prediction.trip.minute_of_week + prediction.duration() / kTicksPerSecond / 60) / 60);
    prediction.turns += turn.duration;
    prediction.on_roads[group_of(network.arcs[arc].road_class)] +=
        (network.cost_up_to(arc, to) - network.cost_up_to(arc, from)).duration *
        (model != nullptr ? model->slowness(network, arc, hour) : 1);
  }
}

// The logarithm of a factor on some of the roads in some of the hours.
struct Correction {
  std::function<bool(std::size_t group, std::size_t hour_of_week)> covers;
  double prior;
  double amount = 0;
};

std::vector<Correction> all_corrections() {
  std::vector<Correction> all = {{[](std::size_t, std::size_t) { return true; }, kOverallPrior}};
  for (std::size_t i = 0; i < kRoadGroups; ++i)
    all.push_back({[i](std::size_t group, std::size_t) { return group == i; }, kGroupPrior});
  for (std::size_t i = 0; i < kDayParts; ++i)
    all.push_back({[i](std::size_t, std::size_t hour) { return day_part_of(hour) == i; }, kDayPartPrior});
  for (std::size_t i = 0; i < 24; ++i)
    all.push_back({[i](std::size_t, std::size_t hour) { return hour % 24 == i && !is_weekend(hour); }, kHourPrior});
  return all;
}

// One step of Gauss and Newton, on Huber's loss of the logarithms.
void improve(Correction& correction, std::span<Prediction> trips) {
  const auto covers = [&](const Prediction& each, std::size_t group) {
    return correction.covers(group, each.trip.minute_of_week / 60);
  };
  double pull = -correction.prior * correction.amount;
  double stiffness = correction.prior;
  for (const Prediction& each : trips) {
    double share = 0;
    for (std::size_t group = 0; group < kRoadGroups; ++group)
      share += covers(each, group) ? each.on_roads[group] / each.duration() : 0;
    if (share == 0) continue;
    pull += share * std::clamp(std::log(each.trip.duration / each.duration()), -kLargestPull, kLargestPull);
    stiffness += share * share;
  }
  correction.amount += pull / stiffness;
  const double factor = std::exp(pull / stiffness);
  for (Prediction& each : trips) {
    for (std::size_t group = 0; group < kRoadGroups; ++group) each.on_roads[group] *= covers(each, group) ? factor : 1;
  }
}

}  // namespace

std::vector<Prediction> predict(const RoutingGraph& graph, const SpeedModel* model, const Totals& totals) {
  std::vector<Prediction> predictions;
  predictions.reserve(totals.samples.size());
  for (const auto& [hash, trip] : totals.samples) predictions.push_back({trip});
  const RoutingGraph paced(graph, weighting_for(graph, model));
  graph.profile().workers().for_blocks(predictions.size(), kSamplesPerBlock, [&](std::size_t begin, std::size_t end) {
    Pathfinder pathfinder(paced, Algorithm::kCh);
    for (std::size_t i = begin; i < end; ++i) predict_one(paced, pathfinder, model, predictions[i]);
  });
  return predictions;
}

void calibrate(SpeedModel& model, std::span<const Prediction> predictions) {
  std::vector<Prediction> trips;
  std::ranges::copy_if(predictions, std::back_inserter(trips), [](const Prediction& each) {
    return each.duration() > 0 && each.trip.distance < kMostDetour * each.distance &&
           each.distance < kMostDetour * each.trip.distance;
  });
  std::vector<Correction> corrections = all_corrections();
  for (int round = 0; round < kCalibrationRounds; ++round) {
    for (Correction& correction : corrections) improve(correction, trips);
  }
  for (const auto& [covers, prior, amount] : corrections) {
    for (std::size_t group = 0; group < kRoadGroups; ++group) {
      for (std::size_t hour = 0; hour < kHoursOfWeek; ++hour)
        model.of_hour[group][hour] *= covers(group, hour) ? std::exp(amount) : 1;
    }
  }
}

}  // namespace waymark
