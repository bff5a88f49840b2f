#include <gmock/gmock.h>

#include <cmath>

#include "engine/services/front_ends.h"
#include "tests/support/sketch.h"

namespace waymark::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;

std::string used_by(const std::string& profile, const std::string& way_tags, const std::string& node_tags = "") {
  return directions_used(SketchMap(road_with_bypass(way_tags, node_tags, profile)));
}

TEST(Profiles, EachHasItsOwnRoads) {
  const std::vector<std::array<std::string, 4>> expected = {
      // Tags, then the truck, the bike and the walker.
      {"oneway=yes", "forward", "forward", "both"},
      {"oneway=yes,oneway:bicycle=no,oneway:foot=yes", "forward", "both", "forward"},
      {"oneway=yes,cycleway:left=opposite_lane", "forward", "both", "both"},
      {"oneway=yes,cycleway:left:oneway=-1", "forward", "both", "both"},
      {"oneway=-1,cycleway:left:oneway=-1,bicycle:backward=yes", "backward", "backward", "both"},
      {"oneway=-1,cycleway:right:oneway=yes", "backward", "both", "both"},
      {"oneway:motorcar=yes", "forward", "both", "both"},
      {"oneway:conditional=-1 @ (weight>3.5)", "backward", "both", "both"},
      {"highway=steps,conveying=backward", "none", "none", "backward"},
      {"trailer=no,access:foot=no", "none", "both", "none"},
      {"highway=motorway,oneway=no", "both", "none", "none"},
      {"highway=trunk,motorroad=yes", "both", "none", "none"},
      {"highway=footway", "none", "both", "both"},
      {"highway=footway,bicycle=yes", "none", "both", "both"},
      {"highway=cycleway,foot=no", "none", "both", "none"},
      {"vehicle=no", "none", "none", "both"},
      {"bicycle=use_sidepath,hgv=delivery", "none", "none", "both"},
      {"hgv_articulated=no", "none", "both", "both"},
      {"motorcar=no", "none", "both", "both"},
      {"motorcar=no,hgv=yes", "both", "both", "both"},
      {"access=no,motorcar=yes", "none", "none", "none"},
      {"route=ferry,foot=yes", "none", "both", "both"},
      {"route=ferry,foot=yes,motorcar=yes,bicycle=no", "both", "none", "both"}};
  for (const auto& [tags, truck, bike, foot] : expected) {
    EXPECT_EQ(used_by("truck", tags), truck) << tags;
    EXPECT_EQ(used_by("bike", tags), bike) << tags;
    EXPECT_EQ(used_by("foot", tags), foot) << tags;
  }
  EXPECT_EQ(used_by("bike", "", "barrier=bollard"), "both");
  EXPECT_EQ(used_by("bike", "", "barrier=stile"), "none");
  EXPECT_EQ(used_by("foot", "", "barrier=stile"), "both");
  EXPECT_EQ(used_by("truck", "", "barrier=height_restrictor"), "none");
}

TEST(Profiles, RestrictionsBindWhomTheyName) {
  const auto turns = [](const std::string& profile, const std::string& tags) {
    const SketchMap map(
        {.picture = "d-x-b\n  c",
         .ways = {{"cx", "oneway=yes,oneway:foot=yes"}, {"xd", ""}, {"xb", "oneway=yes,oneway:foot=yes"}},
         .restrictions = {{"cx", "x", "xd", tags}},
         .profile = profile});
    return map.path("cd") == "cxd";
  };
  EXPECT_FALSE(turns("truck", "restriction:hgv=no_left_turn"));
  EXPECT_TRUE(turns("car", "restriction:hgv=no_left_turn"));
  EXPECT_FALSE(turns("truck", "restriction:conditional=no_left_turn @ (length>12)"));
  EXPECT_TRUE(turns("car", "restriction:conditional=no_left_turn @ (length>12)"));
  EXPECT_FALSE(turns("truck", "restriction=none,restriction:conditional=no_left_turn @ (length>12)"));
  EXPECT_FALSE(turns("truck", "restriction:motorcar=no_left_turn"));
  EXPECT_FALSE(turns("truck", "type=restriction:motorcar,restriction=no_left_turn"));
  EXPECT_FALSE(turns("truck", "restriction=no_left_turn,restriction:motorcar=none"));
  EXPECT_FALSE(turns("bike", "restriction=no_left_turn,restriction:bicycle=give_way"));
  EXPECT_TRUE(turns("bike", "restriction=no_left_turn,except=psv;bicycle"));
  EXPECT_TRUE(turns("foot", "restriction=no_left_turn"));
  EXPECT_FALSE(turns("foot", "restriction:foot=no_left_turn"));
}

