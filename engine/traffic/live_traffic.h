#pragma once

#include <condition_variable>
#include <filesystem>
#include <map>
#include <mutex>
#include <span>
#include <thread>

#include "engine/routing/graph_provider.h"
#include "engine/traffic/traffic_store.h"
#include "waymark/traffic.h"

namespace waymark {

// Takes traffic updates one at a time, stores them, puts them in force, and ends them when they expire.
// Safe to use from many threads.
class LiveTraffic {
 public:
  // Puts what the store holds in force.
  LiveTraffic(std::span<const ProfileData* const> profiles, GraphProvider& graphs, const std::filesystem::path& store,
              bool saves);

  // Goes on from where `predecessor` is, with its store, for another map. That one must take no more updates.
  LiveTraffic(std::span<const ProfileData* const> profiles, GraphProvider& graphs, LiveTraffic& predecessor);

  // If it throws, nothing has changed.
  TrafficReport update(std::span<const ProfileData* const> profiles, std::span<const LiveSpeed> speeds,
                       TrafficMode mode);

  TrafficInfo info(const ProfileData& profile) const;

 private:
  struct Speeds {
    SpeedRows rows;
    LiveStretches stretches = std::make_shared<Stretches>();
    SpeedRows unmatched;  // Those of `rows` that name no road of this map.
    UnixMs updated = 0;
    UnixMs next_expiry = SpeedRow::kNever;
  };

  using ByProfile = std::map<const ProfileData*, Speeds>;

  struct Matches {
    SpeedRows unmatched;
    std::vector<ArcId> arcs;  // That the others lie on.
  };

  static Matches match(const ProfileData& profile, const SpeedRows& rows);

  // `matches` are those of `added`.
  static Speeds merged(const ProfileData& profile, const Speeds& before, const SpeedRows& added, Matches matches,
                       UnixMs now);

  // These need `updating_`.
  void adopt(TrafficStore::Content content);
  void put_in_force(ByProfile&& next, std::uint64_t version, const std::function<void()>& save);
  void end_expired();

  void watch_expiry(const std::stop_token& stop);

  GraphProvider& graphs_;
  std::shared_ptr<TrafficStore> store_;
  bool saves_;
  std::mutex updating_;
  ByProfile speeds_;
  std::uint64_t version_ = 0;
  std::uint64_t stored_version_ = 0;

  mutable std::mutex describing_;  // So that `info` need not wait for an update.
  std::map<const ProfileData*, TrafficInfo> infos_;

  std::condition_variable_any has_changed_;
  std::jthread expiry_watcher_;  // Last, so that it stops first.
};

}  // namespace waymark
