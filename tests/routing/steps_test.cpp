#include <fmt/format.h>
#include <gmock/gmock.h>

#include "tests/support/built_town.h"
#include "tests/support/plan.h"

namespace waymark::test {
namespace {

// The steps between depart and arrive, as "type modifier name".
std::string told(const Route& route) {
  const std::vector<Step>& steps = route.legs[0].steps;
  std::string text;
  for (const Step& step : std::span(steps).subspan(1, steps.size() - 2)) {
    const Maneuver& maneuver = step.maneuver;
    text += fmt::format(
        "{}{} {} {}", text.empty() ? "" : "; ", to_string(maneuver.type),
        maneuver.exit ? std::to_string(*maneuver.exit) : std::string(to_string(required(maneuver.modifier))),
        step.name);
  }
  return text;
}

std::string told(const Sketch& sketch, const std::string& stops, RouteRequest request = {}) {
  request.steps = true;
  return told(SketchMap(sketch).route(stops, request));
}

TEST(Steps, NothingIsSaidWhereTheRoadBendsOrASideStreetPasses) {
  const Sketch sketch = {.picture = "a---b---c---s\n    x   d---e\n        y",
                         .ways = {{"ab", "highway=primary,name=Main"},
                                  {"bcd", "highway=primary,name=Main"},
                                  {"de", "highway=primary,name=Main"},
                                  {"bx", ""},
                                  {"cs", "highway=service"}}};
  EXPECT_EQ(told(sketch, "ae"), "");
  EXPECT_EQ(told(sketch, "ax"), "turn right bx");
  EXPECT_EQ(told(sketch, "as"), "turn straight cs");
}

TEST(Steps, NameTurnsAtJunctions) {
  const Sketch cross = {.picture = "    n\nw---x---e---f\n    s",
                        .ways = {{"wx", "name=High"}, {"xn", "name=High"}, {"xe", ""}, {"xs", ""}, {"ef", ""}}};
  EXPECT_EQ(told(cross, "wn"), "continue left High");
  EXPECT_EQ(told(cross, "sf"), "turn right xe; new name straight ef");
  EXPECT_EQ(told({.picture = "w---x---e\n    s", .ways = {{"wxe", ""}, {"xs", ""}}}, "sw"), "end of road left wxe");
  const Sketch fork = {.picture = "          l\ns---x\n          r", .ways = {{"sx", ""}, {"xl", ""}, {"xr", ""}}};
  EXPECT_EQ(told(fork, "sl"), "fork slight left xl");
  EXPECT_EQ(told(fork, "sr"), "fork slight right xr");
}

TEST(Steps, AnnounceARightAngleWhereAnotherStreetOffersItself) {
  Sketch corner = {.picture = "a---b---c\n    d",
                   .ways = {{"abd", "highway=primary,name=Main"}, {"bc", "highway=secondary"}}};
  EXPECT_EQ(told(corner, "ad"), "continue right Main");
  EXPECT_EQ(told(corner, "da"), "end of road left Main");
  corner.ways["bc"] = "highway=primary,maxheight=3";
  corner.profile = "truck";
  EXPECT_EQ(told(corner, "ad"), "continue right Main");
}

TEST(Steps, AnnounceATurnOffAStreetThatTheProfileBans) {
  Sketch corner = {.picture = "a-1-b---c\n    d", .ways = {{"abd", "name=Main"}, {"bc", "hgv=no"}}, .profile = "truck"};
  EXPECT_EQ(told(corner, "ad"), "continue right Main");
  EXPECT_EQ(told(corner, "da"), "end of road left Main");
  EXPECT_EQ(told(corner, "a1"), "");
  const SketchMap map(corner);
  EXPECT_EQ(map.report().dataset.profiles[0].segments, 1);
  const std::vector<Step> steps = map.route("1d", {.steps = true}).legs[0].steps;
  EXPECT_EQ(std::tuple(steps[0].distance_m, steps[1].distance_m), std::tuple(100, 100));
  const Intersection& turn = steps[1].intersections[0];
  EXPECT_THAT(turn.roads, testing::ElementsAre(testing::FieldsAre(90, false), testing::FieldsAre(180, true),
                                               testing::FieldsAre(270, false)));
  EXPECT_EQ(std::tuple(turn.in, turn.out), std::tuple(2, 1));

  for (const std::string tags : {"hgv=no,oneway=-1", "highway=cycleway"}) {
    corner.ways["bc"] = tags;
    EXPECT_EQ(told(corner, "ad"), "") << tags;
  }
}

TEST(Steps, SideRoadsDoNotDependOnTheOtherProfiles) {
  const Scratch scratch;
  const Sketch sketch = {.picture = "a---b---c\n    d", .ways = {{"abd", ""}, {"bc", "hgv=no"}}};
  build_in(scratch, {scratch.write("map.osm", sketch.xml())}, {.profiles = {"car", "truck"}});
  const std::vector<Point> points = {sketch.places().at('a'), sketch.places().at('d')};
  const Route route =
      required(Router(scratch / "dataset").route({.profile = "truck", .points = points, .steps = true}));
  EXPECT_EQ(route.legs[0].steps.at(1).maneuver.modifier, Modifier::kRight);
}

TEST(Steps, OppositeTurnsCloseTogetherStayTwo) {
  // Right by 90 degrees, and after 20 m left by 45.
  OsmXml xml;
  const auto place = [](double east_m, double north_m) {
    return Coordinate{east_m / kMetresPerDegree, north_m / kMetresPerDegree};
  };
  const std::vector<Coordinate> places = {place(0, -100), place(0, 0),   place(0, 100),
                                          place(20, 0),   place(120, 0), place(120, 100)};
  for (std::size_t i = 0; i < places.size(); ++i) xml.node(static_cast<std::int64_t>(i) + 1, places[i]);
  xml.way(1, {1, 2, 3}, "highway=residential,name=First");
  xml.way(2, {2, 4, 5}, "highway=residential,name=Second");
  xml.way(3, {4, 6}, "highway=residential,name=Third");
  const Scratch scratch;
  build_in(scratch, {scratch.write("map.osm", xml.text())});
  EXPECT_EQ(told(required(Router(scratch / "dataset").route({.points = {places[0], places[5]}, .steps = true}))),
            "turn right Second; turn slight left Third");
}

TEST(Steps, ANewNameRoundACornerIsATurn) {
  // The two share a number, so the way on is obvious.
  Sketch sketch = {.picture = "    n\na---b\n    c", .ways = {{"ab", "ref=7"}, {"bc", "ref=7"}}};
  EXPECT_EQ(told(sketch, "ac"), "new name right bc");
  sketch.ways["nb"] = "highway=service,oneway=yes";
  EXPECT_EQ(told(sketch, "ac"), "turn right bc");
}

TEST(Steps, AnExactReversalOntoAnotherRoadIsAUturn) {
  const Sketch sketch = {.picture = "a---c---b---d", .ways = {{"abd", "oneway=yes"}, {"bc", "oneway=yes"}}};
  const SketchMap map(sketch);
  Point facing_west = map.at('c');
  facing_west.bearing = {270, 10};
  EXPECT_EQ(told(map.route("", {.points = {map.at('a'), facing_west}, .steps = true})), "turn uturn bc");
}

TEST(Steps, FollowRampsOnAndOffAMotorway) {
  const Sketch sketch = {
      .picture = "a-----------b-------c-----------d\np-----q                   r-----s\n      t",
      .ways = {{"abcd", "highway=motorway,name=Ring,ref=A 1"},
               {"pq", ""},
               {"qt", ""},
               {"qb", "highway=motorway_link,name="},
               {"cr", "highway=motorway_link,name=,destination=Porto;Braga,destination:ref=N 13,junction:ref=7"},
               {"rs", ""}}};
  EXPECT_EQ(told(sketch, "ad"), "");
  EXPECT_EQ(told(sketch, "ps"),
            "on ramp straight ; merge slight left Ring; off ramp slight right ; new name straight rs");
  const Route route = SketchMap(sketch).route("as", {.steps = true});
  const std::vector<Step>& steps = route.legs[0].steps;
  EXPECT_EQ(std::tuple(steps[0].ref, steps[1].destinations, steps[1].exits, steps[1].mode),
            std::tuple("A 1", "N 13: Porto, Braga", "7", "driving"));
  EXPECT_EQ(route.legs[0].summary, "Ring, rs");
  const Intersection& exit = steps[1].intersections[0];
  EXPECT_THAT(exit.roads, testing::ElementsAre(testing::FieldsAre(90, true), testing::FieldsAre(108, true),
                                               testing::FieldsAre(270, false)));
  EXPECT_EQ(std::tuple(exit.in, exit.out, exit.kinds), std::tuple(2, 1, std::set{Exclude::kMotorway}));
}

TEST(Steps, CountARoundaboutsExitsOnEitherSide) {
  Sketch sketch = {
      .picture = "    n\n    c\nw-d   b-e\n    a\n    s",
      .ways = {{"abcda", "junction=roundabout,name="}, {"sa", ""}, {"eb", "oneway=yes"}, {"cn", ""}, {"dw", ""}}};
  EXPECT_EQ(told(sketch, "sn"), "roundabout 1 cn; exit roundabout 1 cn");
  EXPECT_EQ(told(sketch, "sw"), "roundabout 2 dw; exit roundabout 2 dw");
  EXPECT_EQ(told(sketch, "sc"), "roundabout slight right ");
  sketch.ways.erase("abcda");
  sketch.ways["adcba"] = "junction=roundabout,name=Circus";
  EXPECT_EQ(told(sketch, "sn"), "rotary 2 cn; exit rotary 2 cn");
  const Step step = SketchMap(sketch).route("sn", {.steps = true}).legs[0].steps[1];
  EXPECT_EQ(std::tuple(step.rotary_name, step.drives_on_left), std::tuple("Circus", true));
}

TEST(Steps, CountTheExitsThatADriverSees) {
  Sketch sketch = {.picture = "    n\n    c\nw-d   b-e\n    a\n    s",
                   .ways = {{"abcda", "junction=roundabout,name="}, {"sa", ""}, {"cn", ""}},
                   .profile = "truck"};
  const std::map<int, std::vector<std::string>> expected = {
      {2,
       {"hgv=no", "access=no", "hgv:forward=no", "hgv=no,oneway=yes", "highway=busway", "highway=service",
        "access=private"}},
      {1,
       {"hgv=no,oneway=-1", "motor_vehicle:forward=no", "highway=footway", "highway=cycleway", "highway=construction",
        "highway=service,service=driveway", "highway=service,service=parking_aisle,hgv=no",
        "highway=service,access=private"}}};
  for (const auto& [exit, all_tags] : expected) {
    for (const std::string& tags : all_tags) {
      sketch.ways["be"] = tags;
      EXPECT_EQ(told(sketch, "sn"), fmt::format("roundabout {0} cn; exit roundabout {0} cn", exit)) << tags;
    }
  }
  EXPECT_EQ(told(sketch, "se"), "roundabout 1 be; exit roundabout 1 be");

  // At the node where the route leaves, only one that comes before it counts.
  sketch.ways.erase("be");
  sketch.ways["ce"] = sketch.ways["cw"] = "bicycle=no";
  sketch.picture = "w   n   e\n    c\n  d   b\n    a\n    s";
  sketch.profile = "bike";
  EXPECT_EQ(told(sketch, "sn"), "roundabout 2 cn; exit roundabout 2 cn");
}

TEST(Steps, CountNoStubIntoTheIslandButAnExitWhereTheyEnter) {
  Sketch sketch = {.picture = "    n\n    c\nw-d i b-e\n    a\n    s   p",
                   .ways = {{"abcda", "junction=roundabout,name="}, {"sa", ""}, {"cn", ""}, {"bi", ""}}};
  EXPECT_EQ(told(sketch, "sn"), "roundabout 1 cn; exit roundabout 1 cn");
  sketch.ways["ap"] = "oneway=yes";
  EXPECT_EQ(told(sketch, "sn"), "roundabout 2 cn; exit roundabout 2 cn");
  EXPECT_EQ(told(sketch, "sp"), "roundabout turn 1 ap");
}

TEST(Steps, CountAMiniRoundaboutsExitsOnEitherSide) {
  Sketch sketch = {.picture = "    n\nw---x---e\n    s",
                   .ways = {{"sxn", ""}, {"wxe", ""}},
                   .nodes = {{'x', "highway=mini_roundabout"}}};
  EXPECT_EQ(told(sketch, "se"), "roundabout turn 1 wxe");
  EXPECT_EQ(told(sketch, "sn"), "roundabout turn 2 sxn");
  sketch.profile = "name='left'\nextends='car'\nturns.driving_side='left'";
  EXPECT_EQ(told(sketch, "se"), "roundabout turn 3 wxe");
  sketch.profile = "foot";
  EXPECT_EQ(told(sketch, "sn"), "");
}

TEST(Steps, AMotorwayHasNumberedExitsAndSplits) {
  Plan plan = {{{'s', {0, 0}}, {'a', {500, 0}}, {'l', {1500, 150}}, {'r', {1500, -20}}},
               {{"sal", "highway=motorway,ref=A 1"}, {"ar", "highway=motorway,ref=A 2"}},
               {{'a', "highway=motorway_junction,ref=17"}}};
  EXPECT_EQ(told(BuiltPlan(plan).route("car", "sl")), "fork slight left ");
  EXPECT_EQ(told(BuiltPlan(plan).route("car", "sr")), "fork slight right ");
  EXPECT_EQ(BuiltPlan(plan).route("car", "sr").legs[0].steps.at(1).exits, "17");
  EXPECT_EQ(BuiltPlan(plan).route("car", "sl").legs[0].steps.at(1).exits, "");
  plan.ways["ar"] = "highway=motorway_link";
  EXPECT_EQ(told(BuiltPlan(plan).route("car", "sl")), "");
  EXPECT_EQ(BuiltPlan(plan).route("car", "sr").legs[0].steps.at(1).exits, "17");
  plan.ways["ar"] += ",junction:ref=17b";
  EXPECT_EQ(BuiltPlan(plan).route("car", "sr").legs[0].steps.at(1).exits, "17b");
}

TEST(Steps, AForcedTurnOntoAnUnnamedRoadIsAnnounced) {
  EXPECT_EQ(told({.picture = "a---b---c\n    d", .ways = {{"ab", ""}, {"cb", "oneway=yes"}, {"bd", "name="}}}, "ad"),
            "turn right ");
}

TEST(Steps, KeepingARoadsNameDoesNotMakeATurnObvious) {
  EXPECT_EQ(told({.picture = "a---b---c\n    d", .ways = {{"dba", "name=Main"}, {"cb", "oneway=yes"}}}, "da"),
            "end of road left Main");
  EXPECT_EQ(told({.picture = "       l\ns---x\n       r", .ways = {{"sxl", "name=Main"}, {"xr", ""}}}, "sl"),
            "fork slight left Main");
}

TEST(Steps, AUturnIsOneHoweverItIsDrawnButAHairpinIsNone) {
  Plan plan = {
      {{'s', {0, 0}},
       {'a', {200, 0}},
       {'p', {400, 0}},
       {'m', {215, 6}},
       {'n', {215, 14}},
       {'b', {200, 20}},
       {'v', {400, 20}},
       {'t', {0, 20}}},
      {{"sap", "oneway=yes,name=Ring"}, {"vbt", "oneway=yes,name=Ring"}, {"amn", "oneway=yes"}, {"nb", "oneway=yes"}}};
  EXPECT_EQ(told(BuiltPlan(plan).route("car", "st")), "continue uturn Ring");
  plan.ways = {{"samn", "name=Pass"}, {"nbt", "name=Pass"}, {"ap", "highway=service"}};
  EXPECT_EQ(told(BuiltPlan(plan).route("car", "st")), "");
}

TEST(Steps, ACyclistIsToldWhereToPush) {
  for (const std::string tags : {"highway=footway", "highway=cycleway,bicycle=dismount"}) {
    const Sketch sketch = {.picture = "a-b---c-d",
                           .ways = {{"ab", "name=Way"}, {"bc", tags + ",name=Way"}, {"cd", "name=Way"}},
                           .profile = "bike"};
    EXPECT_EQ(told(sketch, "ad"), "notification straight Way; notification straight Way");
    EXPECT_EQ(SketchMap(sketch).route("ad", {.steps = true}).legs[0].steps.at(1).mode, "pushing bike");
  }
}

TEST(Steps, AnnounceFerriesAndTheSideOfTheStop) {
  const Sketch sketch = {.picture = "a-b---c-d--e\n         1",
                         .ways = {{"ab", ""}, {"bc", "route=ferry"}, {"cde", ""}},
                         .profile = "bike"};
  EXPECT_EQ(told(sketch, "a1"), "notification straight bc; notification straight cde");
  const std::vector<Step> steps = SketchMap(sketch).route("a1", {.steps = true}).legs[0].steps;
  EXPECT_EQ(std::tuple(steps[0].mode, steps[1].mode, steps[3].maneuver.modifier),
            std::tuple("cycling", "ferry", Modifier::kRight));
}

void check_steps(const Leg& leg) {
  ASSERT_GE(leg.steps.size(), 2);
  EXPECT_EQ(leg.steps.front().maneuver.type, ManeuverType::kDepart);
  EXPECT_EQ(leg.steps.back().maneuver.type, ManeuverType::kArrive);
  Leg sum;
  std::vector<Coordinate> line;
  for (const Step& step : leg.steps) {
    sum = {sum.duration_s + step.duration_s, sum.distance_m + step.distance_m, sum.weight + step.weight};
    EXPECT_EQ(step.geometry.front(), step.maneuver.location);
    EXPECT_EQ(step.intersections.at(0).location, step.maneuver.location);
    line.insert(line.end(), step.geometry.begin(), step.geometry.end());
  }
  EXPECT_NEAR(sum.duration_s, leg.duration_s, 1e-6);
  EXPECT_NEAR(sum.distance_m, leg.distance_m, 1e-6);
  EXPECT_NEAR(sum.weight, leg.weight, 1e-6);
  EXPECT_EQ(leg.pieces.size() + 1, leg.geometry.size());
  std::vector<Coordinate> expected = leg.geometry;
  for (auto* places : {&line, &expected}) places->erase(std::unique(places->begin(), places->end()), places->end());
  EXPECT_EQ(line, expected);
}

TEST(Steps, AddUpToTheirLegOnRandomTrips) {
  int legs = 0;
  for (unsigned seed = 500; seed < 510; ++seed) {
    BuiltTown built(seed, 7);
    for (int trip = 0; trip < 30; ++trip) {
      SCOPED_TRACE(fmt::format("seed {}, trip {}", seed, trip));
      RouteRequest request = {.points = built.points(built.random_stops(4)),
                              .continue_straight = trip % 2 == 0,
                              .overview = Overview::kByLegs,
                              .steps = true,
                              .annotations = true};
      if (trip % 5 == 0) request.points[1] = request.points[0];
      if (trip % 3 == 0) request.waypoints = {0, 2, 3};
      for (const Leg& leg : built.router.route(request).value_or(Route()).legs) {
        check_steps(leg);
        ++legs;
      }
    }
  }
  EXPECT_GT(legs, 100);
}

TEST(Waypoints, OthersAreDrivenThroughWithinOneLeg) {
  const Sketch sketch = {.picture = "a-1-b-2-c\n    d", .ways = {{"abc", ""}, {"bd", ""}}};
  const SketchMap map(sketch);
  const Route route = map.route("a12c", {.continue_straight = false, .annotations = true, .waypoints = {0, 3}});
  EXPECT_EQ(std::tuple(route.legs.size(), route.waypoints.size(), route.geometry.size()), std::tuple(1, 4, 3));
  EXPECT_EQ(route.legs[0].pieces.size(), 2);
  EXPECT_EQ(map.path("a2d", {.continue_straight = false, .waypoints = {0, 2}}), "abcbd");
  EXPECT_EQ(told(sketch, "a2d", {.waypoints = {0, 2}}), "continue uturn abc; turn left bd");
}

TEST(Approaches, PutTheStopOnTheSideAskedFor) {
  Sketch sketch = {.picture = "a-----b--c\n   1  2", .ways = {{"ab", ""}, {"bc", ""}}};
  const auto path = [&](char stop, Approach approach) {
    const SketchMap map(sketch);
    return map.path("", {.points = map.points(std::string("a") + stop), .vehicle = {.approach = approach}});
  };
  EXPECT_EQ(path('1', Approach::kCurb), "a");
  EXPECT_EQ(path('1', Approach::kOpposite), "abcb");
  EXPECT_EQ(path('2', Approach::kOpposite), "abcb");
  sketch.ways["ab"] = "driving_side=left";
  EXPECT_EQ(path('1', Approach::kCurb), "abcb");
  sketch.ways["ab"] = "oneway=yes";
  EXPECT_EQ(path('1', Approach::kOpposite), "a");

  sketch.ways["ab"] = "";
  const SketchMap map(sketch);
  const Router router(map.dataset(), {.presets = {{"bins", "car", {.approach = Approach::kOpposite}}}});
  std::vector<Point> points = map.points("a1");
  EXPECT_GT(required(router.route({"bins", points})).distance_m, 700);
  points[1].approach = Approach::kUnrestricted;
  EXPECT_NEAR(required(router.route({"bins", points})).distance_m, 150, 1);
}

TEST(Alternatives, DifferEnoughAndHaveNoSillyDetours) {
  const SketchMap map(
      {.picture = "        n-----------o\n\n\ns-a-------b-c---------------z-t\n          d-e\n\n\n        "
                  "p-----------q\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n  x-------------------------y",
       .ways = {{"sa", ""}, {"abcz", ""}, {"zt", ""}, {"anoz", ""}, {"apqz", ""}, {"bdec", ""}, {"axyz", ""}}});
  const auto turning_points = [&](const RouteRequest& request) {
    std::string names;
    for (const Route route = map.route("st", request); const Route& other : route.alternatives) {
      for (const char name : std::string("npdx"))
        names.append(
            std::ranges::any_of(other.geometry, [&](Coordinate c) { return std::abs(c.lat - map.at(name).lat) < 1e-6; })
                ? 1
                : 0,
            name);
    }
    return names;
  };
  EXPECT_EQ(turning_points({.alternatives = 3}), "np");
  EXPECT_EQ(turning_points({.alternatives = 1}), "n");
  EXPECT_EQ(turning_points({}), "");
  map.router().update_traffic({.speeds = {{NodePair{'n', 'o'}, 0}}});
  EXPECT_EQ(turning_points({.alternatives = 3}), "p");
  EXPECT_TRUE(map.route("sat", {.alternatives = 3}).alternatives.empty());
}

}  // namespace
}  // namespace waymark::test
