#pragma once

#include <filesystem>
#include <memory>
#include <mutex>
#include <shared_mutex>

#include "engine/runtime/dataset.h"

namespace waymark {

// The latest dataset that was loaded from one path. Safe to use from many threads.
class ReloadableDataset {
 public:
  ReloadableDataset(const std::filesystem::path& path, const RouterOptions& options,
                    const WallClock& clock = system_time);

  // It stays whole for as long as it is held.
  std::shared_ptr<Dataset> current() const {
    const std::lock_guard lock(swapping_);
    return current_;
  }

  template <class Request>
  Context context_of(const Request& request, const Budget& budget = {}, const Admission& admit = {}) const {
    return context(request.profile, request.vehicle, wish_of(request), can_be_guided(request), budget, admit);
  }

  // As the Router's.
  void reload();

  // Of the live speeds or the events.
  template <class Update>
  auto update(const Update& update, FileSource* file = nullptr) {
    std::unique_lock entering(before_changing_traffic_);
    const std::shared_lock lock(changing_traffic_);
    entering.unlock();
    return current()->update(update, file);
  }

 private:
  static bool can_be_guided(const RouteRequest& request) {
    constexpr std::size_t kMostPoints = 32;  // With more, one request's searches would outweigh customizing.
    return request.algorithm.value_or(Algorithm::kCh) == Algorithm::kCh && request.alternatives == 0 &&
           request.points.size() <= kMostPoints;
  }
  static bool can_be_guided(const auto& /*request*/) { return false; }

  Context context(std::string_view name, const Vehicle& vehicle, const TimeWish& wish, bool can_be_guided,
                  const Budget& budget, const Admission& admit) const;

  std::filesystem::path path_;
  RouterOptions options_;
  WallClock clock_;
  std::mutex reloading_;
  std::mutex before_changing_traffic_;  // So that updates that overlap cannot keep a reload out for ever.
  std::shared_mutex changing_traffic_;  // No update may fall between the hand-over and the swap.
  mutable std::mutex swapping_;
  std::shared_ptr<Dataset> current_;
};

}  // namespace waymark
