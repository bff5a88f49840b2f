#include <gmock/gmock.h>

#include "tests/support/sketch.h"

namespace waymark::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

// One-way roads from the south and the north meet at x, and leave it to the west and the east.
Sketch crossing(std::vector<Sketch::Restriction> restrictions) {
  return {.picture = "  n\nw-x-e\n  s",
          .ways = {{"sx", "oneway=yes"}, {"nx", "oneway=yes"}, {"xw", "oneway=yes"}, {"xe", "oneway=yes"}},
          .restrictions = std::move(restrictions)};
}

// Those of sw, se, nw and ne that have a route.
std::string open_turns(const Sketch& sketch) {
  const SketchMap map(sketch);
  std::string open;
  for (const std::string turn : {"sw", "se", "nw", "ne"}) open += map.find(turn) ? turn + " " : "";
  return open;
}

TEST(Restrictions, EachKindBansWhatItSays) {
  EXPECT_EQ(open_turns(crossing({{"sx", "x", "xw", "restriction=no_left_turn"}})), "se nw ne ");
  EXPECT_EQ(open_turns(crossing({{"sx", "x", "xw", "restriction=only_left_turn"}})), "sw nw ne ");
  EXPECT_EQ(open_turns(crossing({{"sx nx", "x", "xw", "restriction=no_entry"}})), "se ne ");
  EXPECT_EQ(open_turns(crossing({{"sx", "x", "xw xe", "restriction=no_exit"}})), "nw ne ");
}

TEST(Restrictions, BindOnlyTheVehiclesMeant) {
  for (const auto& [tags, binds] :
       std::map<std::string, bool>{{"restriction=no_left_turn,except=psv; motorcar", false},
                                   {"restriction=no_left_turn,except=bicycle;hgv", true},
                                   {"restriction=no_left_turn;no_u_turn", true},
                                   {"restriction=no_left_turn,restriction:motorcar=none", false},
                                   {"restriction:hgv=no_left_turn", false},
                                   {"restriction:motorcar=no_left_turn", true},
                                   {"restriction:motor_vehicle=no_left_turn,restriction=only_left_turn", true},
                                   {"type=restriction:hgv,restriction=no_left_turn", false},
                                   {"type=restriction:motorcar,restriction=no_left_turn", true}}) {
    const SketchMap map(crossing({{"sx", "x", "xw", tags}}));
    EXPECT_EQ(map.path("sw"), binds ? "none" : "sxw") << tags;
    EXPECT_TRUE(map.report().skipped_restrictions.empty()) << tags;
  }
}

TEST(Restrictions, ThoseSkippedAreReportedWithIdAndReason) {
  const Sketch sketch = crossing({{"sx", "x", "", "restriction=no_left_turn"},
                                  {"sx", "x", "xw", "restriction=no_dancing"},
                                  {"sx", "x", "xw", "restriction:conditional=no_left_turn @ (snow)"},
                                  {"sx", "s", "xw", "restriction=no_left_turn"},
                                  {"sx", "x", "nx", "restriction=only_straight_on"},
                                  {"sx", "x", "absent", "restriction=no_left_turn"}});
  EXPECT_EQ(open_turns(sketch), "sw se nw ne ");
  const auto skipped = [](std::int64_t id, const std::string& reason) {
    return testing::FieldsAre("car", id, HasSubstr(reason));
  };
  EXPECT_THAT(SketchMap(sketch).report().skipped_restrictions,
              ElementsAre(skipped(1, "malformed"), skipped(2, "unknown"), skipped(3, "on a condition"),
                          skipped(4, "do not connect"), skipped(5, "one-way"), skipped(6, "outside the map")));
}

TEST(Restrictions, TheSignsDirectionPicksAmongUnsplitWays) {
  const SketchMap map({.picture = "w-x-e\n  s",
                       .ways = {{"sx", "oneway=yes"}, {"wxe", ""}},
                       .restrictions = {{"sx", "x", "wxe", "restriction=no_left_turn"}}});
  EXPECT_EQ(map.path("se"), "sxe");
  EXPECT_EQ(map.path("sw"), "sxexw");
}

TEST(Restrictions, ABanThatAOneWayImpliesLeavesTheOtherTurnsOpen) {
  const SketchMap map(
      {.picture = "w-x-e\n  s",
       .ways = {{"sx", ""}, {"wxe", "oneway=yes"}},
       .restrictions = {{"sx", "x", "wxe", "restriction=no_left_turn"}, {"wxe", "x", "wxe", "restriction=no_u_turn"}}});
  EXPECT_EQ(map.path("se"), "sxe");
  EXPECT_EQ(map.path("we"), "wxe");
}

