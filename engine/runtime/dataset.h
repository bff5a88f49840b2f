#pragma once

#include <deque>
#include <filesystem>
#include <memory>
#include <mutex>
#include <set>
#include <string_view>
#include <vector>

#include "engine/routing/graph_provider.h"
#include "engine/runtime/context.h"
#include "engine/store/store.h"
#include "engine/traffic/live_traffic.h"
#include "waymark/router.h"

namespace waymark {

// An open dataset: it turns the names and vehicles of requests into graphs. Safe to use from many threads.
class Dataset : public std::enable_shared_from_this<Dataset> {
 public:
  Dataset(const std::filesystem::path& path, const RouterOptions& options);

  // One of these two must come before any request.
  void load_traffic(const std::filesystem::path& store, bool saves, const WallClock& clock);
  void take_traffic_from(Dataset& predecessor);

  // Reads all that is stored. Unless it is mapped, it also tries a few routes against Dijkstra, which takes memory.
  // Throws kBadDataset.
  void check() const;

  // Throws kBadDataset if it is mapped, and its files have been written to.
  void check_unchanged() const { store_.check_unchanged(); }

  // Prepares those of its profiles and presets that `other` was asked to.
  void prepare_like(const Dataset& other);

  const DatasetInfo& info() const { return store_.manifest().info; }

  // Each takes the name of a profile or a preset, and throws for an unknown one.
  ResolvedVehicle resolve(std::string_view name, const Vehicle& vehicle) const;
  void prepare(std::string_view name, const Vehicle& vehicle);
  TrafficInfo traffic(std::string_view name) const { return traffic_->info(*resolve(name, {}).profile); }
  SharedFeed feed(std::string_view name) const { return traffic_->feed(*resolve(name, {}).profile); }

  TimePlan plan_time(const ResolvedVehicle& vehicle, const TimeWish& wish, Instant now);

  Readiness readiness(const ResolvedVehicle& vehicle, const TimePlan& plan = {});
  Context context(const ResolvedVehicle& vehicle, const Budget& budget = {}, const TimePlan& plan = {});

  TrafficReport update(const TrafficUpdate& update, FileSource* file);
  EventReport update(EventUpdate update, FileSource* file);
  std::shared_ptr<const EventSet> events() const { return traffic_->events(); }
  TrafficState traffic_state() { return graphs_.traffic(); }
  void catch_up() { traffic_->catch_up(); }

 private:
  // What a profile or a preset comes to, for a request that adds nothing.
  struct Named {
    const ProfileData* profile;
    const Preset* preset;
    std::vector<const NamedZone*> zones{};
    ResolvedVehicle usual{};
  };

  static ResolvedVehicle resolved(const Named& named, const Vehicle& whole);
  void add_preset(const Preset& preset);
  void add_zone(const Zone& zone);
  bool is_taken(std::string_view name) const;
  const Preset* find_preset(std::string_view name) const;
  const ProfileData& profile(std::string_view name) const;
  const ProfileData& profile_for_update(std::string_view name) const;
  void complete(Event& event, bool is_from_file) const;

  StoreReader store_;
  Workers workers_;
  std::deque<ProfileData> profiles_;
  std::vector<const ProfileData*> all_profiles_;
  std::deque<Preset> presets_;
  std::deque<NamedZone> zones_;
  std::map<std::string, Named, std::less<>> named_;
  GraphProvider graphs_;
  mutable std::mutex prepared_mutex_;
  std::set<std::string> prepared_;
  std::unique_ptr<LiveTraffic> traffic_;
};

}  // namespace waymark