TEST(Profiles, OneDatasetHoldsSeveralAndEachIsAsIfAlone) {
  const Scratch scratch;
  const DatasetInfo info =
      build_in(scratch, {sample_map()}, {.profiles = {"foot", "truck", "bike"}, .landmarks = 2}).dataset;
  EXPECT_GT(verify(scratch / "dataset").routes, 0);
  const Router together(scratch / "dataset");
  build_in(scratch, {sample_map()}, {.profiles = {"truck"}, .landmarks = 0});
  const std::vector<Point> trip(info.profiles[1].example_trip.begin(), info.profiles[1].example_trip.end());
  EXPECT_EQ(required(together.route({"truck", trip})).geometry,
            required(Router(scratch / "dataset").route({"truck", trip})).geometry);
  EXPECT_GT(required(together.route({"walking", trip})).duration_s,
            required(together.route({"cycling", trip})).duration_s);
  EXPECT_LT(info.profiles[0].vertices, info.profiles[0].segments);  // Without turn costs, a vertex is about a junction.
}

TEST(Profiles, AFileExtendsABuiltInOne) {
  const std::string van =
      "extends = \"truck\"\nname = \"van\"\n[vehicle]\nheight = 2.5\n[speed.highway]\nservice = false\n";
  EXPECT_EQ(used_by(van, "maxheight=3"), "both");
  EXPECT_EQ(used_by(van, "maxweight=7.5"), "none");
  EXPECT_EQ(used_by(van, "highway=service"), "none");
  EXPECT_THAT(error_of(ErrorCode::kBadInput, [&] { used_by(van + "\n\nprimary = \"fast\"\n", ""); }),
              HasSubstr(":9: speed.highway.primary must be a number"));
  EXPECT_THAT(error_of(ErrorCode::kBadInput, [&] { used_by(van + "[vehicel]\nheight = 2\n", ""); }),
              HasSubstr(":7: vehicel is unknown"));
  EXPECT_THAT(error_of(ErrorCode::kBadInput, [&] { used_by("\nextends = \"tank\"\n", ""); }),
              HasSubstr(":2: extends must be one of: bike, car, foot, truck"));
}

TEST(Profiles, MayMinimiseDistance) {
  Sketch sketch = {.picture = "s-a---b-t\n  x---y",
                   .ways = {{"sa", ""}, {"ab", "maxspeed=5"}, {"bt", ""}, {"axyb", ""}}};
  EXPECT_EQ(SketchMap(sketch).path("st"), "saxybt");
  sketch.profile = "extends = \"car\"\nminimise = \"distance\"\n";
  const SketchMap map(sketch);
  map.router().update_traffic({.speeds = {{NodePair{'a', 'b'}, 1}}});
  const Route route = map.route("st");
  EXPECT_EQ(map.path("st"), "sabt");
  EXPECT_EQ(route.weight, route.distance_m);
  EXPECT_TRUE(route.weight_is_distance);
  EXPECT_GT(route.duration_s, 720);
}

