#include <gmock/gmock.h>

#include <map>
#include <random>

#include "engine/base/geo.h"
#include "engine/base/packed.h"
#include "engine/base/paged.h"
#include "engine/cch/pair_array.h"
#include "engine/traffic/row_table.h"
#include "engine/weighting/stretch_map.h"

namespace waymark::test {
namespace {

TEST(Packed, GivesBackValuesOfEveryWidth) {
  std::mt19937_64 random(1);
  for (unsigned width = 1; width <= 64; ++width) {
    SCOPED_TRACE(width);
    const std::uint64_t base = random();
    Array<std::int64_t> ids(random() % 200);
    for (std::int64_t& id : ids) id = static_cast<std::int64_t>(base + (random() & mask_of(width)));
    EXPECT_TRUE(std::ranges::equal(Packed<std::size_t, std::int64_t>(ids), ids));

    Array<Location> places(ids.size());
    std::ranges::transform(ids, places.begin(), [](std::int64_t id) { return std::bit_cast<Location>(id); });
    EXPECT_TRUE(std::ranges::equal(Packed<std::size_t, Location>(places), places));

    const auto pair_at = [&](std::size_t i) {
      return PairArray::Pair(ids[i] & mask_of((width + 1) / 2), ids[i] >> 7 & mask_of(1 + width * 7 % 32));
    };
    const PairArray pairs(ids.size(), {mask_of((width + 1) / 2), mask_of(1 + width * 7 % 32)}, pair_at);
    for (std::size_t i = 0; i < ids.size(); ++i) ASSERT_EQ(pairs.view()[i], pair_at(i));
  }
}

TEST(Paged, ACopySharesAllThatStaysAndTellsTheRest) {
  constexpr std::size_t kSize = 1'000'001;
  using Bytes = Paged<std::size_t, std::uint8_t>;
  const Bytes before(Stored<std::size_t, std::uint8_t>(Array<std::uint8_t>(kSize, 7)));
  Bytes after = before;
  const std::map<std::size_t, int> changes = {{0, 1}, {16'383, 2}, {16'384, 3}, {kSize - 1, 4}};
  for (const auto& [position, value] : changes) after.set(position, static_cast<std::uint8_t>(value));
  after.set(500'000, 7);
  std::map<std::size_t, int> found;
  after.for_each_difference(
      before, [&](std::size_t position, int own, int others) { found[position] = others == 7 ? own : -1; });
  EXPECT_EQ(found, changes);
  EXPECT_LT(after.bytes_beyond(before), kSize / 20);

  Bytes apart{Stored<std::size_t, std::uint8_t>(after.joined())};
  apart.share_with(before);
  EXPECT_EQ(apart.joined(), after.joined());
  EXPECT_LT(apart.bytes_beyond(before), kSize / 20);
}

TEST(StretchMap, FollowsAPlainMap) {
  std::mt19937 random(1);
  std::map<ArcId, std::int32_t> expected;
  StretchMap map;
  for (int round = 0; round < 60; ++round) {
    std::map<ArcId, std::int32_t> changes;  // A duration of 0 takes the arc's stretch away.
    for (int i = 0; i < 20; ++i)
      changes[id_at<ArcId>(random() % 40 * 1024 - 1 + 1024)] = static_cast<std::int32_t>(random() % 3);
    std::vector<ArcId> arcs;
    std::vector<ArcId> differing;
    Stretches fresh;
    for (const auto& [arc, duration] : changes) {
      arcs.push_back(arc);
      if (std::exchange(expected[arc], duration) != duration) differing.push_back(arc);
      if (duration != 0) fresh.push_back({arc, 0, 10, duration});
    }
    const StretchMap before = map;
    map.replace(arcs, fresh);
    ASSERT_EQ(map.arcs_differing_from(before), differing);
    ASSERT_EQ(map == before, differing.empty());
    for (const auto& [arc, duration] : expected)
      ASSERT_EQ(map.on(arc).empty() ? 0 : map.on(arc).front().duration, duration);
  }
}

TEST(RowTable, FollowsAPlainMap) {
  std::mt19937 random(1);
  std::map<std::int64_t, SpeedRow> expected;
  RowTable table;
  for (UnixMs now = 0; now < 30; ++now) {
    std::vector<SpeedRow> added(now % 10 == 0 ? 6000 : 5);
    for (SpeedRow& row : added) {
      const UnixMs expires = random() % 100 == 0 ? now + static_cast<UnixMs>(random() % 4) : SpeedRow::kNever;
      row = {static_cast<std::int64_t>(random() % 20'000), 0, expires, static_cast<std::uint32_t>(random() % 3),
             SpeedRow::Kind::kWay};
    }
    const auto before = expected;
    for (const SpeedRow& row : added) expected[row.first] = row;
    std::erase_if(expected, [&](const auto& entry) { return entry.second.expires <= now; });
    const RowTable earlier = std::exchange(table, table.merged(latest_rows(added), now));

    ASSERT_EQ(table.size(), expected.size());
    ASSERT_EQ(table.closures(),
              std::ranges::count_if(expected, [](const auto& entry) { return entry.second.metres_per_hour == 0; }));
    ASSERT_EQ(earlier.lacking_in(table).size(),
              std::ranges::count_if(before, [&](const auto& entry) { return !expected.contains(entry.first); }));
    for (const auto& [way, row] : expected)
      ASSERT_TRUE(table.find(row) != nullptr && table.find(row)->expires == row.expires);
  }
}

}  // namespace
}  // namespace waymark::test
