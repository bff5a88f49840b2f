#pragma once

#include <functional>

#include "engine/runtime/context.h"
#include "preprocess/logs/trip_cutter.h"
#include "waymark/logs.h"

namespace waymark {

// One trip of the logs, ready to be matched.
struct RawTrip {
  std::string_view vehicle;
  std::span<const LoggedFix> fixes;
  MatchRequest request;
  Context context;

  // What the map's clocks showed, or without a zone the log's.
  Time time_of(const LoggedFix& fix, SegmentId near = {}) const;
};

// What was made of a trip.
struct TripOutcome {
  bool is_matched = false;
  std::vector<Contradiction> contradictions{};
  std::function<void()> deliver{};  // Runs on the calling thread, in the trips' order.
};

// Reads the logs, and calls `work` for their trips on all cores.
LogReport walk_logs(const Router& router, const LogOptions& options,
                    const std::function<TripOutcome(const RawTrip&)>& work);

}  // namespace waymark
