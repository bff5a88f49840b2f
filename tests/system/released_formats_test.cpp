#include <fmt/format.h>
#include <gmock/gmock.h>

#include "engine/store/layout.h"
#include "engine/store/receipt.h"
#include "tests/support/sketch.h"

// See tests/formats/README.md. The answers here were recorded when each format was released.
namespace waymark::test {
namespace {

using testing::DoubleNear;
using testing::ElementsAre;
using testing::FieldsAre;
using testing::Pointwise;

constexpr std::uint32_t kLatestReleasedFormat = 2;

// Returns the dataset's path. Its traffic store lies beside it.
std::filesystem::path copy_of_format(std::uint32_t version, const Scratch& scratch) {
  const std::filesystem::path formats = sample_map().parent_path().parent_path() / "tests" / "formats";
  std::filesystem::copy(formats / std::to_string(version), scratch.path(), std::filesystem::copy_options::recursive);
  return scratch / "town.waymark";
}

TEST(ReleasedFormats, EveryReleasedVersionHasASoundSample) {
  std::set<std::string> traffic_headings;
  for (std::uint32_t version = 1; version <= kLatestReleasedFormat; ++version) {
    const Scratch scratch;
    const std::filesystem::path dataset = copy_of_format(version, scratch);
    EXPECT_EQ(describe(dataset).format_version, version);
    EXPECT_GT(verify(dataset).routes, 0);
    EXPECT_GT(Router(dataset).traffic().version, 0);
    EXPECT_EQ(Router(dataset, {.mmap = true}).compare({.queries = 20}).algorithms.back().mismatches, 0);
    const std::string receipt = read_file(scratch / "town.waymark.traffic/ACKNOWLEDGED");
    traffic_headings.insert(receipt.substr(0, receipt.find('\n')));
  }
  for (std::uint32_t version = 1; version <= kLatestReleasedFormat; ++version)
    EXPECT_THAT(traffic_headings, testing::Contains(fmt::format("waymark traffic, format {}", version)));
}

// tests/formats/1/town.osm has a picture.
template <std::uint32_t kFormat>
class Town : public testing::Test {
 protected:
  static constexpr std::int64_t kNodeA = 5'000'000'001;

  static std::vector<Point> at(const std::string& nodes) {
    const std::map<char, Coordinate> places = {{'a', {8, 47}},         {'b', {8.002, 47}},     {'c', {8.004, 47}},
                                               {'e', {8.008, 47}},     {'f', {8, 46.999}},     {'g', {8.002, 46.999}},
                                               {'h', {8.004, 46.999}}, {'j', {8.008, 46.999}}, {'k', {8, 46.998}},
                                               {'m', {8.004, 46.998}}, {'o', {8.008, 46.998}}, {'u', {8.011, 46.9965}},
                                               {'v', {8.008, 46.995}}};
    std::vector<Point> points;
    for (const char node : nodes) points.emplace_back(places.at(node));
    return points;
  }

  // The nodes passed, the seconds, the metres and the weight, on which all algorithms must agree.
  static std::string drive(const Router& router, const std::string& stops, RouteRequest request = {}) {
    request.points = at(stops);
    request.annotations = true;
    std::set<std::string> answers;
    for (const Algorithm algorithm : kAlgorithms) {
      request.algorithm = algorithm;
      const std::optional<Route> route = router.route(request);
      answers.insert(route ? summarise(*route) : "none");
    }
    EXPECT_THAT(answers, testing::SizeIs(1));
    return *answers.begin();
  }

  static std::string summarise(const Route& route) {
    const auto letter = [](std::int64_t node) { return static_cast<char>('a' + (node - kNodeA)); };
    std::string nodes(1, letter(route.legs.at(0).pieces.at(0).from_node));
    for (const Leg& leg : route.legs) {
      for (const Piece& piece : leg.pieces) nodes += letter(piece.to_node);
    }
    return fmt::format("{} {:.2f} {:.1f} {:.2f}", nodes, route.duration_s, route.distance_m, route.weight);
  }

  // It answers from the stored hierarchy.
  Router without_traffic() const { return Router(dataset, {.traffic_store = scratch / "none"}); }