TEST(Limits, AreExactInEverySpelling) {
  struct Case {
    std::string tags;
    std::optional<double> Vehicle::*measure;
    double largest;
  };
  const std::vector<Case> cases = {
      {"maxheight=3.2", &Vehicle::height_m, 3.2},
      {"maxheight=12&apos;6\"", &Vehicle::height_m, 3.81},
      {"maxheight=4.5,maxheight:physical=410 cm", &Vehicle::height_m, 4.1},
      {"maxheight=below_default", &Vehicle::height_m, 3.5},
      {"maxwidth=7 ft", &Vehicle::width_m, 2.1336},
      {"maxlength=25.25 m", &Vehicle::length_m, 25.25},
      {"maxweight=5 st", &Vehicle::weight_t, 4.535924},
      {"maxweight=26000 lbs", &Vehicle::weight_t, 11.793402},
      {"maxweight=300", &Vehicle::weight_t, 300},
      {"maxweightrating:hgv=7500 kg", &Vehicle::weight_t, 7.5},
      {"maxweight=3.5,maxweight:hgv=12,maxweight:bus=none", &Vehicle::weight_t, 12},
      {"maxweight=3.5,maxweight:hgv=signed", &Vehicle::weight_t, 3.5},
      {"hgv:conditional=no @ (weight>7.5)", &Vehicle::weight_t, 7.5},
      {"maxweight=9,maxweight:conditional=none @ (Mo-Fr 06:00-10:00)", &Vehicle::weight_t, 9},
      {"maxheight=190", &Vehicle::height_m, 1.9},
      {"maxheight=3.5m (11&apos;6\")", &Vehicle::height_m, 3.5},
      {"maxheight:lanes=3.5|3.8", &Vehicle::height_m, 3.8},
      {"maxweight=12000", &Vehicle::weight_t, 12},
      {"maxweight=7t5", &Vehicle::weight_t, 7.5},
      {"maxweight=7.5t mgw", &Vehicle::weight_t, 7.5},
      {"maxweightrating:goods=3.5", &Vehicle::weight_t, 3.5},
      {"goods:conditional=no @ (height>5 OR weight>3.5),goods:forward:conditional=no @ (22:00-06:00)",
       &Vehicle::weight_t, 3.5},
      {"access:hgv:conditional=no @ (weight>12)", &Vehicle::weight_t, 12},
      {"maxunladenweight=9", &Vehicle::weight_t, 9},
      {"maxheight=3.5-4", &Vehicle::height_m, 3.5},
      {"maxaxleload=8", &Vehicle::axle_load_t, 8}};
  for (const auto& [tags, measure, largest] : cases) {
    for (const Sketch& sketch : {road_with_bypass(tags, "", "truck"), road_with_bypass("", tags, "truck")}) {
      const SketchMap map(sketch);
      Vehicle vehicle;
      vehicle.*measure = largest;
      EXPECT_EQ(directions_used(map, vehicle), "both") << tags;
      vehicle.*measure = largest + 1e-5;
      EXPECT_EQ(directions_used(map, vehicle), "none") << tags;
    }
  }
}

TEST(Limits, GoByDirectionAndLoad) {
  EXPECT_EQ(used_by("truck", "maxweight:forward=12"), "backward");
  EXPECT_EQ(used_by("truck", "maxheight=3,maxheight:forward=none"), "forward");
  EXPECT_EQ(used_by("truck", "", "maxheight:backward=3"), "forward");
  EXPECT_EQ(directions_used(SketchMap(road_with_bypass("maxaxleload=8", "", "truck")), {.weight_t = 7.5}), "both");
  EXPECT_EQ(directions_used(SketchMap(road_with_bypass("maxheight=1.8")), {.height_m = 1.5}), "both");
  for (const std::string tags : {"hazmat=no", "hazmat=destination", "hazmat:water=no", "hazmat:adr_tunnel_cat=E",
                                 "access:conditional=no @ hazmat:water"}) {
    const SketchMap map(road_with_bypass(tags, "", "truck"));
    EXPECT_EQ(directions_used(map), "both") << tags;
    EXPECT_EQ(directions_used(map, {.hazmat = true}), "none") << tags;
  }
}

TEST(Limits, AnExemptionLetsATruckDeliverButNotPass) {
  for (const std::string exemption : {"maxweight:conditional=20 @ (destination)",
                                      "maxweight:conditional=20 @ agricultural;delivery", "maxweight:destination=20"}) {
    const SketchMap map(road_with_bypass("maxweight=7.5," + exemption, "", "truck"));
    EXPECT_EQ(directions_used(map, {.weight_t = 7}), "both");
    EXPECT_EQ(directions_used(map, {.weight_t = 18}), "none");
    EXPECT_EQ(map.path("sm", {.vehicle = {.weight_t = 18}}), "sam") << exemption;
    EXPECT_LT(map.route("sm", {.vehicle = {.weight_t = 18}}).duration_s, 60);
    EXPECT_NEAR(map.route("sm", {.vehicle = {.weight_t = 21}}).waypoints[1].distance_m, 100, 1);
  }
}

