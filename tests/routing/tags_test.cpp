#include <gmock/gmock.h>

#include <cmath>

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

TEST(Tags, TollsFollowTheRequestsWeight) {
  const SketchMap map(road_with_bypass("toll:N3=yes", "", "truck"));
  EXPECT_EQ(directions_used(map, {.exclude = {Exclude::kToll}}), "none");
  EXPECT_EQ(directions_used(map, {.weight_t = 12, .exclude = {Exclude::kToll}}), "both");
  const auto toll_m = [&](double tonnes) {
    return required(map.route("st", {.vehicle = {.weight_t = tonnes}, .breakdown = true}).breakdown).toll_m;
  };
  EXPECT_EQ(toll_m(12), 0);
  EXPECT_GT(toll_m(12.5), 0);
  for (const std::string tags : {"toll=yes,toll:hgv=no", "toll:motorcar=yes,toll:hgv=no", "toll:N2=yes,toll:N3=no"})
    EXPECT_EQ(taken_by("truck", tags, "", {.exclude = {Exclude::kToll}}), "both") << tags;
  EXPECT_EQ(taken_by("truck", "toll:N2=yes,toll:N3=no", "", {.weight_t = 7, .exclude = {Exclude::kToll}}), "none");
  EXPECT_EQ(taken_by("car", "", "barrier=toll_booth,toll=no,toll:hgv=yes", {.exclude = {Exclude::kToll}}), "both");
}

TEST(Tags, HazardousGoodsAreBannedInEverySpelling) {
  for (const std::string tags : {"hazmat=no;destination", "hazmat=No", "hazmat=permit", "hazmat:trailer=no",
                                 "hazmat:lanes=no|no", "hazmat:conditional=no @ (weight>7.5)"})
    EXPECT_EQ(taken_by("truck", tags, "", {.hazmat = true}), "none") << tags;
  EXPECT_EQ(taken_by("truck", "hazmat:lanes=no|", "", {.hazmat = true}), "both");
  EXPECT_EQ(taken_by("truck", "hazmat:adr_tunnel_cat:forward=E", "", {.hazmat = true}), "backward");
  EXPECT_EQ(SketchMap(road_with_bypass("hazmat:conditional=no @ (sunset-sunrise),toll:conditional=yes @ (Mo-Fr)"))
                .report()
                .unread_tags.size(),
            2);
}

TEST(Tags, ATruckMustFitALaneThatItMayUse) {
  EXPECT_EQ(taken_by("truck", "maxheight:lanes=3.5|4.5,hgv:lanes=yes|no"), "none");
  EXPECT_EQ(taken_by("truck", "maxheight:lanes=3.5|4.5,hgv:lanes=no|yes"), "both");
  EXPECT_EQ(taken_by("truck", "maxheight=4.5,maxheight:lanes=3.5|3.5"), "none");
}

TEST(Tags, AnEuClassBindsUnderAnyKey) {
  for (const std::string tags : {"N3=no", "hgv:N3=no", "motor_vehicle:N3=no", "access:N3=no,hgv=yes"})
    EXPECT_EQ(taken_by("truck", tags), "none") << tags;
  EXPECT_EQ(taken_by("truck", "access:M1=no,hgv=yes"), "both");
}

TEST(Tags, ATunnelBarsTheCodesUpToItsCategory) {
  for (const std::string tags : {"hazmat:adr_tunnel_cat=D", "hazmat:D=no"}) {
    const SketchMap map(road_with_bypass(tags, "", "truck"));
    EXPECT_EQ(directions_used(map), "both");
    EXPECT_EQ(directions_used(map, {.hazmat = true}), "none");
    EXPECT_EQ(directions_used(map, {.tunnel_code = TunnelCode::kD}), "none");
    EXPECT_EQ(directions_used(map, {.tunnel_code = TunnelCode::kE}), "both");
    EXPECT_THROW(directions_used(map, {.hazmat = false, .tunnel_code = TunnelCode::kE}), Error);
  }
  EXPECT_EQ(taken_by("truck", "hazmat=no", "", {.tunnel_code = TunnelCode::kE}), "none");
  EXPECT_EQ(taken_by("name='x'\nextends='truck'\nvehicle.tunnel_code='C'", "hazmat:adr_tunnel_cat=B"), "both");
  EXPECT_EQ(taken_by("name='x'\nextends='truck'\nvehicle.tunnel_code='C'", "hazmat:adr_tunnel_cat=C"), "none");
}