TEST(Restrictions, AnOnlyTurnBindsThoughItPointsToABannedStreet) {
  const auto open_with = [](const std::string& west_tags, const std::string& profile = "") {
    Sketch sketch = crossing({{"sx", "x", "xw", "restriction=only_left_turn"}});
    sketch.ways["xw"] = west_tags;
    sketch.profile = profile;
    const SketchMap map(sketch);
    EXPECT_EQ(map.path("ne"), "nxe") << west_tags;
    EXPECT_EQ(map.report().skipped_restrictions.size(), map.find("se") ? 1 : 0) << west_tags;
    return map.find("se").has_value();
  };
  EXPECT_FALSE(open_with("access=no,psv=yes"));
  EXPECT_FALSE(open_with("highway=busway,oneway=yes"));
  EXPECT_FALSE(open_with("hgv=no", "truck"));
  EXPECT_FALSE(open_with("hgv:forward=no", "truck"));
  // No motor traffic can go there, so the relation is stale or meant for others.
  EXPECT_TRUE(open_with("access=no,oneway=-1"));
  EXPECT_TRUE(open_with("highway=construction"));
  EXPECT_TRUE(open_with("highway=cycleway"));
}

TEST(Restrictions, AnOnlyTurnBindsUpToABannedViaWay) {
  for (const std::string banned : {"cd", "de"}) {
    Sketch sketch = {.picture = "  h\na-b-c-d-e\n  f g",
                     .restrictions = {{"ab", "cd bc", "de", "restriction=only_straight_on"}}};
    for (const char* way : {"ab", "hb", "bc", "cd", "de", "bf", "cg"}) sketch.ways[way] = "oneway=yes";
    sketch.ways[banned] += ",motor_vehicle=no";
    const SketchMap map(sketch);
    EXPECT_EQ(map.path("ac"), "abc") << banned;
    EXPECT_EQ(map.path("af"), "none") << banned;
    EXPECT_EQ(map.path("ag"), "none") << banned;
    EXPECT_EQ(map.path("hg"), "hbcg") << banned;
  }
}

TEST(Restrictions, ViaWaysHoldInAnyOrderAndThroughStops) {
  const SketchMap map({.picture = "a-b-1-c-d-e\n  f",
                       .ways = {{"ab", "oneway=yes"},
                                {"fb", "oneway=yes"},
                                {"bc", "oneway=yes"},
                                {"dc", "oneway=-1"},
                                {"de", "oneway=yes"}},
                       .restrictions = {{"ab", "dc bc", "de", "restriction=no_straight_on"}}});
  EXPECT_EQ(map.path("ae"), "none");
  EXPECT_EQ(map.path("fe"), "fbcde");
  EXPECT_EQ(map.path("1e"), "cde");
  EXPECT_EQ(map.path("ad"), "abcd");
  EXPECT_EQ(map.path("a1e", {.continue_straight = false}), "none");
  EXPECT_EQ(map.path("ace", {.continue_straight = false}), "none");
}

TEST(UTurns, HappenAtDeadEndsBarriersAndTurningPlacesOnly) {
  const auto detour = [](const std::string& node_tags, const std::string& far_way_tags) {
    return SketchMap({.picture = "w\nx-m-e\ns",
                      .ways = {{"sx", "oneway=yes"}, {"xw", "oneway=yes"}, {"xm", ""}, {"me", far_way_tags}},
                      .nodes = {{'m', node_tags}},
                      .restrictions = {{"sx", "x", "xw", "restriction=no_straight_on"}}})
        .path("sw");
  };
  EXPECT_EQ(detour("", ""), "sxmemxw");
  EXPECT_EQ(detour("highway=turning_circle", ""), "sxmxw");
  EXPECT_EQ(detour("barrier=bollard", ""), "sxmxw");
  EXPECT_EQ(detour("", "access=private"), "sxmxw");
}

// How much longer the left turn takes than the right one.
double left_turn_excess(const Sketch& sketch) {
  const SketchMap map(sketch);
  return map.route("sw").duration_s - map.route("se").duration_s;
}

TEST(TurnCosts, FollowTheDrivingSide) {
  Sketch sketch = crossing({});
  EXPECT_NEAR(left_turn_excess(sketch), 5 - 2.2, 0.03);

  Sketch by_profile = sketch;
  by_profile.profile = car_profile_with(R"(driving_side = "auto")", R"(driving_side = "left")");
  EXPECT_NEAR(left_turn_excess(by_profile), 2.2 - 5, 0.03);

  Sketch by_tag = sketch;
  by_tag.ways["sx"] += ",driving_side=left";
  EXPECT_NEAR(left_turn_excess(by_tag), 2.2 - 5, 0.03);

  sketch.picture += "\n\nA-B\nD-C";
  sketch.ways["ABCDA"] = "junction=roundabout";
  EXPECT_NEAR(left_turn_excess(sketch), 2.2 - 5, 0.03);
}

TEST(TurnCosts, SignalsDelayTheDirectionThatTheyFace) {
  const SketchMap map({.picture = "a-b-c-d",
                       .ways = {{"abcd", "maxspeed=45"}},
                       .nodes = {{'b', "highway=traffic_signals"},
                                 {'c', "highway=traffic_signals,traffic_signals:direction=forward"}}});
  EXPECT_NEAR(map.route("ad").duration_s, 30 + 6, 0.05);
  EXPECT_NEAR(map.route("da").duration_s, 30 + 3, 0.05);
}

}  // namespace
}  // namespace waymark::test
