#pragma once

#include <vector>

#include "engine/base/lazy.h"
#include "engine/clock/calendar.h"
#include "engine/graph/typical_speeds.h"
#include "engine/weighting/timed_rules.h"
#include "engine/weighting/vehicle_limits.h"

namespace waymark {

// What a dataset knows of one profile's roads through time.
struct TimedMap {
  const Network& network;
  const VehicleLimits& limits;
  TimedRules rules;
  TypicalSpeeds speeds;
  RoadZones zones;
  Calendar calendar;
  std::vector<OpeningHours> hours = rules.parsed_hours();  // By schedule.
  std::unique_ptr<Lazy<std::vector<VertexId>>> found_vertices = std::make_unique<Lazy<std::vector<VertexId>>>();

  // Those whose moves are timed.
  const std::vector<VertexId>& timed_vertices() const {
    return found_vertices->get([&] {
      std::vector<VertexId> found;
      for (const VertexId vertex : network.moves.ids()) {
        if (!network.moves[vertex].empty() && network.moves[vertex].front().has(Move::kTimed)) found.push_back(vertex);
      }
      return found;
    });
  }
};

}  // namespace waymark
