#pragma once

#include "engine/routing/graph_provider.h"
#include "engine/timed/conditions.h"

namespace waymark {

// One request's vehicle through time, under the traffic that it began with. Safe to use from many threads.
class TimedGraphs {
 public:
  TimedGraphs(GraphProvider& provider, ResolvedVehicle vehicle, TimedRoads roads)
      : provider_(provider), vehicle_(std::move(vehicle)), roads_(std::move(roads)) {}

  const TimedRoads& roads() const { return roads_; }

  SharedGraph get(Period period, Reading reading, Meter meter) const {
    return provider_.get(vehicle_, {roads_, period, reading}, meter);
  }
  Readiness readiness(Period period, Reading reading) const {
    return provider_.readiness(vehicle_, {roads_, period, reading});
  }

  // As GraphProvider's.
  SharedGraph bound_if_earned(Period period) const {
    return provider_.get_if_earned(vehicle_, {roads_, period, Reading::kBestCase});
  }
  void note_work_without_bound(Period period, std::uint64_t settled) const {
    provider_.note_work_without(vehicle_, {roads_, period, Reading::kBestCase}, settled);
  }

 private:
  GraphProvider& provider_;
  ResolvedVehicle vehicle_;
  TimedRoads roads_;
};

}  // namespace waymark
