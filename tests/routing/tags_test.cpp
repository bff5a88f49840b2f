#include <gmock/gmock.h>

#include "tests/support/sketch.h"

namespace waymark::test {
namespace {

// Of a short road beside a long bypass.
std::string taken_by(const std::string& profile, const std::string& way_tags, const std::string& node_tags = "",
                     const Vehicle& vehicle = {}) {
  return directions_used(SketchMap(road_with_bypass(way_tags, node_tags, profile)), vehicle);
}

double kmh_of(const std::string& profile, const std::string& tags) {
  const Route route =
      SketchMap({.picture = "a-------------------b", .ways = {{"ab", tags}}, .profile = profile}).route("ab");
  return route.distance_m / route.duration_s * 3.6;
}

TEST(Tags, EveryWordOfAListCounts) {
  for (const std::string profile : {"car", "truck", "bike", "foot"})
    EXPECT_EQ(taken_by(profile, "", "barrier=lift_gate&#44;lights,railway=level_crossing"), "both") << profile;
  EXPECT_EQ(taken_by("truck", "", "barrier=gate;height_restrictor"), "none");
  EXPECT_EQ(taken_by("car", "smoothness=bad; impassable"), "none");
  EXPECT_EQ(taken_by("car", "highway=residential;construction"), "none");
  EXPECT_EQ(taken_by("car", "highway=service;track"), "none");
  EXPECT_EQ(taken_by("car", "surface=asphalt&#44;gravel", "", {.exclude = {Exclude::kUnpaved}}), "none");
  EXPECT_NEAR(kmh_of("car", "highway=primary;residential"), 25, 0.1);
  EXPECT_NEAR(kmh_of("car", "highway=primary,surface=asphalt;gravel"), 40, 0.1);
  EXPECT_NEAR(kmh_of("car", "highway=primary,surface=dirt/sand"), 20, 0.1);
  const auto seconds = [](const std::string& tags) {
    return SketchMap(road_with_bypass("", tags)).route("st").duration_s;
  };
  EXPECT_NEAR(seconds("highway=crossing;traffic_signals") - seconds(""), 3, 0.05);
}

TEST(Tags, AnUnknownBarrierDoesNotCutAMainRoad) {
  for (const std::string profile : {"car", "truck", "bike", "foot"}) {
    EXPECT_EQ(taken_by(profile, "highway=trunk", "barrier=something_new"), "both") << profile;
    EXPECT_EQ(taken_by(profile, "highway=trunk", "barrier=something_new;wall"), "none") << profile;
    EXPECT_EQ(taken_by(profile, "", "barrier=something_new"), "none") << profile;
  }
  EXPECT_EQ(taken_by("car", "highway=trunk", "barrier=something_new,access=no"), "none");
  EXPECT_EQ(taken_by("extends='car'\nname='x'\nbarriers.passable=[]", "highway=trunk", "barrier=gate"), "none");
  Sketch at_its_end = road_with_bypass("highway=trunk");
  at_its_end.nodes['a'] = "barrier=something_new";
  EXPECT_NE(SketchMap(at_its_end).path("st"), "sambt");
}

TEST(Tags, KerbsAtCrossingsAreBesideTheRoad) {
  EXPECT_EQ(taken_by("car", "", "highway=crossing,barrier=kerb,kerb=raised"), "both");
  EXPECT_EQ(taken_by("car", "", "highway=crossing,barrier=kerb;bollard"), "none");
}

TEST(Tags, ALockedGateOpensOnlyToAClassThatItNames) {
  const auto path = [](const std::string& tags) {
    return SketchMap(
               {.picture = "a-b-c", .ways = {{"abc", ""}}, .nodes = {{'b', "barrier=gate," + tags}}, .profile = "foot"})
        .path("ac");
  };
  EXPECT_EQ(path("access=private"), "abc");
  EXPECT_EQ(path("locked=yes,access=no,foot=yes"), "abc");
  for (const std::string tags : {"access=private", "access=yes", "foot=private"})
    EXPECT_EQ(path("locked=yes," + tags), "none") << tags;
}

TEST(Tags, SomeRoadsAreForOthers) {
  for (const std::string profile : {"car", "truck", "bike", "foot"})
    EXPECT_EQ(taken_by(profile, "access=official"), "none") << profile;
  EXPECT_EQ(taken_by("bike", "highway=path,bicycle=official"), "both");
  EXPECT_EQ(taken_by("car", "4wd_only=yes"), "none");
  EXPECT_EQ(taken_by("bike", "highway=motorway,oneway=no,vehicle=yes"), "none");
  EXPECT_EQ(taken_by("bike", "highway=trunk,motorroad=yes,vehicle=yes"), "none");
  EXPECT_EQ(taken_by("bike", "highway=motorway,oneway=no,bicycle=yes"), "both");
}

TEST(Tags, AVehicleNeedsOneLane) {
  for (const auto& [tags, directions] :
       std::map<std::string, std::string>{{"hov=designated,hov:lanes=designated|yes", "both"},
                                          {"hov=designated,hov:lanes=designated||", "both"},
                                          {"hov:lanes=designated|designated", "none"},
                                          {"hgv:lanes=no|", "both"},
                                          {"hgv:lanes:backward=no|no", "forward"},
                                          {"hgv:lanes=no|yes,access:lanes=yes|no", "both"},
                                          {"hgv:lanes=no|,access:lanes=yes|psv", "none"},
                                          {"access=private,vehicle:lanes=yes|no", "none"},
                                          {"hgv:lanes:conditional=no|no @ (06:00-09:00)", "both"}}) {
    EXPECT_EQ(taken_by("truck", tags), directions) << tags;
  }
  EXPECT_EQ(taken_by("foot", "access:lanes=psv|psv"), "both");
}

TEST(Tags, ATollBoothIsATollUnlessTagsSayOtherwise) {
  const Vehicle thrifty = {.exclude = {Exclude::kToll}};
  EXPECT_EQ(taken_by("car", "", "barrier=toll_booth", thrifty), "none");
  EXPECT_EQ(taken_by("car", "toll:hgv=yes", "barrier=toll_booth", thrifty), "both");
  EXPECT_EQ(taken_by("car", "", "barrier=toll_booth,toll=no", thrifty), "both");
  const SketchMap map({.picture = "a---1-b-c", .ways = {{"abc", ""}}, .nodes = {{'b', "barrier=toll_booth"}}});
  EXPECT_NEAR(map.route("1a", {.vehicle = thrifty}).distance_m, 200, 1);
}

TEST(Tags, LimitsBindInEverySpelling) {
  for (const std::string tags :
       {"maxweight:unladen=4", "access:N3=no", "access:N2=destination", "width=2", "est_width=2.5 m",
        "hgv:conditional=no @ (trailer)", "access:conditional=no @ (trailer AND weight>7.5)",
        "maxlength:conditional=12 @ trailer", "maxheight=6&quot;11&apos;"}) {
    EXPECT_EQ(taken_by("truck", tags), "none") << tags;
    EXPECT_EQ(taken_by("car", tags), "both") << tags;
  }
  EXPECT_EQ(taken_by("truck", "access:N3=no", "", {.weight_t = 12}), "both");
  EXPECT_EQ(taken_by("truck", "access:conditional=no @ (trailer AND weight>7.5)", "", {.weight_t = 7}), "both");
  EXPECT_EQ(taken_by("truck", "hgv:conditional=no @ (trailer AND 22:00-06:00)"), "both");
  EXPECT_EQ(taken_by("truck", "hazmat:hgv=no"), "both");
  EXPECT_EQ(taken_by("truck", "hazmat:hgv=no", "", {.hazmat = true}), "none");
  EXPECT_EQ(taken_by("car", "maxheight=6&quot;4&apos;", "", {.height_m = 1.93}), "both");
  EXPECT_EQ(taken_by("car", "maxheight=6&quot;4&apos;", "", {.height_m = 1.94}), "none");
}

TEST(Tags, ARoadsWidthIsTakenWithDoubt) {
  EXPECT_EQ(taken_by("truck", "width=2,maxwidth=3"), "both");
  EXPECT_EQ(taken_by("truck", "width=2,lanes=2"), "both");
  EXPECT_EQ(taken_by("truck", "", "barrier=kerb,width=0.2"), "both");
  EXPECT_EQ(taken_by("car", "width=1.5"), "none");
  const auto delivers = [](const std::string& profile, const std::string& tags) {
    return SketchMap(road_with_bypass(tags, "", profile)).path("sm") == "sam";
  };
  EXPECT_TRUE(delivers("car", "width=1.5"));
  EXPECT_TRUE(delivers("truck", "width=2.5"));
  EXPECT_FALSE(delivers("truck", "width=2"));
}

}  // namespace
}  // namespace waymark::test
