#pragma once

#include "preprocess/network/segments.h"

namespace waymark {

// The rules that bind something, each in the zone of its place. Flags the arcs that timed turns lead onto.
TimedRules place_timed_rules(const MapRules& rules, const RoadZones& zones, Segments& segments);

bool names_holidays(const TimedRules& rules);

}  // namespace waymark
