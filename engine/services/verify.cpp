#include "engine/routing/route_check.h"
#include "engine/store/structure.h"

namespace waymark {

Verification verify(const std::filesystem::path& dataset) {
  const StoreReader store(dataset);
  store.verify_checksums();
  const Workers workers(0);
  Verification verification;
  for (const auto& [name, record] : store.manifest().arrays) verification.bytes += record.bytes;
  for (const ProfileInfo& info : store.manifest().info.profiles) {
    check_structure(store, info.name);
    const ProfileData profile(store, info, workers);
    const RoutingGraph stored(profile);
    verification.routes += check_routes(store, stored, {.sources = 10, .ch_targets = 50, .other_targets = 2});
    // A customized graph shares the other algorithms with the stored one.
    verification.routes +=
        check_routes(store, RoutingGraph(stored, stored.weighting()), {.sources = 10, .ch_targets = 50});
  }
  return verification;
}

}  // namespace waymark
