#include <gmock/gmock.h>

#include "tests/support/plan.h"

namespace waymark::test {
namespace {

using testing::HasSubstr;
using testing::IsEmpty;

// A street with a pavement, under a bridge, and a way round.
class Events : public testing::Test {
 protected:
  void rebuild() const {
    build_in(scratch, {scratch.write("plan.osm", plan.xml())}, {.profiles = {"car", "foot"}, .landmarks = 0});
  }

  Router open(const RouterOptions& options = {}) const {
    rebuild();
    return Router(scratch / "dataset", options);
  }

  std::string path(const Router& router, std::string_view ends, RouteRequest request = {}) const {
    request.points = {plan.place(ends[0]), plan.place(ends[1])};
    request.annotations = true;
    const std::optional<Route> route = router.route(request);
    return route ? BuiltPlan::nodes_of(*route) : "none";
  }

  static MultiLine line(const std::vector<Metres>& corners) {
    MultiLine lines(1);
    for (const auto [east, north] : corners) lines[0].push_back({east / kMetresPerDegree, north / kMetresPerDegree});
    return lines;
  }

  static EventStatus put(const Router& router, Event event) {
    if (event.id.empty()) event.id = "works";
    return router.update_events({.events = {std::move(event)}}).events.at(0);
  }

  static std::string refusal(const Router& router, const Event& event) {
    return error_of(ErrorCode::kInvalidValue, [&] { put(router, event); });
  }

