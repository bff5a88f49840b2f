#include "engine/store/store.h"

#include <gmock/gmock.h>

#include <random>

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
    const StoreReader reader(dataset);
    StoreWriter writer(dataset);
    auto parts = std::tuple(reader.read<Network>("car"), reader.read<Shapes>("car"), reader.read<OsmIds>("car"),
                            reader.read<OsmIndex>("car"), reader.read<Signs>("car"), reader.read<Permits>("car"),
                            reader.read<Reach>("car"), reader.read<Dissection>("car"), reader.read<Hierarchy>("car"),
                            reader.read<Landmarks>("car"));
    change(std::get<Part>(parts));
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
  EXPECT_EQ(info.format_version, 1);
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
  write_file(dataset / "WAYMARK", "waymark dataset, format 2\n");
  EXPECT_THAT(refusal(), AllOf(HasSubstr(dataset.string()), HasSubstr("version 2 is newer")));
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
  rewrite<Network>([](Network& network) { network.moves.items[5].head = id_at<VertexId>(1'000'000); });
  EXPECT_THAT(refusal(), HasSubstr("moves of profile car"));
  build_in(scratch, {town});
  rewrite<Landmarks>([](Landmarks& landmarks) {
    for (Weight& weight : landmarks.rows) weight *= std::abs(weight) < kInfinity ? 2 : 1;
  });
  EXPECT_THAT(refusal(), HasSubstr("landmarks of profile car"));
  build_in(scratch, {town});
  rewrite<Hierarchy>([](Hierarchy& hierarchy) { std::ranges::fill(hierarchy.top_weights, kInfinity); });
  EXPECT_THAT(refusal(), HasSubstr("ch disagrees with Dijkstra"));
  build_in(scratch, {town});
  rewrite<Dissection>([](Dissection& dissection) {
    for (Dissection::Input& input : dissection.inputs.items) input.move /= 2;
  });
  EXPECT_THAT(refusal(), HasSubstr("ch disagrees with Dijkstra"));
}

}  // namespace
}  // namespace waymark::test
