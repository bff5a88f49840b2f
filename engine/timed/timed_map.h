#pragma once

#include <vector>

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
};

}  // namespace waymark
