#include "engine/store/store.h"

#include <fcntl.h>
#include <gmock/gmock.h>

#include <atomic>
#include <random>
#include <thread>

#include "engine/traffic/traffic_store.h"
#include "tests/support/random_town.h"
#include "tests/support/sketch.h"

namespace waymark::test {
namespace {

namespace fs = std::filesystem;
using testing::AllOf;
using testing::HasSubstr;

class Store : public testing::Test {
 protected:
  std::string refusal() {
    return error_of(ErrorCode::kBadDataset, [&] { verify(dataset); });
  }

  std::ptrdiff_t entries_beside() { return std::distance(fs::directory_iterator(scratch.path()), {}); }

  // Writes the dataset again with valid checksums, after `change` has had one part.
  template <class Part>
  void rewrite(const std::function<void(Part&)>& change) {
    rewrite_all([&](Parts& parts) { change(std::get<Part>(parts)); });
  }

  using Parts =
      std::tuple<Network, Shapes, SegmentOrder, RoadIndex, VehicleLimits, AccessFlags, Connectivity, Dissection,
                 Hierarchy, Landmarks, SideRoads, Markings, ClassSpeedLimits, TimedRules, TypicalSpeeds, RoadZones>;

  void rewrite_all(const std::function<void(Parts&)>& change) {
    const StoreReader reader(dataset);
    StoreWriter writer(dataset);
    const SharedParts& shared = reader.shared_parts("car");
    writer.write(kSharedByAll, shared.geometry());
    writer.write(kSharedByAll, shared.osm_ids());
    writer.write(kSharedByAll, shared.osm_index());
    Parts parts;
    std::apply([&]<class... Part>(Part&... part) { ((part = reader.read<Part>("car")), ...); }, parts);
    change(parts);
    std::apply([&](const auto&... part) { (writer.write("car", part), ...); }, parts);
    writer.commit(reader.manifest().info, reader.manifest().settings);
  }

