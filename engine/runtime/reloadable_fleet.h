#pragma once

#include <filesystem>
#include <memory>
#include <mutex>

#include "engine/runtime/fleet.h"

namespace waymark {

// The fleet in force for a dataset's path. Safe to use from many threads.
class ReloadableFleet {
 public:
  ReloadableFleet(const std::filesystem::path& dataset, const RouterOptions& options);

  // It stays whole for as long as it is held.
  std::shared_ptr<Fleet> current() const {
    const std::lock_guard lock(swapping_);
    return current_;
  }

  template <class Request>
  Context context_of(const Request& request, const Budget& budget = {}) const {
    return current()->context(request.profile, request.vehicle, budget);
  }

  // As the Router's.
  void reload();
  TrafficReport update_traffic(const TrafficUpdate& update);

 private:
  std::filesystem::path dataset_;
  RouterOptions options_;
  std::mutex reloading_;
  std::mutex changing_traffic_;  // No update may fall between the hand-over and the swap.
  mutable std::mutex swapping_;
  std::shared_ptr<Fleet> current_;
};

}  // namespace waymark
