#pragma once

#include <condition_variable>
#include <filesystem>
#include <map>
#include <mutex>
#include <set>
#include <span>
#include <thread>

#include "engine/events/event_set.h"
#include "engine/routing/graph_provider.h"
#include "engine/traffic/feed.h"
#include "engine/traffic/file_source.h"
#include "engine/traffic/traffic_store.h"
#include "waymark/traffic.h"

namespace waymark {

// Takes updates of live speeds and of events, stores them one at a time, puts them in force, and keeps them in step
// with the clock. Speeds for different profiles are customized side by side. Safe to use from many threads. If a call
// throws, nothing has changed.
class LiveTraffic {
 public:
  // Puts what the store holds in force.
  LiveTraffic(Profiles profiles, GraphProvider& graphs, const std::filesystem::path& store, bool saves,
              WallClock clock);

  // Goes on from where `predecessor` is, with its store, for another map. That one must take no more updates.
  LiveTraffic(Profiles profiles, GraphProvider& graphs, LiveTraffic& predecessor);

  // No profiles stand for all, and with a `file` also for those that a later map adds.
  TrafficReport update(Profiles profiles, std::span<const LiveSpeed> speeds, TrafficMode mode, FileSource* file);
  // The events must be well formed. Those of a `file` are kept even if they do not fit the map.
  EventReport update(EventUpdate update, FileSource* file);

  // Begins and ends what is due now, without waiting for the thread that watches the clock.
  void catch_up();

  // These do not wait for an update.
  TrafficInfo info(const ProfileData& profile) const;
  SharedFeed feed(const ProfileData& profile) const { return state()->feeds.at(profile.info().name); }
  std::shared_ptr<const EventSet> events() const { return state()->events; }

 private:
  using Successor = GraphProvider::Successor;

  // One version of it all. Its large parts are shared with the next.
  struct State {
    std::uint64_t version = 0;
    std::map<std::string, SharedFeed> feeds;  // By profile, and unsaved ones of profiles that this map lacks.
    std::shared_ptr<const EventSet> events;
    std::map<std::string, std::string> file_stamps;  // Of the file last applied, by profile or for the events.
    std::set<std::string> unsaved;                   // The parts that the store lacks, named likewise.
  };

  // What the watched file last said for all profiles.
  struct StandingRows {
    SpeedRows rows;
    std::string stamp;
  };

  struct Writing {
    std::vector<TrafficStore::Change> rows;
    TrafficStore::ItemChanges items;
    std::vector<std::string> parts;
  };

  // All the work of an update of speeds. It holds while the events and those profiles' feeds are as in `basis`.
  struct Draft {
    std::shared_ptr<const State> basis;
    std::map<std::string, SharedFeed> feeds;
    SpeedRows unmatched;
    std::size_t removed = 0;
    Successor successor;

    bool holds_in(const State& state) const;
  };

  std::shared_ptr<const State> state() const;
  Draft drafted(Profiles profiles, const SpeedRows& rows, TrafficMode mode) const;
  Successor successor_for(const State& next, const State* before) const;

  // These need `updating_`.
  State adopted(TrafficStore::Content content, const State* own) const;
  bool lock_store(FileSource* file);
  bool is_news(const FileSource* file, const std::string& part) const;
  void commit(State next, Successor successor, Writing writing, bool saves, FileSource* file);
  void put_in_force(State next);
  void publish(State next, Successor successor);
  UnixMs next_due() const;
  void do_what_is_due();

  void watch_clock(const std::stop_token& stop);

  Profiles profiles_;
  GraphProvider& graphs_;
  std::shared_ptr<TrafficStore> store_;
  bool saves_;
  WallClock clock_;
  std::mutex updating_;
  std::uint64_t stored_version_ = 0;
  std::shared_ptr<const StandingRows> standing_;

  mutable std::mutex reading_;  // Changing `state_` needs both locks.
  std::shared_ptr<const State> state_;

  std::condition_variable_any has_changed_;
  std::jthread clock_watcher_;  // Last, so that it stops first.
};

}  // namespace waymark
