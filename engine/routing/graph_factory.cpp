#include "engine/routing/graph_factory.h"

#include <utility>

namespace waymark {

SharedGraph derive_graph(const VehicleKey& key, const LiveStretches& live, const SimilarGraphs& similar,
                         std::optional<Stretches> avoided) {
  const ProfileData& profile = similar.own_vehicle->profile();
  const auto restretched = [&](const RoutingGraph& base, Stretches closed) {
    return std::make_shared<RoutingGraph>(base, Weighting(base.weighting(), live, std::move(closed)));
  };
  if (const SharedGraph& same = similar.same_vehicle)
    return same->weighting().live() == live ? same : restretched(*same, same->weighting().avoided());
  if (!avoided) avoided = covered_by(profile, key.avoid, {});
  if (similar.without_areas) return restretched(*similar.without_areas, std::move(*avoided));
  if (!key.kind) return restretched(*similar.own_vehicle, std::move(*avoided));
  return std::make_shared<RoutingGraph>(*similar.own_vehicle,
                                        Weighting(profile.network(), key.access(profile), live, std::move(*avoided)));
}

}  // namespace waymark
