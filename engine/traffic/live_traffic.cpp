#include "engine/traffic/live_traffic.h"

#include <fmt/format.h>

#include <algorithm>
#include <boost/sort/pdqsort/pdqsort.hpp>

#include "engine/traffic/speed_matcher.h"
#include "waymark/error.h"

namespace waymark {
namespace {

constexpr std::size_t kRowsPerBlock = 4096;

// They are kept, because a newer map may have their roads. The others cannot outgrow the map.
constexpr std::size_t kMostUnmatchedRows = 20'000'000;

// Rows that expire one after another must not keep the cores customizing.
constexpr std::chrono::milliseconds kExpiryPause{250};
constexpr std::chrono::milliseconds kLongestWatch{60'000};

UnixMs now_ms() { return to_unix_ms(std::chrono::system_clock::now()); }

// Joins what `produce(position, results)` appends for each position below `count`, in order.
template <class T, class Produce>
std::vector<T> collect(const Workers& workers, std::size_t count, const Produce& produce) {
  std::vector<std::vector<T>> blocks(count / kRowsPerBlock + 1);
  workers.for_blocks(count, kRowsPerBlock, [&](std::size_t begin, std::size_t end) {
    for (std::size_t i = begin; i < end; ++i) produce(i, blocks[begin / kRowsPerBlock]);
  });
  std::vector<T> all;
  for (const std::vector<T>& block : blocks) all.insert(all.end(), block.begin(), block.end());
  return all;
}

void check_unmatched(const SpeedRows& rows) {
  if (rows.size() > kMostUnmatchedRows)
    throw Error(ErrorCode::kTooBig,
                fmt::format("More than {} live speeds would name no road of this map.", kMostUnmatchedRows));
}

bool holds(const SpeedRows& rows, const SpeedRow& row) {
  return std::ranges::binary_search(rows, row.road(), {}, &SpeedRow::road);
}

// `before`, with what `rows` now make of `arcs`.
Stretches with_arcs_redone(const ProfileData& profile, const Stretches& before, const SpeedRows& rows,
                           std::vector<ArcId> arcs) {
  boost::sort::pdqsort(arcs.begin(), arcs.end());
  arcs.erase(std::unique(arcs.begin(), arcs.end()), arcs.end());
  const SpeedMatcher matcher(profile);
  const Stretches redone = collect<Stretch>(profile.workers(), arcs.size(), [&](std::size_t i, Stretches& stretches) {
    matcher.append_stretches(rows, arcs[i], stretches);
  });
  Stretches all;
  all.reserve(before.size() + redone.size());
  auto arc = arcs.begin();
  for (const Stretch& stretch : before) {
    while (arc != arcs.end() && *arc < stretch.arc) ++arc;
    if (arc == arcs.end() || *arc != stretch.arc) all.push_back(stretch);
  }
  std::ranges::inplace_merge(all, all.insert(all.end(), redone.begin(), redone.end()));
  return all;
}

}  // namespace

LiveTraffic::LiveTraffic(std::span<const ProfileData* const> profiles, GraphProvider& graphs,
                         const std::filesystem::path& store, bool saves)
    : graphs_(graphs), store_(std::make_shared<TrafficStore>(store)), saves_(saves) {
  const std::lock_guard lock(updating_);
  for (const ProfileData* profile : profiles) speeds_[profile] = {};
  adopt(store_->read());
  stored_version_ = version_;
}

LiveTraffic::LiveTraffic(std::span<const ProfileData* const> profiles, GraphProvider& graphs, LiveTraffic& predecessor)
    : graphs_(graphs), store_(predecessor.store_), saves_(predecessor.saves_) {
  const std::scoped_lock lock(updating_, predecessor.updating_);
  for (const ProfileData* profile : profiles) speeds_[profile] = {};
  // Another router may have written since, and updates that are not saved are newer than the store.
  TrafficStore::Content content = store_->read();
  stored_version_ = content.version;
  bool may_differ = stored_version_ != predecessor.stored_version_;
  for (const auto& [profile, speeds] : predecessor.speeds_) {
    may_differ |= speeds.next_expiry != SpeedRow::kNever;  // One that is due by now ends here.
    TrafficStore::Profile& stored = content.profiles[profile->info().name];
    if (speeds.updated >= stored.updated) stored = {speeds.updated, speeds.rows};
  }
  content.version = std::max(content.version, predecessor.version_ + (may_differ ? 1 : 0));
  adopt(std::move(content));
}

TrafficReport LiveTraffic::update(std::span<const ProfileData* const> profiles, std::span<const LiveSpeed> speeds,
                                  TrafficMode mode) {
  std::vector<SpeedRow> given;
  for (std::size_t i = 0; i < speeds.size(); ++i) append_rows(speeds[i], i, given);
  const SpeedRows rows = latest_rows(std::move(given));

  const std::lock_guard lock(updating_);
  if (saves_ && store_->lock()) {
    // Another router may have written since this one read.
    if (TrafficStore::Content stored = store_->read(); stored.version != stored_version_) {
      const std::uint64_t found = std::exchange(stored.version, std::max(stored.version, version_ + 1));
      adopt(std::move(stored));
      stored_version_ = found;
    }
  }
  const UnixMs now = now_ms();
  const Speeds none;
  ByProfile next;
  std::vector<TrafficStore::Change> changes;
  SpeedRows unmatched = rows;
  for (const ProfileData* profile : profiles) {
    const Speeds& before = mode == TrafficMode::kMerge ? speeds_.at(profile) : none;
    Matches matches = match(*profile, rows);
    std::erase_if(unmatched, [&](const SpeedRow& row) { return !holds(matches.unmatched, row); });
    next[profile] = merged(*profile, before, rows, std::move(matches), now);
    check_unmatched(next[profile].unmatched);
    next[profile].updated = now;
    changes.push_back({profile->info().name, now, &next[profile].rows, mode == TrafficMode::kMerge ? &rows : nullptr});
  }
  const std::uint64_t version = version_ + 1;
  put_in_force(std::move(next), version, [&] {
    if (!saves_) return;
    store_->write(version, changes);
    stored_version_ = version;
  });

  TrafficReport report = {.version = version};
  for (std::size_t i = 0; i < speeds.size() && !unmatched.empty(); ++i) {
    given.clear();
    append_rows(speeds[i], i, given);
    if (std::ranges::all_of(given, [&](const SpeedRow& row) { return holds(unmatched, row); }))
      report.unmatched.push_back(i);
  }
  report.applied = speeds.size() - report.unmatched.size();
  return report;
}

LiveTraffic::Matches LiveTraffic::match(const ProfileData& profile, const SpeedRows& rows) {
  Matches matches;
  if (rows.empty()) return matches;
  const SpeedMatcher matcher(profile);
  std::vector<std::uint8_t> found(rows.size());
  matches.arcs = collect<ArcId>(profile.workers(), rows.size(), [&](std::size_t i, std::vector<ArcId>& arcs) {
    found[i] = matcher.find_arcs(rows[i], arcs) ? 1 : 0;
  });
  for (std::size_t i = 0; i < rows.size(); ++i) {
    if (found[i] == 0) matches.unmatched.push_back(rows[i]);
  }
  return matches;
}

LiveTraffic::Speeds LiveTraffic::merged(const ProfileData& profile, const Speeds& before, const SpeedRows& added,
                                        Matches matches, UnixMs now) {
  Speeds after = {without_expired(merged_rows(before.rows, added), now), before.stretches,
                  without_expired(merged_rows(before.unmatched, matches.unmatched), now), before.updated};
  std::vector<ArcId>& arcs = matches.arcs;
  for (const SpeedRow& row : after.rows) after.next_expiry = std::min(after.next_expiry, row.expires);
  for (const SpeedRow& row : before.rows) {
    if (row.expires <= now) SpeedMatcher(profile).find_arcs(row, arcs);
  }
  if (!arcs.empty())
    after.stretches =
        std::make_shared<Stretches>(with_arcs_redone(profile, *before.stretches, after.rows, std::move(arcs)));
  return after;
}

void LiveTraffic::adopt(TrafficStore::Content content) {
  ByProfile next;
  for (const auto& [profile, unused] : speeds_) {
    const TrafficStore::Profile& saved = content.profiles[profile->info().name];
    next[profile] = merged(*profile, {.updated = saved.updated}, saved.rows, match(*profile, saved.rows), now_ms());
  }
  put_in_force(std::move(next), content.version, [] {});
}

void LiveTraffic::put_in_force(ByProfile&& next, std::uint64_t version, const std::function<void()>& save) {
  TrafficState traffic = graphs_.traffic();
  traffic.version = version;
  for (auto& [profile, speeds] : next) {
    // An update that changes no stretch leaves every graph as good as it was.
    if (LiveStretches& live = traffic.stretches.at(profile); *live == *speeds.stretches) {
      speeds.stretches = live;
    } else {
      live = speeds.stretches;
    }
  }
  GraphProvider::Successor successor = graphs_.prepare_successor(std::move(traffic));
  save();
  graphs_.publish(std::move(successor));
  version_ = version;

  const std::lock_guard lock(describing_);
  for (auto& [profile, changed] : next) {
    const Speeds& speeds = speeds_[profile] = std::move(changed);
    const auto closures_in = [](const SpeedRows& rows) {
      return static_cast<std::size_t>(std::ranges::count(rows, 0U, &SpeedRow::metres_per_hour));
    };
    const std::size_t closures = closures_in(speeds.rows) - closures_in(speeds.unmatched);
    TrafficInfo& info =
        infos_[profile] = {profile->info().name, 0, speeds.rows.size() - speeds.unmatched.size() - closures, closures,
                           speeds.unmatched.size()};
    if (speeds.updated != 0) info.updated = from_unix_ms(speeds.updated);
    if (speeds.next_expiry == SpeedRow::kNever) continue;
    info.next_expiry = from_unix_ms(speeds.next_expiry);
    if (!expiry_watcher_.joinable())
      expiry_watcher_ = std::jthread([this](const std::stop_token& stop) { watch_expiry(stop); });
  }
  for (auto& [profile, info] : infos_) info.version = version;
  has_changed_.notify_all();
}

TrafficInfo LiveTraffic::info(const ProfileData& profile) const {
  const std::lock_guard lock(describing_);
  return infos_.at(&profile);
}

// The store needs no word of it: it knows when its rows expire.
void LiveTraffic::end_expired() {
  const UnixMs now = now_ms();
  ByProfile next;
  for (const auto& [profile, speeds] : speeds_) {
    if (speeds.next_expiry <= now) next[profile] = merged(*profile, speeds, {}, {}, now);
  }
  if (!next.empty()) put_in_force(std::move(next), version_ + 1, [] {});
}

void LiveTraffic::watch_expiry(const std::stop_token& stop) {
  std::unique_lock lock(updating_);
  while (!stop.stop_requested()) {
    UnixMs due = now_ms() + kLongestWatch.count();
    for (const auto& [profile, speeds] : speeds_) due = std::min(due, speeds.next_expiry);
    if (has_changed_.wait_until(lock, stop, from_unix_ms(due), [&, seen = version_] { return version_ != seen; }))
      continue;
    try {
      end_expired();
    } catch (const std::exception&) {
      // Out of memory, most likely. The rows stay due, so the next round tries again.
    }
    has_changed_.wait_for(lock, stop, kExpiryPause, [] { return false; });
  }
}

}  // namespace waymark
