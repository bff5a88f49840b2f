#pragma once

#include "preprocess/learning/totals.h"
#include "preprocess/logs/log_walk.h"

namespace waymark {

// Matches a trip. The outcome adds what was driven to `totals`, which must outlive it.
TripOutcome observe(const RawTrip& trip, double accuracy_m, SplitTotals& totals);

}  // namespace waymark
