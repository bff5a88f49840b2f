#include <fmt/format.h>
#include <gmock/gmock.h>

#include "tests/support/sketch.h"

namespace waymark::test {
namespace {

using testing::HasSubstr;

// 2030-05-07 is a Tuesday.
RouteRequest leaving(std::string_view time) { return {.timing = {.depart_at = parse_time(time)}}; }

RouteRequest on_tuesday(std::string_view time) { return leaving(fmt::format("2030-05-07T{}", time)); }

bool takes_short_road(const SketchMap& map, RouteRequest request) {
  return map.path("st", std::move(request)) == "sambt";
}

// A kilometre at 40 km/h takes 90 s.
Sketch plain_road(std::string speeds = "") {
  return {.picture = "a" + std::string(19, '-') + "b",
          .ways = {{"ab", "highway=primary,maxspeed=50"}},
          .timezone = "UTC",
          .speeds = std::move(speeds)};
}

TEST(Clock, TagsHoldInTheirHours) {
  struct Case {
    std::string way;
    std::string node;
    std::string open;
    std::string closed;
  };
  for (const auto& [way, node, open, closed] : std::vector<Case>{
           {"hgv:conditional=no @ (19:00-6:00)", "", "2030-05-07T12:00", "2030-05-07T05:00"},
           {"access:conditional=no @ (7:30-19:00 AND weight>7.5)", "", "2030-05-07T20:00", "2030-05-07T12:00"},
           {"maxweight:conditional=7.5 @ (Mo-Fr)", "", "2030-05-05T12:00", "2030-05-07T12:00"},
           {"oneway:conditional=-1 @ (Mo-Sa 07:30-09:00)", "", "2030-05-07T09:00", "2030-05-07T08:59"},
           {"oneway=-1,oneway:conditional=no @ (22:00-05:00)", "", "2030-05-07T23:00", "2030-05-07T12:00"},
           {"motor_vehicle=no,motor_vehicle:conditional=yes @ (Nov-Apr)", "", "2030-01-07T12:00", "2030-05-07T12:00"},
           {"motor_vehicle:conditional=no @ (2030 Apr 25 - 2030 Sep 26)", "", "2031-05-07T12:00", "2030-05-07T12:00"},
           {"hgv:conditional=destination @ (22:00-06:00)", "", "2030-05-07T12:00", "2030-05-07T23:00"},
           {"hgv=no,hour_on=07:00,hour_off=09:00,day_on=Monday,day_off=Friday", "", "2030-05-05T08:00",
            "2030-05-07T08:00"},
           {"", "barrier=gate,access=yes,access:conditional=no @ (17:00-00:00)", "2030-05-07T16:00",
            "2030-05-07T18:00"},
           {"hgv:conditional=no @ (Mo-Fr 07:00-09:00 and 16:00-18:00)", "", "2030-05-07T12:00", "2030-05-07T08:00"},
           {"hgv:conditional=no @ (Mo-Fr 07:00-09:00; Mo-Fr 16:00-18:00)", "", "2030-05-07T12:00", "2030-05-07T08:00"},
           {"hgv:conditional=no @ (06:00-11:00 AND weight&lt;50)", "", "2030-05-07T12:00", "2030-05-07T08:00"},
           {"", "barrier=gate,locked:conditional=yes @ (20:00-06:00)", "2030-05-07T12:00", "2030-05-07T23:00"},
           {"", "barrier=gate,opening_hours=06:00-20:00", "2030-05-07T12:00", "2030-05-07T23:00"},
           {"", "barrier=bollard,motor_vehicle:conditional=yes @ (06:00-11:00)", "2030-05-07T08:00",
            "2030-05-07T12:00"}}) {
    SCOPED_TRACE(way + node);
    const SketchMap map(road_with_bypass(way, node, "truck"));
    for (const Clock clock : {Clock::kRunning, Clock::kFrozen}) {
      EXPECT_TRUE(takes_short_road(map, {.timing = {.depart_at = parse_time(open), .clock = clock}}));
      EXPECT_FALSE(takes_short_road(map, {.timing = {.depart_at = parse_time(closed), .clock = clock}}));
    }
  }
}

TEST(Clock, APermissionForSmallVehiclesLeavesTheBanOnLargeOnes) {
  const SketchMap map(
      road_with_bypass("hgv=yes,hgv:conditional=no @ (weight>12); yes @ (06:00-11:00 AND weight&lt;20)", "", "truck"));
  RouteRequest request = on_tuesday("08:00");
  EXPECT_FALSE(takes_short_road(map, request));
  request.vehicle.weight_t = 15;
  EXPECT_TRUE(takes_short_road(map, request));
}

TEST(Clock, TurnsAreBannedInTheirHoursAndNeverLeaveNoWayOn) {
  Sketch sketch = {
      .picture = "  g-d\ns-b-c",
      .ways = {{"sb", ""}, {"bg", ""}, {"bc", ""}, {"cdg", ""}},
      .restrictions = {
          {"sb", "b", "bg", "type=restriction:conditional,restriction:conditional=no_left_turn @ (07:00-09:00)"}}};
  EXPECT_EQ(SketchMap(sketch).path("sg", on_tuesday("08:00")), "sbcdg");
  EXPECT_EQ(SketchMap(sketch).path("sg", on_tuesday("09:00")), "sbg");
  sketch.ways["bc"] = "highway=pedestrian,motor_vehicle:conditional=destination @ (06:00-11:00)";
  sketch.restrictions = {{"sb", "b", "bc", "restriction=only_straight_on"}};
  EXPECT_EQ(SketchMap(sketch).path("sg"), "sbg");
}

TEST(Clock, ATimedSpeedLimitHoldsBesideTypicalSpeeds) {
  for (const auto& [limit, at_night_s, in_rush_s] : {std::tuple(25, 180, 180), std::tuple(100, 45, 150)}) {
    Sketch sketch = plain_road("class,hours,factor\nall,07:30-09:00,0.6\n");
    sketch.ways["ab"] += fmt::format(",maxspeed:conditional={} @ (22:00-09:00)", limit);
    const SketchMap map(sketch);
    EXPECT_NEAR(map.route("ab", on_tuesday("23:00")).duration_s, at_night_s, 1);
    EXPECT_NEAR(map.route("ab", on_tuesday("08:00")).duration_s, in_rush_s, 1);
  }
}

TEST(Clock, WithoutATimeARouteListsWhatConcernsItsVehicle) {
  const SketchMap map(road_with_bypass("access:conditional=no @ (7:30-19:00 AND weight>7.5)", "", "truck"));
  const Route route = map.route("st", {.overview = Overview::kNone});
  ASSERT_EQ(route.timed_restrictions.size(), 1);
  const TimedRestriction& passed = route.timed_restrictions.front();
  EXPECT_EQ(fmt::format("{} {} {} {}", passed.key, passed.value, passed.hours, passed.name),
            "access no 7:30-19:00 amb");
  EXPECT_NEAR(passed.location.lon, map.at('a').lon, 1e-6);
  EXPECT_FALSE(route.legs[0].departure);
  EXPECT_TRUE(map.route("st", {.vehicle = {.weight_t = 7}}).timed_restrictions.empty());
  EXPECT_TRUE(map.route("sa").timed_restrictions.empty());
}

TEST(Clock, HolidaysAndZonesAreTheMapsOwn) {
  Sketch sketch = road_with_bypass("access:conditional=no @ (Mo-Fr 09:00-10:00; PH off)");
  sketch.timezone = "Europe/Zurich";
  sketch.holidays = "date,name\n2030-08-01,National Day\n";
  const SketchMap map(sketch);
  EXPECT_FALSE(takes_short_road(map, leaving("2030-05-07T07:30Z")));
  EXPECT_TRUE(takes_short_road(map, leaving("2030-01-08T07:30Z")));
  EXPECT_TRUE(takes_short_road(map, leaving("2030-08-01T09:30")));
  EXPECT_FALSE(takes_short_road(map, leaving("2030-08-02T09:30")));
  EXPECT_EQ(to_string(required(map.route("sa", leaving("2030-03-31T00:59:59Z")).legs[0].arrival)).substr(0, 17),
            "2030-03-31T03:00:");

  const auto refusal = [&](std::string_view time) {
    return error_of(ErrorCode::kInvalidValue, [&] { map.find("st", leaving(time)); });
  };
  EXPECT_THAT(refusal("2030-03-31T02:30"), HasSubstr("does not exist"));
  EXPECT_THAT(refusal("2030-10-27T02:30"), HasSubstr("ambiguous"));
  EXPECT_THAT(refusal("2030-02-30T02:30"), HasSubstr("expected a time"));
  EXPECT_THAT(error_of(ErrorCode::kInvalidValue, [&] { SketchMap(road_with_bypass("")).find("st", leaving("now")); }),
              HasSubstr("--timezone"));
}

TEST(Clock, EachRoadGoesByItsOwnZone) {
  Sketch sketch = road_with_bypass("access:conditional=no @ (09:00-10:00)");
  const auto zone = [](std::string_view name, double west, double east) {
    return fmt::format(
        R"({{"type":"Feature","properties":{{"tzid":"{0}"}},"geometry":{{"type":"Polygon","coordinates":[[[{1},46],[{2},46],[{2},48],[{1},48],[{1},46]]]}}}})",
        name, west, east);
  };
  sketch.timezone = fmt::format(R"({{"type":"FeatureCollection","features":[{},{}]}})",
                                zone("Europe/Lisbon", 7, 8.0005), zone("Europe/Madrid", 8.0005, 9));
  const SketchMap map(sketch);
  EXPECT_FALSE(takes_short_road(map, on_tuesday("08:30")));
  const Route route = map.route("st", on_tuesday("09:30"));
  EXPECT_LT(route.distance_m, 500);
  EXPECT_EQ(to_string(required(route.legs[0].departure)), "2030-05-07T09:30:00+01:00");
  EXPECT_THAT(to_string(required(route.legs[0].arrival)), testing::MatchesRegex("2030-05-07T10:3.*\\+02:00"));
}

TEST(Clock, AStopSnapsToWhatIsOpenWhileTheVehicleIsThere) {
  const SketchMap map(
      {.picture = "s" + std::string(60, '-') + "a-t\n" + std::string(61, ' ') + "1\n" + std::string(61, ' ') + "b",
       .ways = {{"sat", ""}, {"ab", "highway=pedestrian,motor_vehicle:conditional=destination @ (06:00-11:00)"}},
       .profile = "truck"});
  const auto moved = [&](std::string_view time, double service_s) {
    RouteRequest request = on_tuesday(time);
    request.points = map.points("s1s");
    request.points[1].service_s = service_s;
    return map.route("", request).waypoints[1].distance_m > 50;
  };
  EXPECT_FALSE(moved("08:00", 600));
  EXPECT_FALSE(moved("05:58", 0));
  EXPECT_TRUE(moved("05:30", 0));
  EXPECT_TRUE(moved("10:58", 0));
  EXPECT_TRUE(moved("10:00", 3600));
  EXPECT_TRUE(moved("12:00", 0));
  EXPECT_LT(map.route("s1", on_tuesday("05:58")).waypoints[1].distance_m, 1);
  EXPECT_GT(map.route("s1", on_tuesday("10:58")).waypoints[1].distance_m, 50);

  std::vector<Point> exact = map.points("s1");
  exact[1].radius_m = 20;
  EXPECT_TRUE(map.find("", {.points = exact, .timing = on_tuesday("05:58").timing}));
  for (const auto& [deadline, minute] :
       {std::pair("2030-05-07T10:55", "T10:54"), std::pair("2030-05-07T22:00", "T10:59")}) {
    const Route route = map.route("", {.points = exact, .timing = {.arrive_by = parse_time(deadline)}});
    EXPECT_THAT(to_string(required(route.legs[0].arrival)), HasSubstr(minute));
  }
  EXPECT_LT(map.router().nearest({.point = map.at('1'), .timing = on_tuesday("08:00").timing})[0].waypoint.distance_m,
            1);
  EXPECT_GT(map.router().nearest({.point = map.at('1')})[0].waypoint.distance_m, 50);
}

TEST(Clock, TypicalSpeedsGoFromTheGeneralToTheParticular) {
  const SketchMap map(plain_road(
      "class,way,direction,hours,speed,factor\nprimary,,,Mo-Fr 08:00-09:00,20,\nall,,,Sa,,0.25\n,1,backward,,,0.5\n"));
  EXPECT_NEAR(map.route("ab").duration_s, 90, 0.5);
  EXPECT_NEAR(map.route("ab", on_tuesday("07:00")).duration_s, 90, 0.5);
  EXPECT_NEAR(map.route("ab", on_tuesday("08:30")).duration_s, 180, 1);
  EXPECT_NEAR(map.route("ba", on_tuesday("08:30")).duration_s, 360, 2);
  EXPECT_NEAR(map.route("ab", leaving("2030-05-04T08:30")).duration_s, 360, 2);
  EXPECT_NEAR(map.route("ab", on_tuesday("08:59")).duration_s, 60 + 60, 1);
  EXPECT_NEAR(
      map.route("ab", {.timing = {.depart_at = parse_time("2030-05-07T08:59"), .clock = Clock::kFrozen}}).duration_s,
      180, 1);
}

TEST(Clock, AVendorsRowBeginsOnSunday) {
  for (const int slots : {168, 672, 2016}) {
    std::string row = "97,98";
    for (int slot = 0; slot < slots; ++slot) row += slot == slots * 2 / 7 + slots * 8 / 168 ? ",30" : ",60";
    const SketchMap map(plain_road(row));
    EXPECT_NEAR(map.route("ab", on_tuesday("08:00")).duration_s, 120, 1) << slots;
    EXPECT_NEAR(map.route("ab", on_tuesday("09:00")).duration_s, 60, 1) << slots;
    EXPECT_NEAR(map.route("ba", on_tuesday("08:00")).duration_s, 90, 1) << slots;
  }
  const auto with_days = [](const std::vector<std::string>& days) {
    std::string heading = "way";
    std::string row = "\n1";
    for (std::size_t slot = 0; slot < 168; ++slot) {
      heading += fmt::format(",{}_{}", days[slot / 24], slot % 24);
      row += days[slot / 24] == "tue" ? ",30" : ",60";
    }
    return plain_road(heading + row);
  };
  EXPECT_NEAR(SketchMap(with_days({"mon", "tue", "wed", "thu", "fri", "sat", "sun"}))
                  .route("ab", on_tuesday("08:00"))
                  .duration_s,
              120, 1);
  EXPECT_THAT(error_of(ErrorCode::kBadInput,
                       [&] {
                         SketchMap(with_days({"fri", "mon", "sat", "sun", "thu", "tue", "wed"}));
                       }),
              HasSubstr("out of order"));
  EXPECT_THAT(error_of(ErrorCode::kBadInput, [] { SketchMap(plain_road("way,speed\n1,30\n1,fast\n")); }),
              HasSubstr("line 3"));
}

TEST(Clock, LiveSpeedsGiveWayWithinTheHourButClosuresHoldUntilTheyExpire) {
  using namespace std::chrono_literals;
  const SketchMap map(plain_road("class,speed\nall,60\n"));
  const auto now = std::chrono::system_clock::now();
  const auto in = [&](std::chrono::minutes wait) {
    return RouteRequest{.timing = {.depart_at = Time::at(now + wait)}};
  };
  const auto seconds_in = [&](std::chrono::minutes wait) {
    RouteRequest request = in(wait);
    request.points = map.points("ab");
    return required(map.router().route(request)).duration_s;
  };
  map.router().update_traffic({.speeds = {{NodePair{'a', 'b'}, 20}}});
  EXPECT_NEAR(seconds_in(0min), 180, 1);
  EXPECT_NEAR(seconds_in(35min), 120, 15);
  EXPECT_NEAR(seconds_in(75min), 60, 1);

  map.router().update_traffic({.speeds = {{.road = NodePair{'a', 'b'}, .speed_kmh = 0, .expires = now + 3h}}});
  EXPECT_FALSE(map.find("ab", in(170min)));
  EXPECT_TRUE(map.find("ab", in(190min)));
}

TEST(Clock, AnIsochroneFollowsTheClockEitherWay) {
  const SketchMap map(plain_road("class,hours,speed\nall,,60\nall,08:00-09:00,6\n"));
  const auto reach_m = [&](bool reverse, const Timing& timing) {
    const Isochrone found =
        map.router().isochrone({.point = map.at('a'), .seconds = {90}, .reverse = reverse, .timing = timing});
    const double east = std::ranges::max(found.contours.at(0).polygons.at(0).outline, {}, &Coordinate::lon).lon;
    return 1000 * (east - map.at('a').lon) / (map.at('b').lon - map.at('a').lon);
  };
  const double margin = reach_m(false, on_tuesday("08:30").timing) - 150;
  EXPECT_LT(margin, 100);
  EXPECT_NEAR(reach_m(false, on_tuesday("07:59:30").timing) - margin, 500 + 100, 40);
  EXPECT_NEAR(reach_m(true, {.arrive_by = parse_time("2030-05-07T09:00:30")}) - margin, 500 + 100, 40);
  EXPECT_NEAR(reach_m(true, {.arrive_by = parse_time("2030-05-07T08:59:00")}) - margin, 150, 40);
  EXPECT_THAT(error_of(ErrorCode::kInvalidOptions, [&] { reach_m(false, {.arrive_by = Time::now()}); }),
              HasSubstr("reverse"));
}

TEST(Clock, APresetHoldsATimeOfDayAndATripRunsThroughItsStops) {
  const SketchMap map(plain_road("class,hours,speed\nall,08:00-09:00,20\n"));
  const Router router(map.dataset(), {.presets = {{.name = "morning", .timing = {.depart_at = parse_time("08:15")}}}});
  EXPECT_NEAR(router.table({.profile = "morning", .points = map.points("ab")}).durations_s[1], 180, 1);
  EXPECT_NEAR(router.table({.profile = "morning", .points = map.points("ab"), .timing = on_tuesday("12:00").timing})
                  .durations_s[1],
              90, 1);

  EXPECT_NEAR(map.route("ab", {.vehicle = {.speeds = SpeedBasis::kWeekday}}).duration_s, (11 * 90 + 180) / 12.0, 1);

  TripRequest request = {.points = map.points("ab"), .starts_at_first = true, .timing = on_tuesday("08:00").timing};
  request.points[1].service_s = 3600;
  const Route route = required(router.trip(request)).route;
  EXPECT_NEAR(route.legs[0].duration_s, 180, 1);
  EXPECT_NEAR(route.legs[1].duration_s, 90, 1);
  EXPECT_THAT(to_string(required(route.legs[1].departure)), testing::StartsWith("2030-05-07T09:0"));
}

}  // namespace
}  // namespace waymark::test
