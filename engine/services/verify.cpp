#include "engine/store/structure.h"
#include "engine/view/route_check.h"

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
    const View stored(profile);
    verification.routes += check_routes(store, stored, {.sources = 10, .ch_targets = 50, .other_targets = 2});
    // A customized view shares the other algorithms with the stored one.
    verification.routes += check_routes(store, View(stored, stored.roads()), {.sources = 10, .ch_targets = 50});
  }
  return verification;
}

}  // namespace waymark