  Scratch scratch;
  fs::path dataset = scratch / "dataset";
  fs::path town = scratch.write("town.osm", RandomTown(1, 10).xml());
  DatasetInfo built = build_in(scratch, {town}).dataset;
};

TEST_F(Store, KeepsEveryArrayAndTheSource) {
  rewrite<Network>([](Network& /*network*/) {});
  EXPECT_EQ(describe(dataset).version, built.version);
  build_in(scratch, {sample_map()});
  const DatasetInfo info = describe(dataset);
  EXPECT_EQ(info.format_version, 2);
  EXPECT_THAT(info.sources, testing::ElementsAre(testing::FieldsAre("helsinki.osm.pbf", "2019-04-21T09:50:14Z",
                                                                    fs::file_size(sample_map()))));
  EXPECT_EQ(info.profiles.at(0).landmark_count, 16);
  EXPECT_GT(verify(dataset).routes, 500);
}

TEST_F(Store, AnOpenDatasetOutlivesItsReplacement) {
  const Router router(dataset);
  build_in(scratch, {sample_map()});
  EXPECT_EQ(router.compare({.queries = 20}).algorithms.at(3).mismatches, 0);
  EXPECT_EQ(router.info().version, built.version);
  EXPECT_NE(describe(dataset).version, built.version);
}

TEST_F(Store, OpeningNeverMixesADatasetWithItsReplacement) {
  constexpr int kSwaps = 6;  // For each opening. There are more folders, because a build never brings one back.
  const auto spare = [&](int number) { return scratch / std::to_string(number % (kSwaps + 2)); };
  const std::string other_version =
      build({.inputs = {scratch.write("other.osm", RandomTown(2, 6).xml())}, .output = spare(0)}).dataset.version;
  for (int number = 1; number < kSwaps + 2; ++number) fs::copy(number % 2 == 0 ? spare(0) : dataset, spare(number));
  std::atomic<int> swaps_left = 0;
  const std::jthread swapper([&](const std::stop_token& stop) {
    for (int swaps = 0; !stop.stop_requested();) {
      std::this_thread::sleep_for(std::chrono::microseconds(100));
      if (swaps_left == 0) continue;
      --swaps_left;
      renameat2(AT_FDCWD, dataset.c_str(), AT_FDCWD, spare(swaps++).c_str(), RENAME_EXCHANGE);
    }
  });
  for (int round = 0; round < 30; ++round) {
    swaps_left = kSwaps;
    const StoreReader reader(dataset);
    reader.verify_checksums();
    EXPECT_THAT(reader.manifest().info.version, testing::AnyOf(built.version, other_version));
  }
}

TEST_F(Store, ABuildThatFailsAtAnyPointLeavesTheOldDataset) {
  struct Stop {};
  for (int reports = 0;; reports += 3) {
    try {
      build_in(scratch, {sample_map()}, {.on_progress = [left = reports](const BuildProgress& /*progress*/) mutable {
                 if (left-- == 0) throw Stop();
               }});
      EXPECT_GT(reports, 10);
      return;
    } catch (const Stop&) {
      ASSERT_EQ(describe(dataset).version, built.version);
      ASSERT_EQ(entries_beside(), 2);
    }
  }
}

TEST_F(Store, TheNextBuildClearsUpAfterAKilledOne) {
  fs::create_directories(scratch / ".dataset.waymark-build-dead");
  const StagingFolder living(dataset);
  build_in(scratch, {town});
  EXPECT_FALSE(fs::exists(scratch / ".dataset.waymark-build-dead"));
  EXPECT_TRUE(fs::exists(living.path()));
}

TEST_F(Store, NothingButADatasetIsEverReplaced) {
  const auto build_at = [&](const fs::path& output) { build({.inputs = {town}, .output = output}); };
  EXPECT_THAT(error_of(ErrorCode::kIo, [&] { build_at(scratch.path()); }), HasSubstr("not a waymark dataset"));
  EXPECT_THAT(error_of(ErrorCode::kIo, [&] { build_at(town); }), HasSubstr("not a waymark dataset"));
  fs::create_directory(scratch / "mine");
  write_file(scratch / "mine/WAYMARK", "notes on waymark");
  EXPECT_THAT(error_of(ErrorCode::kIo, [&] { build_at(scratch / "mine"); }), HasSubstr("not a waymark dataset"));
  write_file(dataset / "notes.log", "mine");
  EXPECT_THAT(error_of(ErrorCode::kIo, [&] { build_at(dataset); }), HasSubstr("holds notes.log"));
  EXPECT_EQ(read_file(dataset / "notes.log"), "mine");

  fs::create_directory(scratch / "empty");
  fs::create_directory_symlink("empty", scratch / "link");
  build_at(scratch / "link/");
  build_at(scratch / "link");
  EXPECT_TRUE(fs::is_symlink(scratch / "link"));
  EXPECT_EQ(describe(scratch / "empty").version, built.version);
}

TEST_F(Store, ForeignAndNewerFoldersAreNamedAsSuch) {
  write_file(dataset / "WAYMARK", "waymark dataset, format 3\n");
  EXPECT_THAT(refusal(), AllOf(HasSubstr(dataset.string()), HasSubstr("version 3 is newer")));
  fs::remove(dataset / "WAYMARK");
  EXPECT_THAT(refusal(), HasSubstr("not a waymark dataset"));
  fs::remove_all(dataset);
  EXPECT_THAT(refusal(), HasSubstr("no such dataset"));
}

TEST_F(Store, DamageToAFileIsFound) {
  std::mt19937 random(1);
  int files = 0;
  for (const fs::directory_entry& entry : fs::directory_iterator(dataset)) {
    const std::string name = entry.path().filename();
    if (!name.ends_with(".sst") && !name.starts_with("MANIFEST") && name != "CURRENT") continue;
    ++files;
    const std::string whole = read_file(entry.path());
    for (int round = 0; round < 10; ++round) {
      std::string flipped = whole;
      const std::size_t position = random() % (whole.size() - (name.ends_with(".sst") ? 2000 : 0));
      flipped[position] = static_cast<char>(flipped[position] ^ 0x10);
      for (const std::string& damaged : {flipped, whole.substr(0, position)}) {
        write_file(entry.path(), damaged);
        EXPECT_THAT(refusal(), HasSubstr(dataset.string() + ": damaged dataset: ")) << name << " at " << position;
      }
    }
    write_file(entry.path(), whole);
  }
  EXPECT_EQ(files, 3);
}

TEST_F(Store, VerifyFindsFaultsThatChecksumsCannot) {
  rewrite<Network>([](Network& network) { network.moves.items.own()[5].head = id_at<VertexId>(1'000'000); });
  EXPECT_THAT(refusal(), HasSubstr("moves of profile car"));
  build_in(scratch, {town});
  rewrite<SideRoads>([](SideRoads& roads) { roads.all.push_back({.point = 1'000'000}); });
  EXPECT_THAT(refusal(), HasSubstr("side roads of profile car"));
  build_in(scratch, {town});
  rewrite<Markings>([](Markings& markings) { markings.on_arcs.push_back({}); });
  EXPECT_THAT(refusal(), HasSubstr("lanes of profile car"));
  build_in(scratch, {town});
  rewrite<TimedRules>([](TimedRules& rules) { rules.on_arcs.push_back({}); });
  EXPECT_THAT(refusal(), HasSubstr("timed rules of profile car"));
  build_in(scratch, {town});
  rewrite<Landmarks>([](Landmarks& landmarks) {
    for (Weight& weight : landmarks.tables[0].rows.own()) weight *= weight < kInfinity ? 2 : 1;
  });
  EXPECT_THAT(refusal(), HasSubstr("landmarks of profile car"));
  build_in(scratch, {town});
  rewrite<Hierarchy>([](Hierarchy& hierarchy) { std::ranges::fill(hierarchy.top_weights.own(), UINT32_MAX); });
  EXPECT_THAT(refusal(), HasSubstr("ch disagrees with Dijkstra"));
  build_in(scratch, {town});
  rewrite<Dissection>([](Dissection& dissection) {
    for (auto& block : dissection.inputs.blocks.own()) block.least[0] /= 2;
  });
  EXPECT_THAT(refusal(), HasSubstr("ch disagrees with Dijkstra"));
  build_in(scratch, {town});
  rewrite<RoadIndex>([](RoadIndex& road_index) { road_index.tree.nodes.own().front().high[0].fill(0); });
  EXPECT_THAT(refusal(), HasSubstr("spatial index's boxes of profile car"));
}

class StoredTraffic : public testing::Test {
 protected:
  using Ways = std::map<std::string, std::vector<std::int64_t>>;  // Those closed, by profile.

