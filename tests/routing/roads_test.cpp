#include <gtest/gtest.h>

#include <cmath>

#include "tests/support/sketch.h"

namespace waymark::test {
namespace {

std::string used(const std::string& way_tags, const std::string& node_tags = "") {
  return directions_used(SketchMap(road_with_bypass(way_tags, node_tags)));
}

TEST(Roads, WayTagsDecideWhoPasses) {
  const std::map<std::string, std::vector<std::string>> expected = {
      {"both",
       {"", "access=no,motor_vehicle=yes", "access=permissive", "hgv=no", "access=unknown", "vehicle=agricultural;yes",
        "oneway=yes,oneway:motor_vehicle=no", "highway=motorway_link,oneway=no", "maxheight=2",
        "maxheight=below_default", "maxspeed=0", "highway=track,motorcar=yes", "route=ferry",
        "route=ferry,foot=yes,motorcar=yes", "oneway=alternating", "service=bus,motor_vehicle=yes",
        "oneway:conditional=yes @ (weight>3.5)", "access:conditional=no @ (07:00-19:00)"}},
      {"forward",
       {"oneway=yes", "oneway=1", "oneway=yes;Yes ", "junction=roundabout", "highway=motorway", "highway=motorway_link",
        "motorcar:backward=no", "access=no,vehicle:forward=yes", "maxweight:backward=1.5",
        "access:motorcar:backward=no", "oneway=no,oneway:motorcar=unknown,oneway:vehicle=yes"}},
      {"backward",
       {"oneway=-1", "oneway=-1,oneway:motorcar=unknown", "highway=motorway,oneway=-1", "access:forward=destination"}},
      {"none",
       {"access=no",
        "access=no,access:conditional=yes @ (07:00-19:00)",
        "access=private",
        "motor_vehicle=forestry;destination",
        "access=employees",
        "motorcar=no,motor_vehicle=yes",
        "highway=footway",
        "highway=track",
        "highway=pedestrian,access=yes",
        "highway=construction",
        "area=yes",
        "oneway=reversible",
        "maxheight=6&apos;3\"",
        "maxwidth:physical=1.8",
        "maxlength=4",
        "maxweight=1500 kg",
        "route=ferry,foot=yes",
        "route=ferry,motor_vehicle=no",
        "route=ferry,ferry=footway",
        "oneway=yes;-1",
        "access:motor_vehicle=destination",
        "access=yes,access:vehicle=no",
        "highway=service,service=bus"}}};
  for (const auto& [directions, all_tags] : expected) {
    for (const std::string& tags : all_tags) EXPECT_EQ(used(tags), directions) << tags;
  }
}

TEST(Roads, BarriersBlockByKindUnlessTheirOwnTagsSayOtherwise) {
  for (const std::string tags : {"barrier=gate", "barrier=cattle_grid", "barrier=kerb", "barrier=block,motorcar=yes",
                                 "barrier=height_restrictor,maxheight=2.1", "highway=crossing,access=no",
                                 "highway=traffic_signals,crossing=traffic_signals,vehicle=no"}) {
    EXPECT_EQ(used("", tags), "both") << tags;
  }
  for (const std::string tags :
       {"barrier=bollard", "barrier=something_new", "barrier=gate,access=private", "barrier=gate,locked=yes",
        "barrier=kerb,kerb=raised", "barrier=gate;bollard", "maxheight=1.9", "motor_vehicle=no",
        "barrier=gate,access:motorcar=no", "railway=level_crossing,crossing=uncontrolled,access=no"}) {
    EXPECT_EQ(used("", tags), "none") << tags;
  }
}

TEST(Roads, PrivateRoadsAddWeightButNoDuration) {
  const SketchMap map(road_with_bypass("access=destination", ""));
  const Route in = map.route("sm");
  EXPECT_NEAR(in.weight - in.duration_s, 3600, 1e-6);
  EXPECT_LT(in.duration_s, 40);
  const Route out = map.route("ms");
  EXPECT_EQ(out.weight, out.duration_s);
  EXPECT_EQ(map.path("at"), "axybt");
}

TEST(Roads, ADestinationGivesNoRightToCutThroughAPrivateRoad) {
  const SketchMap map(
      {.picture = "a-1-b-c-d\n    g\n    e-f",
       .ways = {{"abg", "motor_vehicle=destination"}, {"bc", "access=private"}, {"cd", ""}, {"gefc", ""}}});
  EXPECT_EQ(map.path("1d"), "bgefcd");
  EXPECT_EQ(map.path("bd"), "bgefcd");
  EXPECT_EQ(map.path("d1"), "dcfegb");
}

TEST(Roads, ListsWithCommasCloseARoadToo) {
  const SketchMap map(
      {.picture = "a-b-c-d", .ways = {{"ab", ""}, {"bc", "motor_vehicle=agricultural&#44;forestry"}, {"cd", ""}}});
  EXPECT_EQ(map.path("ad"), "none");
}

TEST(Roads, SpeedsFollowLimitsAndSurfaces) {
  for (const auto& [tags, kmh] : std::map<std::string, double>{
           {"", 25},
           {"highway=primary", 60},
           {"maxspeed=50", 40},
           {"maxspeed=30 mph", 38.62},
           {"maxspeed=DE:rural", 80},
           {"maxspeed=XX:urban", 40},
           {"maxspeed:type=GB:nsl_single", 77.6},
           {"zone:maxspeed=DE:30", 24},
           {"zone:traffic=DE:urban", 40},
           {"source:maxspeed:forward=DE:rural,source:maxspeed=DE:urban", 80},
           {"maxspeed=100,maxspeed:motorcar:forward=50", 40},
           {"maxspeed=100,maxspeed:conditional=50 @ (weight>1.5); 30 @ (weight>7.5); 20 @ wet", 40},
           {"maxspeed=none", 112},
           {"maxspeed=walk", 5.6},
           {"maxspeed=signals", 25},
           {"maxspeed=70;50", 40},
           {"maxspeed=50,maxspeed:forward=100", 80},
           {"maxspeed=100,maxspeed:advisory=50", 40},
           {"maxspeed=100,surface=cobblestone", 30},
           {"maxspeed=900", 130}}) {
    const Route route = SketchMap({.picture = "a-------------------b", .ways = {{"ab", tags}}}).route("ab");
    EXPECT_NEAR(route.distance_m / route.duration_s * 3.6, kmh, 0.1) << tags;
  }
}

TEST(Roads, AFerrysDurationIsSharedAmongItsSegments) {
  const SketchMap map({.picture = "s-a-b-----c-t\n    x",
                       .ways = {{"sa", ""}, {"abc", "route=ferry,duration=PT40M"}, {"ct", ""}, {"bx", ""}}});
  EXPECT_NEAR(map.route("ac").duration_s, 2400, 0.1);
  EXPECT_NEAR(map.route("ab").duration_s, 600, 0.1);
}

TEST(Roads, AFerrysDurationMayDependOnTheDirection) {
  const SketchMap map({.picture = "s-a---b-t",
                       .ways = {{"sa", ""}, {"ab", "route=ferry,duration=10,duration:backward=PT3M"}, {"bt", ""}}});
  EXPECT_NEAR(map.route("ab").duration_s, 600, 0.1);
  EXPECT_NEAR(map.route("ba").duration_s, 180, 0.1);
}

TEST(Roads, DislikedRoadsWeighMoreThanTheyTake) {
  const Route route =
      SketchMap({.picture = "a-b", .ways = {{"ab", "highway=service,service=parking_aisle"}}}).route("ab");
  EXPECT_NEAR(route.duration_s, 24, 0.02);
  EXPECT_EQ(route.weight, 2 * route.duration_s);
}

TEST(Roads, LengthsHoldAcrossTheAntimeridianAndNearThePole) {
  for (const Coordinate origin : {Coordinate{179.999, -16.8}, Coordinate{15, 89.5}}) {
    const SketchMap map({.picture = "a-----1-b", .ways = {{"ab", ""}}, .origin = origin});
    EXPECT_NEAR(map.route("ab", {.overview = Overview::kSimplified}).distance_m, 400, 0.2);
    EXPECT_NEAR(map.route("1a").distance_m, 300, 0.2);
    EXPECT_LT(map.route("1a").waypoints[0].distance_m, 0.1);
  }
}

}  // namespace
}  // namespace waymark::test
