#include "engine/traffic/live_traffic.h"

#include <fmt/format.h>

#include <algorithm>

#include "engine/events/event_json.h"
#include "engine/events/event_update.h"
#include "engine/store/store.h"
#include "engine/traffic/planning.h"
#include "waymark/error.h"

namespace waymark {
namespace {

// They are kept, because a newer map may have their roads. The others cannot outgrow the map.
constexpr std::size_t kMostUnmatchedRows = 20'000'000;

// Rows that expire one after another must not keep the cores customizing.
constexpr std::chrono::milliseconds kPauseAfterChange{250};
// So soon is a step of the clock noticed.
constexpr UnixMs kLongestSleep = 1000;

// The part that holds the events, under a name that no profile can have.
constexpr const char* kEventsPart = "/events";

// Of the store's items.
constexpr std::string_view kEventItem = "event/";
constexpr std::string_view kStampItem = "file/";

std::string item_key(std::string_view prefix, const std::string& name) { return std::string(prefix) + name; }

std::string item_of(const BoundEvent& bound) {
  return to_feature({.event = bound.event, .roads = bound.event.binding.roads});
}

std::vector<Event> events_in(const TrafficStore::Content& content) {
  std::vector<Event> events;
  for (const auto& [key, value] : content.items) {
    if (key.starts_with(kEventItem)) events.push_back(std::move(parse_events(value).at(0)));
  }
  return events;
}

std::vector<Event> events_in(const EventSet& set) {
  std::vector<Event> events;
  events.reserve(set.entries().size());
  for (const EventSet::Entry& entry : set.entries()) events.push_back(entry.bound->event);
  return events;
}

void check_unmatched(const RowTable& rows) {
  if (rows.size() > kMostUnmatchedRows)
    throw Error(ErrorCode::kTooBig,
                fmt::format("More than {} live speeds would name no road of this map.", kMostUnmatchedRows));
}

SpeedRows rows_of(std::span<const LiveSpeed> speeds) {
  std::vector<SpeedRow> rows;
  for (std::size_t i = 0; i < speeds.size(); ++i) append_rows(speeds[i], i, rows);
  return latest_rows(std::move(rows));
}

std::vector<std::size_t> positions_of(const SpeedRows& unmatched, std::span<const LiveSpeed> speeds) {
  std::vector<std::size_t> positions;
  std::vector<SpeedRow> rows;
  for (std::size_t i = 0; i < speeds.size() && !unmatched.empty(); ++i) {
    rows.clear();
    append_rows(speeds[i], i, rows);
    if (std::ranges::all_of(rows, [&](const SpeedRow& row) { return holds_road(unmatched, row); }))
      positions.push_back(i);
  }
  return positions;
}

}  // namespace

LiveTraffic::LiveTraffic(Profiles profiles, GraphProvider& graphs, const std::filesystem::path& store, bool saves,
                         WallClock clock)
    : profiles_(profiles),
      graphs_(graphs),
      store_(std::make_shared<TrafficStore>(store)),
      saves_(saves),
      clock_(std::move(clock)) {
  const std::lock_guard lock(updating_);
  TrafficStore::Content content = store_->read();
  stored_version_ = content.version;
  const bool has_expired = std::ranges::any_of(content.profiles, [now = clock_()](const auto& profile) {
    return std::ranges::any_of(profile.second.rows, [&](const SpeedRow& row) {
      return row.expires != SpeedRow::kTakenBack && row.expires <= now;
    });
  });
  State first = adopted(std::move(content), nullptr);
  // Something may have begun or ended while no router ran.
  if (has_expired || first.events->is_timed()) ++first.version;
  put_in_force(std::move(first));
}

LiveTraffic::LiveTraffic(Profiles profiles, GraphProvider& graphs, LiveTraffic& predecessor)
    : profiles_(profiles),
      graphs_(graphs),
      store_(predecessor.store_),
      saves_(predecessor.saves_),
      clock_(predecessor.clock_) {
  const std::scoped_lock lock(updating_, predecessor.updating_);
  stored_version_ = predecessor.stored_version_;
  standing_ = predecessor.standing_;
  const State& before = *predecessor.state_;
  TrafficStore::Content content = store_->read();
  const std::uint64_t found = content.version;
  State next = adopted(std::move(content), &before);
  const bool may_differ = found != stored_version_ || predecessor.next_due() != kNeverMs || before.events->is_timed();
  next.version = std::max(next.version, before.version + (may_differ ? 1 : 0));
  stored_version_ = found;
  put_in_force(std::move(next));
  // Its versions would now be ours, for other traffic.
  predecessor.clock_watcher_.request_stop();
}

// The store's content on this map. What `own` has not saved stays, and all of it if no other router has written.
LiveTraffic::State LiveTraffic::adopted(TrafficStore::Content content, const State* own) const {
  const UnixMs now = clock_();
  State next = {.version = std::max(content.version, content.reached)};
  const auto is_own = [&](const std::string& part) {
    return own != nullptr && (content.version == stored_version_ || own->unsaved.contains(part));
  };
  for (const auto& [key, value] : content.items) {
    if (key.starts_with(kStampItem)) next.file_stamps[key.substr(kStampItem.size())] = value;
  }
  if (own != nullptr) {
    next.unsaved = own->unsaved;
    for (const auto& [name, feed] : own->feeds) {
      if (own->unsaved.contains(name)) next.feeds[name] = feed;
      if (is_own(name)) content.profiles[name] = {feed->updated, feed->rows.all()};
    }
  }
  for (const ProfileData* profile : profiles_) {
    const std::string& name = profile->info().name;
    TrafficStore::Profile& found = content.profiles[name];
    if (own != nullptr && !own->feeds.contains(name) && standing_ && next.file_stamps[name] != standing_->stamp) {
      found = {now, standing_->rows};
      next.unsaved.insert(name);
    }
    next.feeds[name] = std::make_shared<Feed>(merged(*profile, {.updated = found.updated}, found.rows, now));
  }
  std::vector<Event> events = is_own(kEventsPart) ? events_in(*own->events) : events_in(content);
  next.events =
      std::make_shared<EventSet>(EventSet(profiles_.size()).successor(now, bind_events(profiles_, std::move(events))));
  return next;
}

// Tells whether the update is to be saved.
bool LiveTraffic::lock_store(FileSource* file) {
  try {
    if (!saves_ || !store_->lock()) return saves_;
  } catch (const Error& error) {
    if (file == nullptr || error.code() != ErrorCode::kIo) throw;
    file->unsaved = error.what();
    return false;
  }
  // Another router may have written since this one read.
  if (TrafficStore::Content stored = store_->read(); stored.version != stored_version_) {
    const std::uint64_t found = stored.version;
    State next = adopted(std::move(stored), state_.get());
    next.version = std::max(next.version, state_->version + 1);
    put_in_force(std::move(next));
    stored_version_ = found;
  }
  return true;
}

bool LiveTraffic::is_news(const FileSource* file, const std::string& part) const {
  if (file == nullptr || !file->only_if_new) return true;
  if (const auto known = state_->file_stamps.find(part); known != state_->file_stamps.end() && !known->second.empty())
    return known->second != file->stamp;
  // A store of format 1 does not say which file it has seen. Its times tell, unless the clock has been set back.
  const UnixMs updated = part == kEventsPart ? 0 : state_->feeds.at(part)->updated;
  return file->changed > updated || updated > clock_();
}

bool LiveTraffic::Draft::holds_in(const State& state) const {
  return basis && basis->events == state.events && std::ranges::all_of(feeds, [&](const auto& feed) {
           return basis->feeds.at(feed.first) == state.feeds.at(feed.first);
         });
}

LiveTraffic::Draft LiveTraffic::drafted(Profiles profiles, const SpeedRows& rows, TrafficMode mode) const {
  Draft draft = {.basis = state(), .unmatched = rows};
  const UnixMs now = clock_();
  const Feed none;
  State next = *draft.basis;
  SpeedRows removed;
  for (const ProfileData* profile : profiles) {
    const std::string& name = profile->info().name;
    const Feed& before = *draft.basis->feeds.at(name);
    SpeedRows unmatched;
    const auto feed =
        std::make_shared<Feed>(merged(*profile, mode == TrafficMode::kMerge ? before : none, rows, now, &unmatched));
    check_unmatched(feed->unmatched);
    feed->updated = now;
    next.feeds[name] = draft.feeds[name] = feed;
    std::erase_if(draft.unmatched, [&](const SpeedRow& row) { return !holds_road(unmatched, row); });
    removed = merged_rows(removed, before.rows.lacking_in(feed->rows));
  }
  draft.removed = removed.size();
  draft.successor = successor_for(next, draft.basis.get());
  return draft;
}

TrafficReport LiveTraffic::update(Profiles profiles, std::span<const LiveSpeed> speeds, TrafficMode mode,
                                  FileSource* file) {
  const SpeedRows rows = rows_of(speeds);
  // Before the lock, so that other profiles need not wait for it.
  Draft draft = !profiles.empty() && (file == nullptr || !file->only_if_new) ? drafted(profiles, rows, mode) : Draft();
  const std::lock_guard lock(updating_);
  auto standing =
      file != nullptr && profiles.empty() ? std::make_shared<StandingRows>(StandingRows{rows, file->stamp}) : standing_;
  std::vector<const ProfileData*> named;
  std::ranges::copy_if(profiles.empty() ? profiles_ : profiles, std::back_inserter(named),
                       [&](const ProfileData* profile) { return is_news(file, profile->info().name); });
  if (named.empty() && file != nullptr) {
    standing_ = std::move(standing);
    file->was_passed_over = true;
    return {state_->version};
  }

  const bool saves = lock_store(file);
  if (!draft.holds_in(*state_)) draft = drafted(named, rows, mode);
  State next = *state_;
  Writing writing;
  for (const auto& [name, feed] : draft.feeds) {
    next.feeds[name] = feed;
    const bool appends = mode == TrafficMode::kMerge && !next.unsaved.contains(name);
    writing.rows.push_back({name, feed->updated, &feed->rows, appends ? &rows : nullptr});
    writing.parts.push_back(name);
  }
  TrafficReport report = {next.version + 1, 0, positions_of(draft.unmatched, speeds), draft.removed};
  report.applied = speeds.size() - report.unmatched.size();
  commit(std::move(next), std::move(draft.successor), std::move(writing), saves, file);
  standing_ = std::move(standing);
  return report;
}

EventReport LiveTraffic::update(EventUpdate update, FileSource* file) {
  const std::lock_guard lock(updating_);
  if (file != nullptr && !is_news(file, kEventsPart)) {
    file->was_passed_over = true;
    return {state_->version};
  }
  const bool saves = lock_store(file);
  const bool is_whole = update.remove_others || state_->unsaved.contains(kEventsPart);
  const auto [added, removed] = changes_of(std::move(update), *state_->events, profiles_, file != nullptr);
  State next = *state_;
  next.events = std::make_shared<EventSet>(state_->events->successor(clock_(), added, removed));

  Writing writing = {.parts = {kEventsPart}};
  const auto write = [&](const BoundEvent& bound) {
    writing.items.changed[item_key(kEventItem, bound.event.id)] = item_of(bound);
  };
  if (saves && is_whole) {
    writing.items.cleared_prefix = kEventItem;
    for (const EventSet::Entry& entry : next.events->entries()) write(*entry.bound);
  } else if (saves) {
    for (const SharedEvent& bound : added) write(*bound);
    for (const std::string& id : removed) writing.items.changed[item_key(kEventItem, id)] = std::nullopt;
  }
  EventReport report = {.version = next.version + 1, .removed = removed.size()};
  for (const SharedEvent& bound : added) report.events.push_back(next.events->find(bound->event.id)->status());
  Successor successor = successor_for(next, state_.get());
  commit(std::move(next), std::move(successor), std::move(writing), saves, file);
  return report;
}

void LiveTraffic::commit(State next, Successor successor, Writing writing, bool saves, FileSource* file) {
  ++next.version;
  for (const std::string& part : writing.parts) {
    next.unsaved.insert(part);
    if (file != nullptr) writing.items.changed[item_key(kStampItem, part)] = next.file_stamps[part] = file->stamp;
  }
  try {
    if (saves) {
      store_->write(next.version, writing.rows, writing.items);
      stored_version_ = next.version;
      for (const std::string& part : writing.parts) next.unsaved.erase(part);
    }
  } catch (const Error& error) {
    if (file == nullptr || error.code() != ErrorCode::kIo) throw;
    file->unsaved = error.what();
  }
  publish(std::move(next), std::move(successor));
}

// A profile whose roads are as they were is left out, and so keeps all of its graphs.
LiveTraffic::Successor LiveTraffic::successor_for(const State& next, const State* before) const {
  const TrafficState current = graphs_.traffic();
  TrafficState changed;
  for (std::size_t i = 0; i < profiles_.size(); ++i) {
    const ProfileData& profile = *profiles_[i];
    const SharedFeed& feed = next.feeds.at(profile.info().name);
    const Feed* const old_feed = before != nullptr ? before->feeds.at(profile.info().name).get() : nullptr;
    if (before == nullptr || feed.get() != old_feed || !next.events->has_events_of(*before->events)) {
      changed.outlooks[&profile] = std::make_shared<LazyOutlook>(
          [&profile, i, feed, events = next.events] { return outlook_of(profile, i, *feed, *events); });
    }

    const auto& effects = next.events->effects(i);
    if (before != nullptr && feed->stretches == old_feed->stretches && effects == before->events->effects(i)) continue;
    const ProfileTraffic& old_traffic = *current.profiles.at(&profile);
    auto traffic = std::make_shared<const ProfileTraffic>(
        profile, overlaid(profile.network(), feed->stretches, effects->caps), effects->limits, &old_traffic);
    if (!traffic->is_like(old_traffic)) changed.profiles[&profile] = std::move(traffic);
  }
  return graphs_.prepare_successor(std::move(changed));
}

void LiveTraffic::put_in_force(State next) {
  Successor successor = successor_for(next, state_.get());
  publish(std::move(next), std::move(successor));
}

void LiveTraffic::publish(State next, Successor successor) {
  successor.traffic.version = next.version;
  if (saves_ && next.version > stored_version_) store_->note_reached(next.version);
  std::shared_ptr<const State> replaced = std::make_shared<State>(std::move(next));
  graphs_.publish(std::move(successor));
  {
    const std::lock_guard lock(reading_);
    state_.swap(replaced);
  }
  if (!clock_watcher_.joinable() && (next_due() != kNeverMs || state_->events->is_timed()))
    clock_watcher_ = std::jthread([this](const std::stop_token& stop) { watch_clock(stop); });
  has_changed_.notify_all();
}

std::shared_ptr<const LiveTraffic::State> LiveTraffic::state() const {
  const std::lock_guard lock(reading_);
  return state_;
}

TrafficInfo LiveTraffic::info(const ProfileData& profile) const {
  const std::shared_ptr<const State> now = state();
  const Feed& feed = *now->feeds.at(profile.info().name);
  TrafficInfo info = {profile.info().name, now->version, feed.rows.size() - feed.unmatched.size() - feed.closures(),
                      feed.closures(), feed.unmatched.size()};
  if (feed.updated != 0) info.updated = from_unix_ms(feed.updated);
  if (feed.rows.next_expiry() != SpeedRow::kNever) info.next_expiry = from_unix_ms(feed.rows.next_expiry());
  return info;
}

UnixMs LiveTraffic::next_due() const {
  UnixMs due = state_->events->holds_until();
  for (const ProfileData* profile : profiles_)
    due = std::min(due, state_->feeds.at(profile->info().name)->rows.next_expiry());
  return due;
}

// The store needs no word of it: it has the times too.
void LiveTraffic::do_what_is_due() {
  const UnixMs now = clock_();
  if (now < next_due() && state_->events->holds_at(now)) return;
  profiles_.front()->store().check_unchanged();
  State next = *state_;
  for (const ProfileData* profile : profiles_) {
    SharedFeed& feed = next.feeds.at(profile->info().name);
    if (feed->rows.next_expiry() <= now) feed = std::make_shared<Feed>(merged(*profile, *feed, {}, now));
  }
  if (!next.events->holds_at(now)) next.events = std::make_shared<EventSet>(next.events->successor(now));
  if (next.feeds != state_->feeds || !next.events->has_states_of(*state_->events)) ++next.version;
  put_in_force(std::move(next));
}

void LiveTraffic::catch_up() {
  const std::lock_guard lock(updating_);
  do_what_is_due();
}

void LiveTraffic::watch_clock(const std::stop_token& stop) {
  std::unique_lock lock(updating_);
  while (!stop.stop_requested()) {
    const State* const seen = state_.get();
    try {
      do_what_is_due();
    } catch (const std::exception&) {
      // Out of memory, or the dataset is damaged. It stays due, so the next round tries again.
    }
    const UnixMs now = clock_();
    if (state_.get() != seen || next_due() <= now) {
      has_changed_.wait_for(lock, stop, kPauseAfterChange, [] { return false; });
    } else {
      has_changed_.wait_for(lock, stop, std::chrono::milliseconds(std::min(next_due(), now + kLongestSleep) - now),
                            [&] { return state_.get() != seen; });
    }
  }
}

}  // namespace waymark
