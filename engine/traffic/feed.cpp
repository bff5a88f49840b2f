#include "engine/traffic/feed.h"

#include <algorithm>
#include <boost/sort/pdqsort/pdqsort.hpp>

#include "engine/traffic/speed_matcher.h"

namespace waymark {
namespace {

constexpr std::size_t kRowsPerBlock = 4096;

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

// `before`, with what `rows` now make of `arcs`.
LiveStretches with_arcs_redone(const ProfileData& profile, const StretchMap& before, const RowTable& rows,
                               std::vector<ArcId> arcs) {
  boost::sort::pdqsort(arcs.begin(), arcs.end());
  arcs.erase(std::unique(arcs.begin(), arcs.end()), arcs.end());
  const SpeedMatcher matcher(profile);
  const Stretches redone = collect<Stretch>(profile.workers(), arcs.size(), [&](std::size_t i, Stretches& stretches) {
    matcher.append_stretches(rows, arcs[i], stretches);
  });
  auto all = std::make_shared<StretchMap>(before);
  all->replace(arcs, redone);
  return all;
}

struct Matches {
  SpeedRows unmatched;
  std::vector<ArcId> arcs;  // That the others lie on.
};

Matches match_rows(const ProfileData& profile, const SpeedRows& rows) {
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

}  // namespace

Feed merged(const ProfileData& profile, const Feed& before, const SpeedRows& added, UnixMs now,
            SpeedRows* added_unmatched) {
  auto [unmatched, arcs] = match_rows(profile, added);
  Feed after = {before.rows.merged(added, now), before.stretches, before.unmatched.merged(unmatched, now),
                before.updated};
  for (const SpeedRow& row : before.rows.expired(now)) SpeedMatcher(profile).find_arcs(row, arcs);
  if (!arcs.empty()) after.stretches = with_arcs_redone(profile, *before.stretches, after.rows, std::move(arcs));
  if (added_unmatched != nullptr) *added_unmatched = std::move(unmatched);
  return after;
}

bool holds_road(const SpeedRows& rows, const SpeedRow& row) {
  return std::ranges::binary_search(rows, row.road(), {}, &SpeedRow::road);
}

}  // namespace waymark