  void close(const std::string& profile, std::int64_t way, TrafficMode mode = TrafficMode::kMerge) {
    const SpeedRows added = {{way, 0, SpeedRow::kNever, 0, SpeedRow::Kind::kWay}};
    store->lock();
    const SpeedRows all = mode == TrafficMode::kMerge ? merged_rows(rows[profile], added) : added;
    const RowTable table = RowTable().merged(all, 0);
    const TrafficStore::Change change = {profile, 1, &table, mode == TrafficMode::kMerge ? &added : nullptr};
    store->write(version + 1, {&change, 1});
    ++version;
    rows[profile] = all;
  }

  Ways closed() const {
    Ways ways;
    for (const auto& [name, profile] : TrafficStore(folder).read().profiles) {
      for (const SpeedRow& row : profile.rows) ways[name].push_back(row.first);
    }
    return ways;
  }

  void restart() { store.emplace(folder); }

  fs::path file_with(const std::string& part) const {
    for (const fs::directory_entry& file : fs::directory_iterator(folder)) {
      if (file.path().filename().string().find(part) != std::string::npos) return file;
    }
    throw std::logic_error("the store has no file " + part);
  }

  Scratch scratch;
  fs::path folder = scratch / "traffic";
  std::optional<TrafficStore> store{folder};
  std::map<std::string, SpeedRows> rows;
  std::uint64_t version = 0;
};

// To RocksDB, most of these look like a crash in the middle of a write.
TEST_F(StoredTraffic, LosingAnAcknowledgedUpdateIsAnError) {
  close("car", 1);
  restart();
  close("car", 2);
  close("car", 3);
  restart();
  for (const char* part : {".log", ".sst", "MANIFEST", "CURRENT", "ACKNOWLEDGED"}) {
    const fs::path file = file_with(part);
    const std::string whole = read_file(file);
    const auto expect_refusal = [&] {
      EXPECT_THAT(error_of(ErrorCode::kBadDataset, [&] { closed(); }), HasSubstr("cannot read the live")) << part;
    };
    write_file(file, whole.substr(0, whole.size() / 2));
    expect_refusal();
    error_of(ErrorCode::kBadDataset, [&] { store->lock(); });
    fs::remove(file);
    expect_refusal();
    write_file(file, whole);
    EXPECT_EQ(closed(), (Ways{{"car", {1, 2, 3}}})) << part;
  }
}

TEST_F(StoredTraffic, WhatAPowerCutLeavesAfterTheLastUpdateIsIgnored) {
  close("car", 1);
  restart();
  write_file(file_with(".log"), read_file(file_with(".log")) + std::string("\1\2\3\4\2\0\1 a record", 16));
  write_file(folder / "OPTIONS-000099.dbtmp", "half");
  close("car", 2);
  EXPECT_EQ(closed(), (Ways{{"car", {1, 2}}}));
  EXPECT_FALSE(fs::exists(folder / "OPTIONS-000099.dbtmp"));
}

TEST_F(StoredTraffic, AnUpdateThatFailsAfterReachingTheLogNeverCounts) {
  close("car", 1);
  fs::rename(folder / "ACKNOWLEDGED", scratch / "aside");
  error_of(ErrorCode::kIo, [&] { close("car", 2, TrafficMode::kReplace); });
  fs::rename(scratch / "aside", folder / "ACKNOWLEDGED");
  EXPECT_EQ(closed(), (Ways{{"car", {1}}}));
  close("truck", 3);  // It takes the failed update's version.
  EXPECT_EQ(closed(), (Ways{{"car", {1}}, {"truck", {3}}}));
}

TEST_F(StoredTraffic, ANewerFormatIsNamedAsSuchAndLeftAlone) {
  close("car", 1);
  restart();
  const std::string newer = "waymark traffic, format 3\nanything\n";
  write_file(folder / "ACKNOWLEDGED", newer);
  EXPECT_THAT(error_of(ErrorCode::kBadDataset, [&] { closed(); }), HasSubstr("version 3 is newer"));
  EXPECT_THAT(error_of(ErrorCode::kBadDataset, [&] { close("car", 2); }), HasSubstr("version 3 is newer"));
  EXPECT_EQ(read_file(folder / "ACKNOWLEDGED"), newer);
}

TEST_F(StoredTraffic, ARemovedStoreAcknowledgesNothing) {
  close("car", 1);
  fs::remove_all(folder);
  error_of(ErrorCode::kIo, [&] { close("car", 2); });
}

TEST_F(StoredTraffic, AReaderThatUpdatesOvertakeFindsAWholeOne) {
  close("car", 1);
  const std::string seen_by_reader = read_file(folder / "ACKNOWLEDGED");
  for (const std::int64_t way : {2, 3, 4}) close("car", way, TrafficMode::kReplace);
  write_file(folder / "ACKNOWLEDGED", seen_by_reader);
  EXPECT_EQ(closed(), (Ways{{"car", {3}}}));
}

TEST_F(StoredTraffic, ReplacedUpdatesAreErased) {
  for (std::int64_t way = 1; way <= 12; ++way) {
    close("car", way, way % 3 == 1 ? TrafficMode::kMerge : TrafficMode::kReplace);
    if (way == 5) restart();
  }
  int records = 0;
  DatabaseReader(folder).scan("rows/", [&](std::string_view /*key*/, std::string_view /*value*/) { ++records; });
  EXPECT_EQ(records, 2);  // The last update's, and the one that the next will erase.
}

}  // namespace
}  // namespace waymark::test