TEST(Limits, ABanMayExemptDeliveriesToo) {
  for (const std::string tags : {"hgv=no,hgv:conditional=yes @ delivery", "access=no,hgv:conditional=yes @ delivery",
                                 "hgv:conditional=no @ (weight>7.5); yes @ destination"}) {
    const SketchMap map(road_with_bypass(tags, "", "truck"));
    EXPECT_EQ(directions_used(map), "none") << tags;
    EXPECT_EQ(map.path("sm"), "sam") << tags;
  }
}

TEST(Limits, AnExemptionDoesNotLiftANarrowerClasssRule) {
  for (const std::string tags : {"hgv=no,vehicle:conditional=yes @ delivery",
                                 "maxweight=3.5,maxweight:conditional=none @ delivery,maxweight:hgv=12"}) {
    EXPECT_NEAR(SketchMap(road_with_bypass(tags, "", "truck")).route("sm").waypoints[1].distance_m, 100, 1) << tags;
  }
}

TEST(Limits, OnlyTheVehicleThatIsStoppedMayTurnRound) {
  const SketchMap map({.picture = "l-x-b-c-d\n  s",
                       .ways = {{"sx", "oneway=yes"}, {"lx", ""}, {"xb", ""}, {"bc", "maxheight=3"}, {"cd", ""}},
                       .restrictions = {{"sx", "x", "lx", "restriction=no_left_turn"}}});
  EXPECT_EQ(map.path("sl"), "sxbcdcbxl");
  EXPECT_EQ(map.path("sl", {.vehicle = {.height_m = 3.5}}), "sxbxl");
}

TEST(Avoidance, ExcludesEachKindOfRoadAndOnlyThat) {
  using enum Exclude;
  const std::vector<std::pair<Exclude, std::string>> kinds = {
      {kToll, "toll=yes"},          {kToll, "toll=no,toll:hgv=yes"},
      {kToll, "toll:motorcar=yes"}, {kMotorway, "highway=motorway_link,oneway=no"},
      {kFerry, "route=ferry"},      {kTunnel, "tunnel=yes"},
      {kUnpaved, "surface=gravel"}, {kUnpaved, "highway=track,hgv=yes"}};
  for (const auto& [kind, tags] : kinds) {
    const SketchMap map(road_with_bypass(tags, "", "truck"));
    Vehicle others = {.exclude = {kToll, kMotorway, kFerry, kTunnel, kUnpaved}};
    EXPECT_EQ(directions_used(map, others), "none") << tags;
    others.exclude.erase(kind);
    EXPECT_EQ(directions_used(map, others), "both") << tags;
  }
}

Polygon square_around(Coordinate centre, double metres) {
  const double north = metres / kMetresPerDegree;
  const double east = north / std::cos(centre.lat * M_PI / 180);
  return {{{centre.lon - east, centre.lat - north},
           {centre.lon + east, centre.lat - north},
           {centre.lon + east, centre.lat + north},
           {centre.lon - east, centre.lat + north}}};
}

TEST(Avoidance, AnAreaClosesJustWhatItCovers) {
  const SketchMap map({.picture = "a-1-2-3-b\n\n\n\nx-------y", .ways = {{"ab", ""}, {"axyb", ""}}});
  const Vehicle vehicle = {.avoid = {square_around(map.at('2'), 30)}};
  EXPECT_EQ(map.path("ab", {.vehicle = vehicle}), "axyb");
  EXPECT_EQ(map.path("13", {.vehicle = vehicle}), "axyb");
  EXPECT_NEAR(map.route("a1", {.vehicle = vehicle}).distance_m, 100, 0.2);
  EXPECT_NEAR(map.router().nearest({.point = map.at('2'), .vehicle = vehicle})[0].waypoint.distance_m, 30, 0.2);

  Polygon ring = square_around(map.at('2'), 180);
  ring.holes = {square_around(map.at('2'), 120).outline};
  EXPECT_NEAR(map.route("13", {.vehicle = {.avoid = {ring}}}).distance_m, 200, 0.2);
  EXPECT_EQ(map.path("1a", {.vehicle = {.avoid = {ring}}}), "none");
  EXPECT_THAT(error_of(ErrorCode::kNoSegment,
                       [&] {
                         map.find("ab", {.vehicle = {.avoid = {{{{-180, -90}, {180, -90}, {180, 90}, {-180, 90}}}}}});
                       }),
              HasSubstr("coordinate 0"));
}

