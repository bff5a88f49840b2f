#pragma once

#include "engine/routing/routing_graph.h"
#include "preprocess/learning/speed_model.h"

namespace waymark {

// A sample trip, as a route between its ends would have it.
struct Prediction {
  SampleTrip trip;
  std::array<double, kRoadGroups> on_roads{};  // Centiseconds.
  double turns = 0;
  std::int32_t distance = 0;

  double duration() const { return on_roads[kFastRoads] + on_roads[kMainRoads] + on_roads[kSideRoads] + turns; }
};

// One for each sample. It has no duration if there is no route. Without a model, the speeds are the profile's.
std::vector<Prediction> predict(const RoutingGraph& graph, const SpeedModel* model, const Totals& totals);

// A search likes the roads that were underestimated, and a driver takes not always the quickest. So this scales the
// model until routes take as long as the sample trips did.
void calibrate(SpeedModel& model, std::span<const Prediction> predictions);

}  // namespace waymark
