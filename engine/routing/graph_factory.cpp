#include "engine/routing/graph_factory.h"

#include <utility>

namespace waymark {

SharedGraph derive_graph(const VehicleKey& key, const LiveStretches& live, const SimilarGraphs& similar,
                         std::optional<Tailoring> tailoring) {
  const ProfileData& profile = similar.own_vehicle->profile();
  const auto restretched = [&](const RoutingGraph& base, Tailoring own) {
    return std::make_shared<RoutingGraph>(base, Weighting(base.weighting(), live, std::move(own)));
  };
  if (const SharedGraph& same = similar.same_vehicle)
    return same->weighting().live() == live ? same : restretched(*same, same->weighting().tailoring());
  if (!tailoring) tailoring = key.tailoring(profile, {});
  if (similar.bare_vehicle) return restretched(*similar.bare_vehicle, std::move(*tailoring));
  if (!key.kind) return restretched(*similar.own_vehicle, std::move(*tailoring));
  return std::make_shared<RoutingGraph>(*similar.own_vehicle,
                                        Weighting(profile.network(), key.access(profile), live, std::move(*tailoring)));
}

}  // namespace waymark
