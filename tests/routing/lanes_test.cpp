#include <gmock/gmock.h>

#include "tests/support/plan.h"

namespace waymark::test {
namespace {

// The lanes of each intersection that has any, with a + for one that suits the route.
std::string lanes_on(const Plan& plan, std::string_view ends, const std::string& profile = "car") {
  const Route route = BuiltPlan(plan).route(profile, ends);
  std::string text;
  for (const Step& step : route.legs[0].steps) {
    for (const Intersection& intersection : step.intersections) {
      if (!text.empty() && !intersection.lanes.empty()) text += ' ';
      for (const Intersection::Lane& lane : intersection.lanes) text += lane.is_valid ? '+' : '-';
    }
  }
  return text;
}

// The road from the south has the tags.
Plan crossroads(const std::string& tags) {
  return {{{'s', {0, -200}}, {'x', {0, 0}}, {'n', {0, 200}}, {'e', {200, 0}}, {'w', {-200, 0}}},
          {{"sx", tags}, {"xn", ""}, {"wxe", ""}}};
}

TEST(Lanes, ThoseWhoseArrowsFitAreValid) {
  const Plan plan = crossroads("oneway=yes,turn:lanes=left|through|through;right");
  EXPECT_EQ(lanes_on(plan, "sw"), "+--");
  EXPECT_EQ(lanes_on(plan, "sn"), "-++");
  EXPECT_EQ(lanes_on(plan, "se"), "--+");
  EXPECT_THAT(BuiltPlan(plan).route("car", "se").legs[0].steps.at(1).intersections[0].lanes.at(2).indications,
              testing::ElementsAre(Modifier::kStraight, Modifier::kRight));
}

TEST(Lanes, OneWithoutAnArrowServesWhatNoOtherDoes) {
  EXPECT_EQ(lanes_on(crossroads("turn:lanes:forward=||right"), "sn"), "++-");
  EXPECT_EQ(lanes_on(crossroads("turn:lanes:forward=||right"), "sw"), "+--");
  EXPECT_EQ(lanes_on(crossroads("turn:lanes:forward=through|right|"), "sn"), "+--");
  EXPECT_EQ(lanes_on(crossroads("turn:lanes:forward=through|right"), "sw"), "");
}

TEST(Lanes, NoneAreGivenWhereTheTagIsUnclear) {
  EXPECT_EQ(lanes_on(crossroads("turn:lanes=left|right"), "se"), "");
  EXPECT_EQ(lanes_on(crossroads("turn:lanes:backward=left|right"), "se"), "");
  EXPECT_EQ(lanes_on(crossroads("turn:lanes:forward=links|right"), "se"), "");
  const SketchMap map({.picture = "a-b", .ways = {{"ab", "turn:lanes:forward=links|right"}}});
  EXPECT_EQ(map.report().unread_tags.size(), 1);
}

TEST(Lanes, OneThatTheVehicleMayNotUseIsLeftOut) {
  const Plan plan = crossroads("oneway=yes,turn:lanes=through|through|right,hgv:lanes=no|yes|yes");
  EXPECT_EQ(lanes_on(plan, "sn"), "++-");
  EXPECT_EQ(lanes_on(plan, "sn", "truck"), "+-");
  EXPECT_EQ(lanes_on(crossroads("oneway=yes,turn:lanes=left|through|,bus:lanes=||designated"), "sn"), "-+");
}

TEST(Lanes, TheOrderOfArrowsCountsForMoreThanTheirAngles) {
  const Plan plan = {{{'s', {0, 0}}, {'a', {500, 0}}, {'l', {1500, 270}}, {'r', {1500, -30}}},
                     {{"sa", "highway=motorway,turn:lanes=through|through|right"},
                      {"al", "highway=motorway"},
                      {"ar", "highway=motorway_link"}}};
  EXPECT_EQ(lanes_on(plan, "sl"), "++-");
  EXPECT_EQ(lanes_on(plan, "sr"), "--+");
}

TEST(Lanes, AnArrowMayMeanTheFarHalfOfAJunction) {
  Plan plan = crossroads("oneway=yes,turn:lanes=left|through|right");
  plan.nodes['y'] = {0, 15};
  plan.nodes['w'] = {-200, 15};
  plan.ways = {{"sx", plan.ways["sx"]}, {"xyn", ""}, {"xe", ""}, {"yw", ""}};
  EXPECT_EQ(lanes_on(plan, "sw"), "+-- +--");
  EXPECT_EQ(lanes_on(plan, "sn"), "-+-");
}

TEST(Lanes, ASideRoadBeforeTheJunctionTakesNoArrow) {
  Plan plan = crossroads("");
  plan.nodes['y'] = {0, -60};
  plan.nodes['z'] = {-100, -60};
  plan.ways = {{"syx", "oneway=yes,turn:lanes=left|left|through;right"}, {"yz", ""}, {"xn", ""}, {"wxe", ""}};
  EXPECT_EQ(lanes_on(plan, "sw"), "++- ++-");
  EXPECT_EQ(lanes_on(plan, "sn"), "--+ --+");
}

TEST(Lanes, ArrowsThatEndAtTheStopLineReachTheJunction) {
  Plan plan = crossroads("");
  plan.nodes['y'] = {0, -12};
  plan.ways = {{"sy", "oneway=yes,turn:lanes=left|through;right"}, {"yxn", ""}, {"wxe", ""}};
  EXPECT_EQ(lanes_on(plan, "sw"), "+-");
}

TEST(Lanes, TheNextTurnNarrowsTheChoice) {
  Plan plan = crossroads("oneway=yes,turn:lanes=through|right|right");
  plan.nodes['y'] = {100, 0};
  plan.nodes['z'] = {100, 200};
  plan.ways = {{"sx", plan.ways["sx"]}, {"xn", ""}, {"xy", "turn:lanes:forward=left|through"}, {"ye", ""}, {"yz", ""}};
  EXPECT_EQ(lanes_on(plan, "sz"), "-+- +-");
  EXPECT_EQ(lanes_on(plan, "se"), "--+ -+");
}

}  // namespace
}  // namespace waymark::test
