#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "engine/routing/routing_graph.h"
#include "engine/runtime/request_time.h"
#include "engine/search/meter.h"

namespace waymark {

class Dataset;
class Passes;

// The destination-only areas that a trip may use freely, by their numbers in its request. Sorted.
using Pass = std::vector<std::size_t>;

// What a request's profile, preset and vehicle come to. Each service takes one.
struct Context {
  std::shared_ptr<const Dataset> dataset;  // Keeps the data alive through a reload.
  std::shared_ptr<const RoutingGraph> graph;
  std::string_view dataset_version;
  std::uint64_t traffic_version = 0;
  Approach approach = Approach::kUnrestricted;  // For the points without their own.
  Budget budget{};
  Size size{};  // Of the vehicle.

  // With one, `graph` is frozen at it. If the clock runs and the service does not begin frozen, it is the best case.
  std::optional<RequestTime> time{};

  std::shared_ptr<const TimedGraphs> history{};  // For a trace with dates.
  const Preset* preset = nullptr;
  std::span<const NamedZone* const> zones{};  // Those that bind the vehicle.
  std::shared_ptr<const Passes> passes{};     // Null without destination-only areas, and once it has a pass.

  // For a trip with an end there. See passes.h.
  Pass pass_at(Coordinate place) const;
  Context with(const Pass& pass) const;

  bool clock_runs() const { return time && time->runs; }

  const Workers& workers() const { return graph->profile().workers(); }
  Meter meter() const { return Meter(budget); }

  SearchStats stamped(SearchStats stats) const {
    stats.dataset_version = dataset_version;
    stats.traffic_version = traffic_version;
    return stats;
  }
};

}  // namespace waymark