TEST(Tags, APavedTrackServesItsFarmButNoThroughTraffic) {
  EXPECT_EQ(taken_by("truck", "highway=track,tracktype=grade1"), "none");
  const auto moved_m = [](const std::string& tags) {
    const SketchMap map({.picture = "a---b---c\n\n    f", .ways = {{"abc", ""}, {"bf", tags}}, .profile = "truck"});
    return map.route("af").waypoints.back().distance_m;
  };
  EXPECT_NEAR(moved_m("highway=track,surface=asphalt"), 0, 0.1);
  for (const std::string tags : {"surface=gravel", "surface=unknown", "surface=stone,tracktype=grade5"})
    EXPECT_NEAR(moved_m("highway=track," + tags), 200, 1) << tags;
  Sketch from_a_zone = road_with_bypass("highway=track,surface=asphalt");
  from_a_zone.ways.at("sa") += ",access=destination";
  EXPECT_NE(SketchMap(from_a_zone).path("st"), "sambt");
  EXPECT_NEAR(moved_m("highway=track,surface=asphalt,motor_vehicle=no"), 200, 1);
}

TEST(Tags, ALiveSpeedLiftsNoTruckAboveItsOwnLimit) {
  const auto live_kmh = [](const std::string& tags) {
    const SketchMap map(
        {.picture = "a-------------------b", .ways = {{"ab", "highway=primary," + tags}}, .profile = "truck"});
    map.router().update_traffic({.speeds = {{Way{1}, 85}}});
    const Route route = map.route("ab");
    return route.distance_m / route.duration_s * 3.6;
  };
  EXPECT_NEAR(live_kmh("maxspeed=70"), 85, 0.1);
  EXPECT_NEAR(live_kmh("maxspeed=100,maxspeed:hgv=50"), 50, 0.1);
  EXPECT_NEAR(live_kmh("maxspeed=100,source:maxspeed=DE:rural"), 60, 0.1);
  EXPECT_NEAR(live_kmh("maxspeed:hgv=DE:rural,source:maxspeed=DE:rural"), 60, 0.1);
  EXPECT_NEAR(live_kmh("maxspeed=100,maxspeed:trailer=40"), 40, 0.1);
  EXPECT_LE(kmh_of("truck", "highway=primary,maxspeed=30,maxspeed:hgv=80"), 30);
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

TEST(Tags, SpeedsFitTheRoad) {
  EXPECT_NEAR(kmh_of("car", "highway=unclassified,maxspeed=60 mph,lanes=1"), 45, 0.1);
  EXPECT_NEAR(kmh_of("car", "highway=primary,maxspeed=100,lanes=1,oneway=yes"), 80, 0.1);
  EXPECT_NEAR(kmh_of("car", "highway=primary,maxspeed=JP:rural"), 48, 0.1);
  for (const std::string profile : {"car", "truck"}) {
    for (const std::string motorway : {"highway=motorway", "highway=motorway,maxspeed=none"})
      EXPECT_LT(kmh_of(profile, "highway=motorway_link,maxspeed=none"), kmh_of(profile, motorway)) << profile;
  }
}

TEST(Tags, TrucksKeepToTheirCountrysLimits) {
  for (const auto& [tags, kmh] : std::map<std::string, double>{
           {"highway=primary,maxspeed=100", 70},
           {"highway=primary,maxspeed=DE:rural", 60},
           {"highway=trunk,maxspeed=100,source:maxspeed=DE:rural,oneway=yes", 60},
           {"highway=trunk,maxspeed=100,source:maxspeed=DE:rural,oneway=yes,motorroad=yes", 80},
           {"highway=trunk,maxspeed=DE:rural,maxspeed:hgv=80", 64},
           {"highway=motorway,zone:traffic=DE:motorway", 80},
           {"highway=trunk,maxspeed=100,source:maxspeed=https://example.org", 80}}) {
    EXPECT_NEAR(kmh_of("truck", tags), kmh, 0.1) << tags;
  }
  EXPECT_NEAR(kmh_of("extends='truck'\nname='x'\nvehicle.weight=7.5", "highway=primary,maxspeed=DE:rural"), 70, 0.1);
  EXPECT_NEAR(kmh_of("car", "highway=primary,maxspeed=DE:rural"), 80, 0.1);
}

TEST(Tags, ABuildsCountryHoldsWhereTagsNameNone) {
  const Scratch scratch;
  const auto build_for = [&](const std::string& country, const Sketch& sketch) {
    return build_in(scratch, {scratch.write("map.osm", sketch.xml())}, {.profiles = {"truck"}, .country = country});
  };
  Sketch sketch = {.picture = "a-------------------b", .ways = {{"ab", "highway=trunk"}}};
  const auto kmh = [&](const std::string& country, const std::string& tags) {
    sketch.ways["ab"] = "highway=trunk," + tags;
    EXPECT_THAT(build_for(country, sketch).warnings, testing::IsEmpty());
    const Route route =
        required(Router(scratch / "dataset").route({"truck", {sketch.places()['a'], sketch.places()['b']}}));
    return route.distance_m / route.duration_s * 3.6;
  };
  EXPECT_NEAR(kmh("de", "maxspeed=100"), 60, 0.1);
  EXPECT_NEAR(kmh("DE", "maxspeed=AT:rural"), 70, 0.1);
  EXPECT_NEAR(kmh("GB-SCT", "maxspeed=GB:nsl_single"), 64.4, 0.1);
  EXPECT_NEAR(kmh("JP", "maxspeed=rural"), 48, 0.1);
  EXPECT_THAT(build_for("AQ", sketch).warnings, testing::ElementsAre(testing::HasSubstr("country AQ")));
  EXPECT_THAT(error_of(ErrorCode::kInvalidOptions, [&] { build_for("Germany", sketch); }),
              testing::HasSubstr("such as DE"));
}

TEST(Tags, AFerryIsWaitedForOnce) {
  const auto seconds = [](const std::string& interval, const std::string& stops) {
    const std::string half = "route=ferry,duration=5,interval=" + interval;
    const SketchMap map({.picture = "s-a---m---b-t", .ways = {{"sa", ""}, {"am", half}, {"mb", half}, {"bt", ""}}});
    return map.route(stops).duration_s;
  };
  const double without = seconds("often", "st");
  EXPECT_NEAR(seconds("00:20", "st") - without, 600, 0.1);
  EXPECT_NEAR(seconds("20", "ts") - without, 600, 0.1);
  EXPECT_NEAR(seconds("24:00", "st") - without, 1800, 0.1);
}

TEST(Tags, AOneWayFerryBindsWalkers) { EXPECT_EQ(taken_by("foot", "route=ferry,oneway=yes"), "forward"); }

TEST(Tags, PiersAndPlatformsAreWalked) {
  for (const std::string tags :
       {"highway=,man_made=pier", "highway=,railway=platform", "highway=,public_transport=platform"}) {
    EXPECT_EQ(taken_by("foot", tags), "both") << tags;
    EXPECT_EQ(taken_by("foot", tags + ",access=no"), "none") << tags;
    EXPECT_EQ(taken_by("car", tags), "none") << tags;
    EXPECT_NEAR(kmh_of("bike", tags), 4, 0.1) << tags;
  }
  EXPECT_EQ(taken_by("foot", "highway=construction,railway=platform"), "none");
}

TEST(Tags, ABicycleIsPushedWhereWalkersMayGo) {
  EXPECT_NEAR(kmh_of("bike", "highway=footway"), 4, 0.1);
  EXPECT_NEAR(kmh_of("bike", "highway=footway,bicycle=yes"), 9, 0.1);
  for (const std::string tags :
       {"bicycle=no", "foot=no", "foot=private", "access=private", "access=official", "construction=yes"})
    EXPECT_EQ(taken_by("bike", "highway=footway," + tags), "none") << tags;
  EXPECT_EQ(taken_by("bike", "highway=steps"), "none");
}

TEST(Tags, SeparateTracksAndPavementsAreWaysOfTheirOwn) {
  EXPECT_EQ(taken_by("bike", "oneway=yes,cycleway:right=track,cycleway:right:oneway=no"), "both");
  EXPECT_EQ(taken_by("bike", "oneway=yes,cycleway:right=separate,cycleway:right:oneway=no"), "forward");
  EXPECT_EQ(taken_by("bike", "oneway=yes,cycleway:both=separate,cycleway:left:oneway=-1"), "forward");
  EXPECT_EQ(taken_by("bike", "oneway=yes,cycleway:right=separate,cycleway:left:oneway=-1"), "both");
  const SketchMap map({.picture = "a-------------------b\nx-------------------y",
                       .ways = {{"ab", "sidewalk=separate"}, {"axyb", "highway=footway"}},
                       .profile = "foot"});
  EXPECT_EQ(map.path("ab"), "axyb");
}

TEST(Tags, TheBuildReportsWhatItDidNotUnderstand) {
  const SketchMap map({.picture = "a-b-c-d-e-f",
                       .ways = {{"ab", "maxheight=low,maxspeed=DE:urban,maxspeed:type=sign,access=customers,name=?"},
                                {"bc", "maxheight=low,maxweight:conditional=none @ delivery,bicycle=perhaps"},
                                {"cd", "maxheight=low,oneway=sometimes,motorcar=perhaps,maxaxles=3"},
                                {"de", "maxheight=low,access:conditional=no @ (Mo[1]),maxspeed:forward=fast"},
                                {"ef", "highway=footway,maxwidth=tight"}},
                       .nodes = {{'b', "barrier=gate"}, {'c', "barrier=dragon"}}});
  std::vector<std::string> lines;
  for (const UnreadTag& tag : map.report().unread_tags)
    lines.push_back(tag.key + "=" + tag.value + " " + tag.examples.at(0));
  EXPECT_THAT(lines, testing::ElementsAre("maxheight=low way 1", "access:conditional=no @ (Mo[1]) way 4",
                                          "barrier=dragon node 99", "maxaxles=3 way 3", "maxspeed:forward=fast way 4",
                                          "motorcar=perhaps way 3", "oneway=sometimes way 3"));
  EXPECT_EQ(map.report().unread_tags.at(0).count, 4);
  EXPECT_THAT(map.report().unread_tags.at(0).examples, testing::ElementsAre("way 1", "way 2", "way 3"));
}

// The sketch with one relation of these ways, built for its profile.
class RelationMap {
 public:
  RelationMap(const Sketch& sketch, const std::vector<std::string>& ways, const std::string& tags)
      : places_(sketch.places()) {
    std::vector<OsmXml::Member> members;
    members.reserve(ways.size());
    for (const std::string& name : ways)
      members.push_back({"way", 1 + std::distance(sketch.ways.begin(), sketch.ways.find(name)), ""});
    OsmXml relation;
    relation.relation(1, members, tags);
    build_in(scratch_, {scratch_.write("ways.osm", sketch.xml()), scratch_.write("relation.osm", relation.text())},
             {.profiles = {sketch.profile}});
  }

  Route route(char from, char to) const {
    const Router router(scratch_ / "dataset");
    return router.route({.points = {places_.at(from), places_.at(to)}}).value_or(Route{INFINITY, INFINITY, INFINITY});
  }

 private:
  Scratch scratch_;
  std::map<char, Coordinate> places_;
};

TEST(Tags, AFerryMayBeARelation) {
  Sketch sketch = {.picture = "s-a-m-----b-t",
                   .ways = {{"sa", ""}, {"am", "highway="}, {"mb", "route=ferry"}, {"bt", ""}},
                   .profile = "car"};
  const RelationMap map(sketch, {"sa", "am", "mb"}, "type=route,route=ferry,duration=40");
  EXPECT_NEAR(map.route('a', 'b').duration_s, 2400, 0.1);
  EXPECT_NEAR(map.route('s', 'a').duration_s, 14.4, 0.1);
  sketch.ways["am"] = "route=ferry";
  EXPECT_EQ(RelationMap(sketch, {"am", "mb"}, "type=route,route=ferry,motor_vehicle=no").route('s', 't').distance_m,
            INFINITY);
  sketch.ways["am"] = "route=ferry,motor_vehicle=no";
  EXPECT_EQ(RelationMap(sketch, {"am", "mb"}, "type=route,route=ferry,motorcar=yes").route('s', 't').distance_m,
            INFINITY);
}

TEST(Tags, ACarTrainIsNotBoardedAtALevelCrossing) {
  const std::string rail = "highway=,railway=rail,access=no";
  const RelationMap map({.picture = "      n   o\ns-a-p-x-q-y-r-b-t\n      u   v",
                         .ways = {{"sa", ""}, {"apx", rail}, {"xqyrb", rail}, {"bt", ""}, {"nxu", ""}, {"oyv", ""}},
                         .profile = "car"},
                        {"apx", "xqyrb"}, "type=route,route=shuttle_train");
  EXPECT_NEAR(map.route('s', 't').distance_m, 800, 1);
  EXPECT_NEAR(map.route('n', 'u').distance_m, 200, 1);
  EXPECT_EQ(map.route('n', 't').distance_m, INFINITY);
  EXPECT_EQ(map.route('o', 't').distance_m, INFINITY);
}

TEST(Tags, AMultipolygonSquareIsWalkedRound) {
  Sketch sketch = {.picture = "s-a---b-t\n  x---y",
                   .ways = {{"sa", ""}, {"ab", "highway="}, {"byxa", "highway=,access=private"}, {"bt", ""}},
                   .profile = "foot"};
  EXPECT_NEAR(RelationMap(sketch, {"ab", "byxa"}, "type=multipolygon,highway=pedestrian").route('s', 't').distance_m,
              400, 1);
  EXPECT_EQ(RelationMap(sketch, {"ab", "byxa"}, "type=multipolygon,landuse=grass").route('s', 't').distance_m,
            INFINITY);
  sketch.profile = "car";
  EXPECT_EQ(RelationMap(sketch, {"ab", "byxa"}, "type=multipolygon,highway=service").route('s', 't').distance_m,
            INFINITY);
}

}  // namespace
}  // namespace waymark::test
