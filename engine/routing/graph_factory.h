#pragma once

#include <memory>
#include <optional>

#include "engine/routing/routing_graph.h"
#include "engine/routing/traffic_state.h"
#include "engine/routing/vehicle_key.h"

namespace waymark {

// The graphs that a new one can be derived from, under any traffic, and the closest first. Only the last must exist.
struct SimilarGraphs {
  SharedGraph same_vehicle;
  SharedGraph bare_vehicle;  // Or with other areas.
  SharedGraph own_vehicle;
};

// The vehicle's graph under `live`. `tailoring` is the key's, if that is known already.
SharedGraph derive_graph(const VehicleKey& key, const LiveStretches& live, const SimilarGraphs& similar,
                         std::optional<Tailoring> tailoring = {});

}  // namespace waymark
