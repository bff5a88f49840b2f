#include "engine/routing/graph_factory.h"

#include <utility>

namespace waymark {

SharedGraph derive_graph(const VehicleKey& key, const LiveStretches& live, const SimilarGraphs& similar,
                         std::optional<Stretches> avoided) {
  const ProfileData& profile = similar.own_vehicle->profile();
  const auto from = [&](const RoutingGraph& base, AccessFlags access, Stretches closed) {
    return std::make_shared<RoutingGraph>(base,
                                          Weighting(profile.network(), std::move(access), live, std::move(closed)));
  };
  if (const SharedGraph& same = similar.same_vehicle) {
    const Weighting& before = same->weighting();
    return before.live() == live ? same : from(*same, before.access(), before.avoided());
  }
  if (!avoided) avoided = covered_by(profile, key.avoid, {});
  if (const SharedGraph& alike = similar.without_areas)
    return from(*alike, alike->weighting().access(), std::move(*avoided));
  return from(*similar.own_vehicle, key.access(profile), std::move(*avoided));
}

}  // namespace waymark