TEST(Avoidance, BadVehiclesAndAreasAreRefused) {
  const SketchMap map(road_with_bypass(""));
  const auto message = [&](ErrorCode code, const Vehicle& vehicle) {
    return error_of(code, [&] { map.find("st", {.vehicle = vehicle}); });
  };
  EXPECT_THAT(message(ErrorCode::kInvalidOptions, {.height_m = -1}), HasSubstr("height is in metres"));
  EXPECT_THAT(message(ErrorCode::kInvalidOptions, {.weight_t = 7500}), HasSubstr("weight is in tonnes"));
  EXPECT_THAT(message(ErrorCode::kInvalidOptions, {.width_m = NAN}), HasSubstr("width"));
  EXPECT_THAT(message(ErrorCode::kInvalidValue, {.avoid = {{{{8, 47}, {9, 47}, {8, 47}}}}}),
              HasSubstr("three different corners"));
  EXPECT_THAT(message(ErrorCode::kInvalidValue, {.avoid = {{{{8, 47}, {9, 47}, {8, 97}}}}}), HasSubstr("8,97"));
  EXPECT_THAT(message(ErrorCode::kInvalidValue, {.avoid = {{{{179, 47}, {-179, 47}, {179, 48}}}}}),
              HasSubstr("antimeridian"));
  EXPECT_THAT(message(ErrorCode::kTooBig, {.avoid = {{std::vector<Coordinate>(10'001)}}}), HasSubstr("10001 corners"));
}

TEST(Breakdown, GivesTollAndRoadClassesOfWhatIsDriven) {
  const SketchMap map(
      {.picture = "a-1-b---c-2-d",
       .ways = {{"ab", "highway=primary_link"}, {"bc", "highway=primary,toll=yes"}, {"cd", "toll=yes"}}});
  const Breakdown breakdown = required(map.route("12", {.overview = Overview::kNone, .breakdown = true}).breakdown);
  EXPECT_NEAR(breakdown.toll_m, 300, 0.2);
  EXPECT_THAT(breakdown.by_road_class_m,
              testing::ElementsAre(testing::Pair("primary", testing::DoubleNear(300, 0.2)),
                                   testing::Pair("residential", testing::DoubleNear(100, 0.2))));
  EXPECT_FALSE(map.route("12").breakdown);
}

// A grid of over 1,000 segments, with a dead-end street that runs east from its corner: 1001, 1002, 1003, 1004.
class Suburb : public testing::Test {
 protected:
  static Router open(const Scratch& scratch) {
    constexpr int kSide = 24;
    OsmXml xml;
    for (int i = 0; i < kSide; ++i) {
      std::vector<std::int64_t> row;
      std::vector<std::int64_t> column;
      for (int k = 0; k < kSide; ++k) {
        xml.node(1 + i * kSide + k, {-0.001 * k, 0.001 * i});
        row.push_back(1 + i * kSide + k);
        column.push_back(1 + k * kSide + i);
      }
      xml.way(1 + i, row, "highway=residential");
      xml.way(101 + i, column, "highway=residential");
    }
    for (int i = 1; i <= 4; ++i) xml.node(1000 + i, {0.001 * i, 0});
    xml.way(201, {1, 1001}, "highway=residential");
    xml.way(202, {1001, 1002}, "highway=residential,maxheight=3");
    xml.way(203, {1002, 1003, 1004}, "highway=residential");
    build_in(scratch, {scratch.write("suburb.osm", xml.text())}, {.landmarks = 0});
    return Router(scratch / "dataset");
  }

  // Where a stop on the street ends up, in thousandths of a degree. It can be reached and left.
  double moved_to(double thousandths, const Vehicle& vehicle = {}) const {
    const Point home(-0.01, 0.01);
    return required(router.route({.points = {home, {thousandths / 1000, 0}, home}, .vehicle = vehicle}))
               .waypoints[1]
               .location.lon *
           1000;
  }

  Scratch scratch;
  Router router = open(scratch);
};

TEST_F(Suburb, AStopBehindALowBridgeMovesToWhereTheTruckGets) {
  EXPECT_NEAR(moved_to(3.5), 3.5, 1e-3);
  EXPECT_NEAR(moved_to(3.5, {.height_m = 3.5}), 1, 1e-3);
  EXPECT_NEAR(router.nearest({.point = {0.0035, 0}, .vehicle = {.height_m = 3.5}, .snapping = Snapping::kAny})[0]
                  .waypoint.distance_m,
              0, 0.01);
}

TEST_F(Suburb, AStopBeforeAClosureStaysAndOneBehindItMoves) {
  for (const NodePair closed : {NodePair{1003, 1004}, NodePair{1004, 1003}}) {
    router.update_traffic({.speeds = {{closed, 0}}});
    EXPECT_NEAR(moved_to(0.5), 0.5, 1e-3);
    EXPECT_NEAR(moved_to(2.5), 2.5, 1e-3);
    EXPECT_NEAR(moved_to(3.5), 3, 1e-3);
  }
  router.update_traffic({});
  EXPECT_NEAR(moved_to(3.5, {.avoid = {square_around({0.0025, 0}, 0.0001 * kMetresPerDegree)}}), 2.4, 2e-3);
}

TEST(Presets, AreChosenByNameAndChangedByRequests) {
  const SketchMap map(road_with_bypass("maxheight=3,toll=yes", "", "truck"));
  const Router router(map.dataset(), {.presets = {{"van", "truck", {.height_m = 2.8}},
                                                  {"thrifty", "truck", {.exclude = {Exclude::kToll}}}}});
  const auto is_short = [&](const std::string& name, const Vehicle& vehicle) {
    return required(router.route({name, map.points("st"), vehicle})).distance_m < 500;
  };
  EXPECT_TRUE(is_short("van", {}));
  EXPECT_FALSE(is_short("truck", {}));
  EXPECT_FALSE(is_short("van", {.height_m = 3.1}));
  EXPECT_FALSE(is_short("thrifty", {.height_m = 2, .exclude = {Exclude::kFerry}}));
  router.update_traffic({{"truck"}, {{NodePair{'a', 'm'}, 0}}});
  EXPECT_FALSE(is_short("van", {}));
  EXPECT_THAT(error_of(ErrorCode::kInvalidValue, [&] { is_short("bus", {}); }), HasSubstr("truck, van, thrifty"));
  EXPECT_THAT(error_of(ErrorCode::kInvalidValue, [&] { router.update_traffic({{"van"}}); }), HasSubstr("is a preset"));
  EXPECT_THAT(error_of(ErrorCode::kInvalidValue,
                       [&] {
                         Router(map.dataset(), {.presets = {{"van", "car"}}});
                       }),
              AllOf(HasSubstr("\"van\""), HasSubstr("\"car\"")));
  EXPECT_THAT(error_of(ErrorCode::kInvalidValue, [&] { Router(map.dataset(), {.presets = {{"truck"}}}); }),
              HasSubstr("has that name"));
}

TEST(VehicleCache, SharesAlikeVehiclesAndKeepsRegularOnesThroughAFlood) {
  const SketchMap map(road_with_bypass("maxheight=3"));
  const Router& router = map.router();
  EXPECT_EQ(readiness(router, "car", {.height_m = 2.9, .weight_t = 40, .exclude = {Exclude::kFerry}}),
            Readiness::kReady);
  EXPECT_EQ(readiness(router, "car", {.height_m = 3.1}), Readiness::kNew);
  map.find("st", {.vehicle = {.height_m = 4}});
  EXPECT_EQ(readiness(router, "car", {.height_m = 3.1}), Readiness::kReady);

  const auto area = [&](int number) { return Vehicle{.avoid = {square_around(map.at('m'), 1 + number / 100.0)}}; };
  for (int i = 0; i < 300; ++i) router.prepare("car", area(i));
  EXPECT_EQ(readiness(router, "car", area(0)), Readiness::kNew);
  EXPECT_EQ(readiness(router, "car", area(298)), Readiness::kReady);
  EXPECT_EQ(readiness(router, "car", {.height_m = 4}), Readiness::kReady);

  const Router frugal(map.dataset(), {.vehicle_cache_mb = 0});
  for (int i = 0; i < 2; ++i) frugal.prepare("car", area(i));
  EXPECT_EQ(readiness(frugal, "car", area(0)), Readiness::kNew);
  EXPECT_EQ(readiness(frugal, "car", area(1)), Readiness::kReady);
}

}  // namespace
}  // namespace waymark::test