  static constexpr std::int64_t kStreet = 1;  // Ways are numbered in the order of their names.
  Scratch scratch;
  Plan plan = {{{'s', {-100, 0}},
                {'a', {0, 0}},
                {'m', {100, 0}},
                {'b', {200, 0}},
                {'t', {300, 0}},
                {'x', {0, -300}},
                {'y', {200, -300}},
                {'p', {120, -100}},
                {'q', {120, 100}},
                {'u', {5, 6}},
                {'v', {195, 6}}},
               {{"amb", ""}, {"auvb", "highway=footway"}, {"axyb", ""}, {"bt", ""}, {"pq", "bridge=yes"}, {"sa", ""}}};
};

TEST_F(Events, ATileTellsThemFromLiveSpeeds) {
  const Router router = open();
  const auto sources = [&] {
    std::set<std::pair<double, bool>> found;
    for (const TileRoad& road : router.tile({.x = 1U << 13U, .y = (1U << 13U) - 1, .zoom = 14})) {
      if (road.is_live) found.emplace(road.speed_kmh, road.is_by_event);
    }
    return found;
  };
  put(router, {.ways = {kStreet}, .speed_kmh = 5});
  EXPECT_THAT(sources(), testing::ElementsAre(std::pair(5, true)));
  router.update_traffic({.speeds = {{Way{kStreet}, 20}}});
  put(router, {.ways = {kStreet}, .closed = true});
  EXPECT_THAT(sources(), testing::ElementsAre(std::pair(0, true)));
  router.update_traffic({.speeds = {{Way{kStreet}, 0}}});
  EXPECT_THAT(sources(), testing::ElementsAre(std::pair(0, false)));
}

TEST_F(Events, ALineBindsItsStreetAndNotTheBridgeOrThePavement) {
  const Router router = open();
  // It is nearer to the pavement, and reaches a little into the next street.
  const EventStatus status = put(router, {.line = line({{10, 4}, {204, 4}}), .closed = true});
  EXPECT_EQ(path(router, "st"), "saxybt");
  EXPECT_EQ(path(router, "pq"), "pq");
  EXPECT_EQ(path(router, "st", {.profile = "foot"}), "sauvbt");
  ASSERT_EQ(status.roads.size(), 1);
  EXPECT_NEAR(status.roads[0].front().lon * kMetresPerDegree, 10, 0.2);
  EXPECT_NEAR(status.roads[0].back().lon * kMetresPerDegree, 200, 0.2);

  put(router, {.line = line({{10, 6}, {190, 6}}), .closed = true, .profiles = {"walking"}});
  EXPECT_EQ(path(router, "st"), "sambt");
  EXPECT_NE(path(router, "uv", {.profile = "foot"}), "uv");
}

TEST_F(Events, ALineThatFollowsNoRoadIsRefused) {
  const Router router = open();
  for (const MultiLine& astray :
       {line({{50, -8}, {50, 8}}), line({{0, -40}, {200, -40}}), line({{100, 0}, {200, 0}, {260, 90}})})
    EXPECT_THAT(refusal(router, {.line = astray, .closed = true}), HasSubstr("follows no road"));
  EXPECT_THAT(router.events(), IsEmpty());
}

TEST_F(Events, EveryKindOfPlaceBinds) {
  const Router router = open();
  const MultiLine corners = line({{90, -3}, {110, -3}, {100, 3}});
  for (const Event& event : std::vector<Event>{{.ways = {kStreet}, .closed = true},
                                               {.nodes = {'m'}, .closed = true},
                                               {.nodes = {'b', 'a'}, .closed = true},
                                               {.area = {{corners[0]}}, .closed = true}}) {
    put(router, event);
    EXPECT_EQ(path(router, "st") + path(router, "ts"), "saxybttbyxas");
  }
  put(router, {.nodes = {'b', 'm'}, .both_directions = false, .closed = true});
  EXPECT_EQ(path(router, "st") + path(router, "ts"), "sambttbyxas");
}

TEST_F(Events, ABadOneChangesNothing) {
  const Router router = open();
  EXPECT_THAT(refusal(router, {.ways = {kStreet}}), HasSubstr("needs an effect"));
  EXPECT_THAT(refusal(router, {.closed = true}), HasSubstr("needs one place"));
  EXPECT_THAT(refusal(router, {.ways = {kStreet, 99}, .closed = true}), HasSubstr("way 99 is no road"));
  EXPECT_THAT(refusal(router, {.nodes = {'s', 't'}, .closed = true}), HasSubstr("no way of this map leads"));
  EXPECT_THAT(refusal(router, {.ways = {kStreet}, .limits = {.height_m = 320}}), HasSubstr("at most 10 metres"));
  EXPECT_THAT(refusal(router, {.ways = {kStreet}, .closed = true, .schedule = "Mo"}), HasSubstr("--timezone"));
  EXPECT_THAT(refusal(router, {.ways = {kStreet}, .closed = true, .profiles = {"bus"}}), HasSubstr("Unknown profile"));
  const Event good = {.id = "a", .ways = {kStreet}, .closed = true};
  EXPECT_THAT(error_of(ErrorCode::kInvalidValue,
                       [&] {
                         router.update_events({.events = {good, good}});
                       }),
              HasSubstr("that id too"));
  EXPECT_EQ(router.traffic().version, 0);
}

TEST_F(Events, ALimitTellsApartVehiclesThatTheMapDoesNot) {
  const Router router = open({.presets = {{"low", "car", {.height_m = 3.1}}, {"high", "car", {.height_m = 3.3}}}});
  router.prepare("low");
  router.prepare("high");
  put(router, {.ways = {kStreet}, .limits = {.height_m = 3.2}});
  EXPECT_EQ(path(router, "st") + path(router, "st", {.profile = "low"}) + path(router, "st", {.profile = "high"}),
            "sambtsambtsaxybt");
  put(router, {.ways = {kStreet}, .limits = {.height_m = 1.9}});
  EXPECT_EQ(path(router, "st") + path(router, "st", {.vehicle = {.height_m = 1.9}}), "saxybtsambt");
  router.update_events({.remove = {"works"}});
  EXPECT_EQ(path(router, "st", {.profile = "high"}), "sambt");
}

TEST_F(Events, AWayThatTheNextMapSplitsAndMovesStaysClosed) {
  const Router router = open();
  put(router, {.ways = {kStreet}, .closed = true});
  const std::string list = to_geojson(router.events());
  plan.ways.erase("amb");
  plan.ways["am"] = plan.ways["mb"] = "";
  plan.nodes['m'] = {100, -4};
  plan.nodes['1'] = {150, -2};
  rebuild();
  router.reload();
  const Router replica(scratch / "dataset", {.traffic_store = scratch / "none", .save_traffic = false});
  replica.update_events({.events = parse_events(list)});
  for (const Router& each : {router, replica, Router(scratch / "dataset")}) {
    EXPECT_EQ(each.events().at(0).misfit, "");
    EXPECT_GT(each.nearest({.point = plan.place('1'), .snapping = Snapping::kAny}).at(0).waypoint.distance_m, 20);
  }
}

TEST_F(Events, OneThatNoLongerFitsIsFlaggedAndKept) {
  const Router router = open();
  put(router, {.id = "pavement", .nodes = {'u', 'v'}, .closed = true});
  put(router, {.id = "street", .ways = {kStreet}, .closed = true, .profiles = {"car"}});
  const Plan before = plan;
  plan.ways["auvb"] = "highway=construction";
  plan.nodes['m'] = {100, -60};
  rebuild();
  router.reload();
  EXPECT_THAT(required(router.event("pavement")).misfit, HasSubstr("the map has changed"));
  EXPECT_THAT(required(router.event("street")).misfit, HasSubstr("the map has changed"));
  EXPECT_EQ(path(router, "st") + path(router, "st", {.profile = "foot"}), "saxybtsambt");
  plan = before;
  rebuild();
  router.reload();
  for (const EventStatus& status : router.events()) EXPECT_EQ(status.misfit, "");
}

TEST_F(Events, AMapThatMovesLeavesThemOnTheirOwnRoads) {
  plan.ways["auvb"] = "highway=service";
  const Router router = open();
  put(router, {.id = "a", .ways = {kStreet}, .closed = true});
  put(router, {.id = "b", .line = line({{20, 0}, {180, 0}}), .closed = true});
  put(router, {.id = "c", .nodes = {'m'}, .closed = true});
  for (auto& [node, place] : plan.nodes) place[1] -= 5;
  rebuild();
  router.reload();
  for (const EventStatus& status : router.events()) {
    EXPECT_EQ(status.misfit, "");
    EXPECT_NEAR(status.roads.at(0).back().lat * kMetresPerDegree, -5, 0.1) << status.event.id;
  }
  EXPECT_EQ(path(router, "st"), "sauvbt");
}

TEST_F(Events, ARoadThatBecomesTwoCarriagewaysStaysClosedAndIsFlagged) {
  const Router router = open();
  put(router, {.ways = {kStreet}, .closed = true});
  plan.nodes['m'] = {100, -4};
  plan.ways["amb"] = "oneway=yes";
  plan.ways["auvb"] = "oneway=-1";
  rebuild();
  router.reload();
  EXPECT_THAT(router.events().at(0).misfit, HasSubstr("dual carriageway"));
  EXPECT_EQ(path(router, "st") + path(router, "ts"), "saxybttbyxas");
}

TEST_F(Events, APointOrAShortLineBindsTheRoadThatItLiesOn) {
  const Router router = open();
  put(router, {.line = line({{50, -1}}), .closed = true});
  EXPECT_EQ(path(router, "st"), "saxybt");
  const MultiLine roads = put(router, {.line = line({{-9, 0}, {9, 0}}), .closed = true}).roads;
  EXPECT_NEAR((roads.at(0).back().lon - roads.at(0).front().lon) * kMetresPerDegree, 18, 0.3);
}

TEST_F(Events, ARedrawnFeatureIsNotMisread) {
  const Router router = open();
  put(router, {.ways = {kStreet}, .closed = true});
  std::string list = to_geojson(router.events());
  list.replace(list.find("[[0.0,") + 2, 3, "0.1");
  EXPECT_THAT(error_of(ErrorCode::kInvalidValue, [&] { parse_events(list); }), HasSubstr("geometry has been changed"));
}

TEST_F(Events, AListedEventWhosePlaceIsEditedIsBoundAnew) {
  const Router router = open();
  Event event = put(router, {.ways = {kStreet}, .closed = true}).event;
  event.ways = {3};
  put(router, event);
  EXPECT_EQ(path(router, "st"), "sambt");
}

}  // namespace
}  // namespace waymark::test