  Scratch scratch;
  std::filesystem::path dataset = copy_of_format(kFormat, scratch);
};

using FormatOne = Town<1>;
using FormatTwo = Town<2>;

TEST_F(FormatOne, DescribesItself) {
  const DatasetInfo info = describe(dataset);
  EXPECT_EQ(info.version, "83b8cffaff431f74");
  EXPECT_EQ(info.built_by, "waymark 0.1.0");
  EXPECT_THAT(info.sources, ElementsAre(FieldsAre("town.osm", "2026-01-01T00:00:00Z", 5143)));
  ASSERT_EQ(info.profiles.size(), 2);
  EXPECT_EQ(info.profiles[0].vertices, 47);
  EXPECT_EQ(info.profiles[0].landmark_count, 3);
  EXPECT_EQ(info.profiles[1].name, "courier");
}

TEST_F(FormatOne, GivesItsRoutesAndTables) {
  const Router router = without_traffic();
  EXPECT_EQ(drive(router, "av"), "afklmnopqtv 83.36 1239.6 83.36");
  EXPECT_EQ(drive(router, "fh"), "fgh 43.70 303.4 43.70");
  EXPECT_EQ(drive(router, "afh"), "afgbch 94.49 637.0 94.49");  // The restriction via fg.
  EXPECT_EQ(drive(router, "hm"), "hglm 54.70 414.6 54.70");
  EXPECT_EQ(drive(router, "hm", {.profile = "courier"}), "hm 25.02 111.2 111.20");

  const Table table = router.table({.points = at("khom"), .sources = {0}, .measures = Measures::kBoth});
  EXPECT_THAT(table.durations_s, Pointwise(DoubleNear(0.05), {0.0, 55.4, 27.3, 13.7}));
  EXPECT_THAT(table.distances_m, Pointwise(DoubleNear(0.05), {0.0, 414.6, 606.7, 303.4}));
}

TEST_F(FormatOne, KeepsItsLimitsAndTolls) {
  const Router router = without_traffic();
  EXPECT_EQ(drive(router, "gj"), "glmnoj 54.20 677.4 54.20");
  EXPECT_EQ(drive(router, "gj", {.vehicle = {.height_m = 2.8}}), "ghij 65.55 455.1 65.55");    // The node l.
  EXPECT_EQ(drive(router, "gj", {.vehicle = {.height_m = 3.5}}), "gbcdej 69.90 677.5 69.90");  // The way hij.
  EXPECT_EQ(drive(router, "ch"), "ch 16.02 111.2 16.02");
  EXPECT_EQ(drive(router, "ch", {.vehicle = {.weight_t = 7}}), "cbgh 61.53 414.6 61.53");
  EXPECT_EQ(drive(router, "ko", {.vehicle = {.exclude = {Exclude::kToll}}}), "kfabcdejo 92.12 1051.6 92.12");
}

TEST_F(FormatOne, KeepsItsNamesAndWays) {
  const Router router = without_traffic();
  const Route route =
      required(router.route({.points = at("gu"), .steps = true, .annotations = true, .breakdown = true}));
  const std::vector<Step>& steps = route.legs.at(0).steps;
  std::vector<std::string> told;
  told.reserve(steps.size());
  for (const Step& step : steps) told.push_back(fmt::format("{}: {}", to_string(step.maneuver.type), step.name));
  ASSERT_THAT(told, ElementsAre("depart: Church Street", "end of road: Turnpike", "end of road: East Road",
                                "roundabout: Harbour Road", "exit roundabout: Harbour Road", "arrive: Harbour Road"));
  EXPECT_EQ(steps[1].destinations, "Seaside");
  EXPECT_EQ(steps[1].intersections.at(1).roads.size(), 3);  // With the bus lane, which is no part of the car's graph.
  EXPECT_EQ(steps[3].maneuver.exit, 2);

  std::vector<std::int64_t> ways;
  for (const Piece& piece : route.legs[0].pieces) ways.push_back(piece.way);
  EXPECT_THAT(ways, ElementsAre(109, 105, 105, 105, 112, 115, 115, 115, 116));
  EXPECT_NEAR(required(route.breakdown).toll_m, 455, 0.05);
  EXPECT_NEAR(required(route.breakdown).by_road_class_m.at("trunk"), 455, 0.05);

  const auto first_step = [&](const std::string& profile, const std::string& stops) {
    return required(router.route({.profile = profile, .points = at(stops), .steps = true})).legs.at(0).steps.at(0);
  };
  EXPECT_EQ(first_step("car", "ab").ref, "B 1");
  EXPECT_EQ(first_step("car", "fg").name, "Mühlgasse");
  EXPECT_EQ(first_step("courier", "fg").mode, "cycling");
}

TEST_F(FormatOne, HasItsTrafficInForce) {
  const Router router(dataset);
  const auto expiry = std::chrono::sys_days(std::chrono::year(2200) / 1 / 1);
  const auto updated = testing::Ne(std::nullopt);
  EXPECT_THAT(router.traffic("car"), FieldsAre("car", 2, 1, 1, 1, updated, expiry));
  EXPECT_THAT(router.traffic("courier"), FieldsAre("courier", 2, 1, 2, 1, updated, expiry));
  EXPECT_EQ(drive(router, "ab", {.profile = "courier"}), "ab 109.22 151.7 151.70");
  EXPECT_EQ(drive(router, "ba"), "ba 13.66 151.7 13.66");
  EXPECT_EQ(drive(router, "ko"), "kfghijo 109.04 829.2 109.04");
  EXPECT_EQ(drive(router, "ok"), "onmlk 27.31 606.7 27.31");
  EXPECT_EQ(drive(router, "ov"), "opqtv 29.77 410.5 29.77");  // Its closure was taken back.
}

TEST_F(FormatOne, TakesAnEventBesideItsRows) {
  Router(dataset).update_events({.events = {{.id = "works", .ways = {104}, .closed = true}}});
  EXPECT_EQ(drive(Router(dataset), "ko"), "kfgbcdejo 116.19 1051.6 116.19");
}

TEST_F(FormatOne, TakesAFurtherUpdate) {
  const TrafficUpdate closure = {.profiles = {"car"}, .speeds = {{Way{104}, 0}}, .mode = TrafficMode::kMerge};
  EXPECT_EQ(Router(dataset).update_traffic(closure).version, 3);
  const Router reopened(dataset);
  EXPECT_EQ(drive(reopened, "ko"), "kfgbcdejo 116.19 1051.6 116.19");
  EXPECT_EQ(drive(reopened, "ab", {.profile = "courier"}), "ab 109.22 151.7 151.70");
}

RouteRequest leaving_at(std::string_view time) { return {.timing = {.depart_at = parse_time(time)}}; }

TEST_F(FormatTwo, DescribesItself) {
  const DatasetInfo info = describe(dataset);
  EXPECT_EQ(info.version, "8142423cdffd26ed");
  EXPECT_EQ(info.built_by, "waymark 0.2.0");
  EXPECT_THAT(info.timezones, ElementsAre("Europe/Zurich"));
  EXPECT_THAT(info.holidays, ElementsAre("2030-05-01"));
}

TEST_F(FormatTwo, GivesItsRoutesAndLanes) {
  const Router router = without_traffic();
  EXPECT_EQ(drive(router, "av"), "afklmnopqtv 83.36 1239.6 83.36");
  EXPECT_EQ(drive(router, "av", {.profile = "truck"}), "abcdejopqtv 112.44 1239.7 112.44");

  const Route route = required(router.route({.points = at("eo"), .steps = true}));
  EXPECT_THAT(route.legs.at(0).steps.at(0).intersections.at(1).lanes,
              ElementsAre(FieldsAre(ElementsAre(Modifier::kStraight), true),
                          FieldsAre(ElementsAre(Modifier::kStraight, Modifier::kRight), true)));
}

TEST_F(FormatTwo, KeepsItsClock) {
  const Router router = without_traffic();
  EXPECT_EQ(drive(router, "bg", leaving_at("2030-05-01T10:00")), "bafg 50.04 414.6 50.04");  // A holiday.
  EXPECT_EQ(drive(router, "bg", leaving_at("2030-05-02T10:00")), "bg 16.02 111.2 16.02");
  EXPECT_EQ(drive(router, "ae", leaving_at("2030-05-02T08:00")), "afklmnoje 71.79 1051.5 71.79");  // The rush hour.
  EXPECT_EQ(drive(router, "ae", leaving_at("2030-05-02T12:00")), "abcde 57.60 606.8 57.60");
}

TEST_F(FormatTwo, HasItsTrafficAndEventsInForce) {
  const Router router(dataset);
  EXPECT_EQ(drive(router, "ab"), "afgb 57.41 374.1 57.41");
  EXPECT_EQ(drive(router, "ab", {.profile = "truck"}), "afgb 74.45 374.1 98.12");
  EXPECT_EQ(drive(router, "fk"), "fk 9.54 111.2 9.54");
  EXPECT_EQ(drive(router, "fk", {.vehicle = {.height_m = 2.3}}), "fglk 49.10 414.6 49.10");
  EXPECT_EQ(drive(router, "ch", leaving_at("2190-01-02T10:00")), "cbgh 61.52 414.6 61.52");
  EXPECT_EQ(drive(router, "ch", leaving_at("2190-01-02T15:00")), "ch 16.02 111.2 16.02");
  EXPECT_EQ(router.events().at(1).event.note, "Gerüst");
}

}  // namespace
}  // namespace waymark::test
