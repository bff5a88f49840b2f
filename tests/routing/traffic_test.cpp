#include <gmock/gmock.h>

#include <thread>

#include "engine/services/front_ends.h"
#include "tests/support/sketch.h"

namespace waymark::test {
namespace {

using namespace std::chrono_literals;
using testing::ElementsAre;
using testing::HasSubstr;

// One way of three pieces, 200 m each, at 10 m/s.
class Traffic : public testing::Test {
 protected:
  TrafficReport send(std::vector<LiveSpeed> speeds, TrafficMode mode = TrafficMode::kReplace) const {
    return map.router().update_traffic({.speeds = std::move(speeds), .mode = mode});
  }

  double seconds(const std::string& stops) const { return map.find(stops).value_or(Route{INFINITY}).duration_s; }
  double seconds_in(const Router& router) const {
    return required(router.route({.points = map.points("ad")})).duration_s;
  }

  Sketch sketch = {.picture = "a-1-b-2-c-3-d", .ways = {{"abcd", "maxspeed=45"}}, .origin = {0, 0}};
  SketchMap map{sketch};
};

TEST_F(Traffic, ARowAffectsJustItsStretchAndDirection) {
  send({{NodePair{'b', 'c'}, 3.6}});
  EXPECT_NEAR(seconds("ad"), 240, 0.1);
  EXPECT_NEAR(seconds("da"), 60, 0.1);
  EXPECT_NEAR(seconds("ab"), 20, 0.1);
  EXPECT_NEAR(seconds("12"), 110, 0.1);
  EXPECT_NEAR(seconds("cd"), 20, 0.1);
  std::vector<bool> is_live;
  for (const Route route = map.route("13", {.annotations = true}); const Piece& piece : route.legs[0].pieces)
    is_live.push_back(piece.is_live);
  EXPECT_THAT(is_live, ElementsAre(false, true, false));
}

TEST_F(Traffic, AClosureLeavesTheRestOfItsRoadOpen) {
  send({{NodePair{'b', 'c'}, 0}});
  EXPECT_EQ(seconds("ad"), INFINITY);
  EXPECT_EQ(seconds("12"), INFINITY);
  EXPECT_NEAR(seconds("ab"), 20, 0.1);
  EXPECT_NEAR(seconds("c3"), 10, 0.1);
  EXPECT_NEAR(seconds("21"), 20, 0.1);
}

TEST_F(Traffic, SpeedsMayRiseUpToTheTopSpeed) {
  send({{Way{1}, 72}});
  EXPECT_NEAR(seconds("da"), 30, 0.1);
  send({{Way{1}, 500}});
  EXPECT_NEAR(seconds("ad"), 600 / (130 / 3.6), 0.1);
}

TEST_F(Traffic, MergesReplacesAndTakesBack) {
  send({{Way{1, Way::Direction::kForward}, 18}, {NodePair{'a', 'b'}, 1}, {NodePair{'a', 'b'}, 72}});
  EXPECT_NEAR(seconds("ad"), 10 + 40 + 40, 0.1);
  EXPECT_NEAR(seconds("da"), 60, 0.1);
  send({{NodePair{'a', 'b'}, std::nullopt}, {NodePair{'c', 'd'}, 72}}, TrafficMode::kMerge);
  EXPECT_NEAR(seconds("ac"), 80, 0.1);
  send({{Way{1}, 0}}, TrafficMode::kMerge);
  EXPECT_THAT(error_of(ErrorCode::kNoSegment, [&] { seconds("cd"); }), HasSubstr("coordinate 0"));
  EXPECT_EQ(map.router().traffic().closures, 2);
  EXPECT_EQ(send({}).version, 4);
  EXPECT_NEAR(seconds("ad"), 60, 0.1);
}

TEST_F(Traffic, ReportsRowsThatNameNoRoad) {
  const SketchMap oneway({.picture = "a-b-c", .ways = {{"abc", "oneway=yes"}}});
  const TrafficReport report = oneway.router().update_traffic({.speeds = {{NodePair{'a', 'b'}, 9},
                                                                          {NodePair{'b', 'a'}, 9},
                                                                          {NodePair{'a', 'c'}, 9},
                                                                          {Way{1}, 9},
                                                                          {Way{1, Way::Direction::kBackward}, 9},
                                                                          {Way{7}, 0}}});
  EXPECT_EQ(report.applied, 2);
  EXPECT_THAT(report.unmatched, ElementsAre(1, 2, 4, 5));
}

TEST_F(Traffic, ABadUpdateChangesNothing) {
  send({{Way{1}, 18}});
  EXPECT_THAT(error_of(ErrorCode::kInvalidValue,
                       [&] {
                         send({{Way{1}, 9}, {Way{1}, -1}});
                       }),
              HasSubstr("Live speed 1"));
  EXPECT_THAT(error_of(ErrorCode::kInvalidValue,
                       [&] {
                         map.router().update_traffic({{"car", "bus"}});
                       }),
              HasSubstr("bus"));
  EXPECT_NEAR(seconds("ad"), 120, 0.1);
  EXPECT_EQ(map.router().traffic().version, 1);
}

TEST_F(Traffic, ExpiresByItselfAndWhileNoRouterRuns) {
  const auto now = std::chrono::system_clock::now();
  send({{Way{1}, 18, now + 24h}, {NodePair{'a', 'b'}, 0, now + 300ms}, {NodePair{'c', 'd'}, 0, now - 1s}});
  for (int i = 0; i < 3000 && map.router().traffic().closures > 0; ++i) std::this_thread::sleep_for(10ms);
  EXPECT_GE(std::chrono::system_clock::now(), now + 299ms);
  EXPECT_NEAR(seconds("ad"), 120, 0.1);
  EXPECT_EQ(map.router().traffic().next_expiry, std::chrono::floor<std::chrono::milliseconds>(now + 24h));
  EXPECT_NEAR(seconds_in(Router(map.dataset())), 120, 0.1);
}

TEST_F(Traffic, BindsOnlyTheProfilesNamed) {
  const Scratch scratch;
  build_in(scratch, {scratch.write("map.osm", sketch.xml())}, {.profiles = {"car", "truck", "foot"}});
  const Router router(scratch / "dataset");
  router.update_traffic({{"driving", "truck"}, {{NodePair{'b', 'c'}, 0}}});
  EXPECT_FALSE(router.route({"car", map.points("ad")}));
  EXPECT_FALSE(router.route({"truck", map.points("ad")}));
  EXPECT_TRUE(router.route({"foot", map.points("ad")}));
}

TEST_F(Traffic, OutlivesItsRouterAndItsMap) {
  const Scratch scratch;
  const auto rebuild = [&](const std::string& way) {
    sketch.ways = {{way, "maxspeed=45"}};
    build_in(scratch, {scratch.write("map.osm", sketch.xml())});
    return Router(scratch / "dataset" / "");
  };
  {
    const Router first = rebuild("abcd");
    first.update_traffic({.speeds = {{NodePair{'b', 'c'}, 1}, {NodePair{'d', 'c'}, 0}}});
    first.update_traffic(
        {.speeds = {{NodePair{'a', 'b'}, 18}, {NodePair{'b', 'c'}, std::nullopt}}, .mode = TrafficMode::kMerge});
    first.update_traffic({.speeds = {{NodePair{'c', 'd'}, 9}, {NodePair{'b', 'd'}, 9}}, .mode = TrafficMode::kMerge});
  }
  EXPECT_TRUE(exists(scratch / "dataset.traffic"));
  EXPECT_NEAR(seconds_in(rebuild("dcba")), 40 + 20 + 80, 0.1);
  const TrafficInfo info = rebuild("abd").traffic();
  EXPECT_EQ(std::tuple(info.version, info.speeds, info.closures, info.unmatched), std::tuple(3, 2, 0, 2));
  EXPECT_NEAR(seconds_in(rebuild("abcd")), 140, 0.1);
}

TEST_F(Traffic, HasOneWriterAtATime) {
  std::optional<Router> first(map.dataset());
  const Router unsaved(map.dataset(), {.save_traffic = false});
  first->update_traffic({.speeds = {{NodePair{'a', 'b'}, 18}}});
  EXPECT_THAT(error_of(ErrorCode::kIo, [&] { send({}); }), HasSubstr("another router"));
  unsaved.update_traffic({.speeds = {{Way{1}, 0}}});
  first.reset();
  send({{NodePair{'c', 'd'}, 18}}, TrafficMode::kMerge);
  EXPECT_NEAR(seconds("ad"), 100, 0.1);
}

TEST_F(Traffic, AnEventBeginsAndEndsByItself) {
  const auto starts = std::chrono::ceil<std::chrono::seconds>(std::chrono::system_clock::now());
  map.router().update_events({.events = {{.id = "a", .ways = {1}, .speed_kmh = 18, .starts = starts + 1s},
                                         {.id = "b", .ways = {1}, .closed = true, .ends = starts + 1s}}});
  for (int i = 0; i < 3000 && required(map.router().event("a")).state == EventState::kPlanned; ++i)
    std::this_thread::sleep_for(10ms);
  EXPECT_GE(std::chrono::system_clock::now(), starts + 1s);
  EXPECT_NEAR(seconds("ad"), 120, 0.1);
}

TEST_F(Traffic, AReloadKeepsWhatWasNotSavedAndTakesTheRest) {
  const Router unsaved(map.dataset(), {.save_traffic = false});
  unsaved.update_traffic({.speeds = {{Way{1}, 18}}});
  send({{Way{1}, 72}});
  map.router().update_events({.events = {{.id = "a", .nodes = {'a', 'b'}, .speed_kmh = 9}}});
  unsaved.reload();
  EXPECT_NEAR(seconds_in(unsaved), 80 + 40 + 40, 0.1);
}

TEST_F(Traffic, AFileIsInForceEvenIfTheStoreCannotTakeIt) {
  const Scratch scratch;
  const Router router(map.dataset(), {.traffic_store = scratch / "later" / "store"});
  FileSource file = {.stamp = "first"};
  update_from_file(router, {.speeds = {{NodePair{'a', 'b'}, 18}}}, file);
  EXPECT_THAT(file.unsaved, HasSubstr("cannot store live traffic"));
  EXPECT_NEAR(seconds_in(router), 80, 0.1);
  create_directory(scratch / "later");
  router.update_traffic({.speeds = {{NodePair{'c', 'd'}, 18}}, .mode = TrafficMode::kMerge});
  EXPECT_NEAR(seconds_in(Router(map.dataset(), {.traffic_store = scratch / "later" / "store"})), 100, 0.1);
}

TEST_F(Traffic, AFileIsNewByItsStampAndNotByTheClock) {
  const auto start_with = [&](const std::string& stamp, UnixMs changed, double kmh) {
    const Router router(map.dataset());
    FileSource file = {stamp, changed, true};
    update_from_file(router, {.speeds = {{Way{1}, kmh}}}, file);
    return seconds_in(router);
  };
  EXPECT_NEAR(start_with("first", system_time(), 18), 120, 0.1);
  EXPECT_NEAR(start_with("second", system_time() - 3'600'000, 72), 30, 0.1);
  Router(map.dataset()).update_traffic({});
  EXPECT_NEAR(start_with("second", system_time() + 3'600'000, 72), 60, 0.1);
}

TEST_F(Traffic, AProfileThatAReloadAddsHasTheFile) {
  const Scratch scratch;
  const std::filesystem::path osm = scratch.write("map.osm", sketch.xml());
  build_in(scratch, {osm});
  const Router router(scratch / "dataset");
  FileSource file = {.stamp = "first"};
  update_from_file(router, {.speeds = {{NodePair{'b', 'c'}, 0}}}, file);
  build_in(scratch, {osm}, {.profiles = {"car", "truck"}});
  router.reload();
  EXPECT_FALSE(router.route({"truck", map.points("ad")}));
}

TEST_F(Traffic, ADamagedOrForeignStoreIsRefused) {
  const std::filesystem::path store = map.dataset().concat(".traffic");
  for (const Router router(map.dataset()); const double kmh : {10, 20, 30})
    router.update_traffic({.speeds = {{Way{1}, kmh}}});
  for (const auto& file : std::filesystem::directory_iterator(store)) {
    if (file.path().extension() != ".log") continue;
    std::string bytes = read_file(file);
    bytes.at(30) ^= 1;
    write_file(file, bytes);
  }
  EXPECT_THAT(error_of(ErrorCode::kBadDataset, [&] { Router{map.dataset()}; }),
              HasSubstr("dataset.traffic: cannot read"));
  EXPECT_THAT(error_of(ErrorCode::kBadDataset, [&] { Router(map.dataset(), {.traffic_store = map.dataset()}); }),
              HasSubstr("holds no live traffic"));
}

}  // namespace
}  // namespace waymark::test
