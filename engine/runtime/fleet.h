#pragma once

#include <deque>
#include <filesystem>
#include <memory>
#include <string_view>
#include <vector>

#include "engine/runtime/context.h"
#include "engine/runtime/live_traffic.h"
#include "engine/runtime/view_cache.h"
#include "waymark/router.h"

namespace waymark {

// An open dataset: it turns the names and vehicles of requests into views. Safe to use from many threads.
class Fleet {
 public:
  Fleet(const std::filesystem::path& dataset, const RouterOptions& options);

  const DatasetInfo& info() const { return store_.manifest().info; }

  // Each takes the name of a profile or a preset, and throws for an unknown one.
  Context context(std::string_view name, const Vehicle& vehicle);
  Readiness readiness(std::string_view name, const Vehicle& vehicle) {
    return views_.readiness(request_for(name, vehicle));
  }
  void prepare(std::string_view name, const Vehicle& vehicle);
  TrafficInfo traffic(std::string_view name) const { return traffic_->info(*request_for(name, {}).profile); }

  TrafficReport update_traffic(const TrafficUpdate& update);

 private:
  void add_preset(const Preset& preset);
  const Preset* find_preset(std::string_view name) const;
  const ProfileData& profile(std::string_view name) const;
  ViewCache::Request request_for(std::string_view name, const Vehicle& vehicle) const;

  StoreReader store_;
  Workers workers_;
  std::deque<ProfileData> profiles_;
  std::vector<const ProfileData*> all_profiles_;
  std::vector<Preset> presets_;
  ViewCache views_;
  std::unique_ptr<LiveTraffic> traffic_;
};

}  // namespace waymark
