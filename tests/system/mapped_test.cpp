#include <gmock/gmock.h>

#include <numeric>
#include <random>

#include "engine/store/store.h"
#include "tests/support/built_town.h"

namespace waymark::test {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;

fs::path table_in(const fs::path& dataset) {
  for (const fs::path& file : fs::directory_iterator(dataset)) {
    if (file.extension() == ".sst") return file;
  }
  throw std::logic_error("the dataset has no table");
}

// An array of several chunks, whose elements of twelve bytes reach across their ends.
class MappedArray : public testing::Test {
 protected:
  static constexpr std::uint32_t kCount = 60'000;

  MappedArray() { write_moves(dataset, 0); }

  static void write_moves(const fs::path& path, std::uint16_t flags) {
    Network network;
    for (const VertexId head : IdRange<VertexId>(kCount))
      network.moves.items.own().push_back({.head = head, .flags = flags});
    StoreWriter writer(path);
    writer.write("car", network);
    writer.commit({.profiles = {{.name = "car"}}}, {});
  }

  Scratch scratch;
  fs::path dataset = scratch / "dataset";
};

TEST_F(MappedArray, EveryRunOfElementsIsWholeAndKnowsItsPosition) {
  const StoreReader store(dataset, /*maps=*/true);
  const auto moves = store.read<Network>("car").moves.items;
  ASSERT_TRUE(moves.is_mapped());
  for (std::size_t first = 0; first + 3 <= kCount; ++first) {
    std::size_t position = first;
    for (const Move& move : moves.span(first, 3))
      ASSERT_TRUE(index(move.head) == position && moves.position_of(move) == position++) << first;
  }
  EXPECT_THAT(error_of(ErrorCode::kBadDataset, [&] { moves.at(kCount); }), HasSubstr("beyond an array"));
}

TEST_F(MappedArray, DamageIsFoundWhenItsChunkIsFirstRead) {
  std::string bytes = read_file(table_in(dataset));
  bytes.at(300'000) ^= 1;
  write_file(table_in(dataset), bytes);
  const StoreReader store(dataset, /*maps=*/true);
  const auto moves = store.read<Network>("car").moves.items;
  EXPECT_EQ(index(moves.back().head), kCount - 1);
  for (int attempt = 0; attempt < 2; ++attempt)
    EXPECT_THAT(error_of(ErrorCode::kBadDataset, [&] { moves.at(24'000); }), HasSubstr("damaged dataset"));
}

// As when a copy over the old files is cut short. Each block is sound in itself.
TEST_F(MappedArray, ChunksOfAnotherDatasetAreRefused) {
  write_moves(scratch / "other", 1);
  constexpr std::size_t kCopied = 400'000;
  write_file(table_in(dataset),
             read_file(table_in(scratch / "other")).substr(0, kCopied) + read_file(table_in(dataset)).substr(kCopied));
  const StoreReader store(dataset, /*maps=*/true);
  const auto moves = store.read<Network>("car").moves.items;
  EXPECT_THAT(error_of(ErrorCode::kBadDataset, [&] { moves.at(0); }), HasSubstr("another dataset"));
  EXPECT_THAT(error_of(ErrorCode::kBadDataset, [&] { store.verify_checksums(); }), HasSubstr("another dataset"));
}

TEST(Mapped, ItAnswersAsALoadedDatasetDoesUntilAFileIsWrittenTo) {
  BuiltTown built(3, 12, /*with_limits=*/true);
  const Router mapped(built.scratch / "dataset", {.save_traffic = false, .mmap = true});
  const std::vector<Point> points = built.points(built.random_stops(12));
  const auto compare = [&](const Vehicle& vehicle) {
    const TableRequest table = {.points = points, .vehicle = vehicle};
    EXPECT_EQ(mapped.table(table).durations_s, built.router.table(table).durations_s);
    for (const Algorithm algorithm : kAlgorithms) {
      RouteRequest request = {
          .points = {points[0], points[1 + index(algorithm)]}, .vehicle = vehicle, .algorithm = algorithm};
      request.overview = Overview::kFull;
      EXPECT_EQ(mapped.route(request).value_or(Route()).geometry,
                built.router.route(request).value_or(Route()).geometry);
    }
  };
  compare({});
  compare({.height_m = 3.9});
  for (const Router* router : {&mapped, &std::as_const(built.router)})
    router->update_traffic({.speeds = {{Way{3}, 0}, {Way{9}, 5}}});
  mapped.reload();
  compare({});

  const fs::path table = table_in(built.scratch / "dataset");
  const std::string whole = read_file(table);
  fs::resize_file(table, 100);
  EXPECT_THAT(error_of(ErrorCode::kBadDataset, [&] { mapped.route({.points = points}); }),
              HasSubstr("written to while it was mapped"));
  write_file(table, whole);
  mapped.reload();
  compare({});
}

}  // namespace
}  // namespace waymark::test
