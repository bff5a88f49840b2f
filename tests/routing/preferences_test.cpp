#include <gmock/gmock.h>

#include "tests/support/sketch.h"

namespace waymark::test {
namespace {

using testing::HasSubstr;

// From s to t, through m or round by x and y. The place 1 is next to m.
Sketch town_with_ring(const std::string& short_tags = "", const std::string& ring_tags = "") {
  return {.picture = R"(
    s-a---m1--b-t
      |       |
      x-------y)",
          .ways = {{"sa", ""}, {"bt", ""}, {"amb", short_tags}, {"axyb", ring_tags}},
          .timezone = "Europe/Zurich"};
}

std::vector<Polygon> square_round(Coordinate centre) {
  constexpr double kLon = 0.001;  // 76 m.
  constexpr double kLat = 0.0004;
  return {{{{centre.lon - kLon, centre.lat - kLat},
            {centre.lon + kLon, centre.lat - kLat},
            {centre.lon + kLon, centre.lat + kLat},
            {centre.lon - kLon, centre.lat + kLat}}}};
}

TEST(Preferences, EachKindOfRoadTakesAFactorThatLeavesDurationsAlone) {
  for (const auto& [tags, road] : {std::pair("toll=yes", "toll"),
                                   {"tunnel=yes", "tunnel"},
                                   {"hgv=designated", "truck_route"},
                                   {"highway=tertiary", "tertiary"},
                                   {"route=ferry,motorcar=yes,duration=00:00:10", "ferry"}}) {
    SCOPED_TRACE(road);
    const SketchMap map(town_with_ring(tags));
    const RouteRequest liked = {.vehicle = {.factors = {{road, 0.01}}}};
    EXPECT_EQ(map.path("st", {.vehicle = {.factors = {{road, 20}}}}), "saxybt");
    if (road == std::string_view("ferry")) continue;
    EXPECT_EQ(map.path("st", liked), "sambt");
    EXPECT_EQ(map.route("st", liked).duration_s, map.route("st").duration_s);
    EXPECT_LT(map.route("st", liked).weight, map.route("st").weight);
  }
}

TEST(Preferences, NoFactorMakesAPrivateRoadWorthCuttingThrough) {
  const SketchMap map(town_with_ring("highway=unclassified,access=private"));
  EXPECT_EQ(map.path("st", {.vehicle = {.factors = {{"residential", 100}, {"unclassified", 0.01}}}}), "saxybt");
}

TEST(Preferences, BadOnesAreNamed) {
  const SketchMap map(town_with_ring());
  const auto refusal = [&](const Vehicle& vehicle) {
    return error_of(ErrorCode::kInvalidOptions,
                    [&] { map.router().route({.points = map.points("st"), .vehicle = vehicle}); });
  };
  EXPECT_THAT(refusal({.factors = {{"residental", 2}}}), HasSubstr("residential"));
  EXPECT_THAT(refusal({.factors = {{"toll", 0}}}), HasSubstr("from 0.01 to 100"));
  EXPECT_THAT(refusal({.factors = {{"toll", NAN}}}), HasSubstr("from 0.01 to 100"));
  EXPECT_THAT(refusal({.area_factors = {{square_round(map.at('m')), 101}}}), HasSubstr("from 0.01 to 100"));
  EXPECT_THAT(refusal({.top_speed_kmh = 0}), HasSubstr("top_speed"));
  EXPECT_THAT(refusal({.duration_factor = -1}), HasSubstr("duration_factor"));
}

TEST(Zones, OneIsEnteredToDeliverInItsHoursAndIsReportedByLeg) {
  const SketchMap map(town_with_ring());
  const Router router(
      map.dataset(),
      {.presets = {{"diesel", "car"}},
       .zones = {
           {"centre", square_round(map.at('m')), ZoneRule::kDestinationOnly, 1, "Mo-Fr 07:00-19:00", {"diesel"}}}});
  const auto metres = [&](const std::string& profile, const char* time) {
    return required(router.route(
                        {.profile = profile, .points = map.points("st"), .timing = {.depart_at = parse_time(time)}}))
        .distance_m;
  };
  EXPECT_NEAR(metres("diesel", "2030-05-07T08:00"), 1000, 2);
  EXPECT_NEAR(metres("diesel", "2030-05-05T08:00"), 600, 2);
  EXPECT_NEAR(metres("diesel", "2030-05-07T18:59:55"), 600, 2);  // It gets there after seven.
  EXPECT_NEAR(metres("diesel", "2030-05-07T06:59:55"), 1000, 2);
  EXPECT_NEAR(metres("car", "2030-05-07T08:00"), 600, 2);

  const Route tour = required(router.route({.profile = "diesel", .points = map.points("xs1"), .breakdown = true}));
  EXPECT_LT(tour.waypoints.back().distance_m, 1);
  EXPECT_TRUE(required(tour.legs[0].breakdown).by_zone_m.empty());
  EXPECT_NEAR(required(tour.legs[1].breakdown).by_zone_m.at("centre"), 126, 1);
  EXPECT_EQ(required(tour.breakdown).by_zone_m, required(tour.legs[1].breakdown).by_zone_m);
}

// The road to the customer at 1 leaves the zone between its two parts, and the ring would enter it only once.
TEST(Zones, ADeliveryMayEnterTwiceAndNoOtherTripOnce) {
  const SketchMap map(town_with_ring());
  const auto strip = [&](double from_s, double to_s) {
    const auto lon = [&](double share) { return std::lerp(map.at('s').lon, map.at('1').lon, share); };
    const double lat = map.at('1').lat;
    return Polygon{
        {{lon(from_s), lat - 2e-4}, {lon(to_s), lat - 2e-4}, {lon(to_s), lat + 2e-4}, {lon(from_s), lat + 2e-4}}};
  };
  for (const char* hours : {"", "07:00-19:00"}) {
    const Router router(map.dataset(),
                        {.zones = {{"z", {strip(0.5, 0.6), strip(0.9, 1.1)}, ZoneRule::kDestinationOnly, 1, hours}}});
    const double delivery = map.route("s1").distance_m;
    for (const Timing& timing :
         {Timing(), Timing{.depart_at = parse_time("2030-05-07T08:00"), .clock = Clock::kRunning}}) {
      const Vehicle slow = {.top_speed_kmh = 1, .duration_factor = 10};
      const Route tour = required(
          router.route({.points = map.points("ts1"), .vehicle = slow, .continue_straight = false, .timing = timing}));
      EXPECT_NEAR(tour.legs[0].distance_m, 1000, 2);
      EXPECT_EQ(tour.legs[1].distance_m, delivery);
      const Route steered =
          required(router.route({.points = map.points("sa1"), .steps = true, .waypoints = {0, 2}, .timing = timing}));
      EXPECT_EQ(steered.distance_m, delivery);
      for (const Step& step : steered.legs[0].steps) EXPECT_NEAR(step.weight, step.duration_s, 1);
      const Table table =
          router.table({.points = map.points("ts1"), .measures = Measures::kDistances, .timing = timing});
      EXPECT_NEAR(table.distances_m[1], 1000, 2);
      EXPECT_EQ(table.distances_m[5], delivery);
      EXPECT_EQ(required(router.trip({.points = map.points("s1"), .timing = timing})).route.legs[0].distance_m,
                delivery);
    }
    EXPECT_LT(required(router.match({.points = map.points("sam")})).matchings.at(0).route.weight, 100);
    EXPECT_EQ(required(router.flow_field({.destination = map.at('1')}).at(map.at('s'))).distance_m, delivery);
    EXPECT_EQ(required(router.replanner({.destination = map.at('1')}).route_from(map.at('s'))).distance_m, delivery);
  }
}

// From the stop at 1, the only way on leads through the area round m.
TEST(Zones, AVehicleTurnsRoundAtItsStopRatherThanPassThrough) {
  const SketchMap map({.picture = R"(
    s-a-1---m---b-t
      |         |
      x---------y)",
                       .ways = {{"sa", ""}, {"bt", ""}, {"amb", ""}, {"axyb", ""}},
                       .timezone = "Europe/Zurich"});
  const Vehicle vehicle = {.destination_only = square_round(map.at('m'))};
  const Timing morning = {.depart_at = parse_time("2030-05-07T08:00")};
  for (const Timing& timing : {Timing(), morning}) {
    EXPECT_NEAR(map.route("s1t", {.vehicle = vehicle, .continue_straight = true, .timing = timing}).distance_m, 1300,
                3);
    EXPECT_NEAR(map.route("s1t", {.vehicle = vehicle, .waypoints = {0, 2}, .timing = timing}).distance_m, 1300, 3);
  }
  const Table table = map.router().table(
      {.points = map.points("s1t"), .vehicle = vehicle, .measures = Measures::kDistances, .continue_straight = true});
  EXPECT_NEAR(table.distances_m[1], 200, 1);
  EXPECT_NEAR(table.distances_m[5], 1100, 3);
}

TEST(Zones, ALegThatMustPassThroughPaysWhereItEnters) {
  const SketchMap map(town_with_ring());
  for (const Timing& timing : {Timing(), Timing{.depart_at = parse_time("2030-05-07T08:00")}}) {
    const Leg leg = map.route("s1t", {.vehicle = {.destination_only = square_round(map.at('m'))},
                                      .steps = true,
                                      .annotations = true,
                                      .waypoints = {0, 2},
                                      .timing = timing})
                        .legs.at(0);
    EXPECT_GT(leg.weight, 86'400);
    EXPECT_GT(leg.pieces.at(1).weight, 86'400);  // From a to m.
  }
}

// The zone holds the junction m, and reaches halfway to a and b.
TEST(Zones, NoRouteIsCaughtInsideWhenTheHoursBegin) {
  Sketch sketch = town_with_ring();
  sketch.ways.erase("amb");
  sketch.ways.insert({{"am", ""}, {"mb", "highway=unclassified"}});
  const SketchMap map(sketch);
  const Router router(map.dataset(),
                      {.zones = {{"z", square_round(map.at('m')), ZoneRule::kDestinationOnly, 1, "07:00-19:00"}}});
  const double seconds_to_m = map.route("sm").duration_s;
  for (int lead = 0; lead < 60; ++lead) {
    Time time = parse_time("2030-05-07T07:00");
    time.local -= std::chrono::seconds(lead);
    const Route route = required(router.route({.points = map.points("st"), .timing = {.depart_at = time}}));
    EXPECT_NEAR(route.distance_m, lead > seconds_to_m ? 600 : 1000, 2) << lead;
    EXPECT_LT(route.weight, 1000);
  }
}

TEST(Zones, ADriveByATimeLeavesEarlierRatherThanPassThrough) {
  const SketchMap map(town_with_ring("", "motor_vehicle:conditional=no @ (07:00-19:00)"));
  const auto by = [&](const char* time) {
    return map
        .route("st",
               {.vehicle = {.destination_only = square_round(map.at('m'))}, .timing = {.arrive_by = parse_time(time)}})
        .distance_m;
  };
  EXPECT_NEAR(by("2030-05-07T07:30"), 1000, 2);
  EXPECT_NEAR(by("2030-05-07T12:00"), 600, 2);
}

// At seven the customer's lane closes, and the stop moves out of the area to the street.
TEST(Zones, ARunningCellHasThePassOfWhereItsStopIsThen) {
  const SketchMap map(
      {.picture = R"(
                                1
    s-a---m---b-----------------c-t
      |       |
      x-------y)",
       .ways =
           {{"sa", ""}, {"bct", ""}, {"amb", ""}, {"axyb", ""}, {"c1", "motor_vehicle:conditional=no @ (07:00-19:00)"}},
       .timezone = "Europe/Zurich"});
  const Router router(
      map.dataset(),
      {.zones = {{"z", {square_round(map.at('m'))[0], square_round(map.at('1'))[0]}, ZoneRule::kDestinationOnly}}});
  const Timing timing = {.depart_at = parse_time("2030-05-07T06:59:30"), .clock = Clock::kRunning};
  const Route route = required(router.route({.points = map.points("s1"), .timing = timing}));
  EXPECT_NEAR(route.distance_m, 1800, 3);
  EXPECT_EQ(router.table({.points = map.points("s1"), .timing = timing}).durations_s[1], route.duration_s);
}

TEST(Zones, AReplannerKeepsThePassOfItsStartAndGainsNoneOnTheWay) {
  const SketchMap map({"s-1-2-3-4-t", {{"st", ""}}});
  const auto strip = [&](double from, double to) {
    const auto lon = [&](double share) { return std::lerp(map.at('s').lon, map.at('t').lon, share); };
    const double lat = map.at('s').lat;
    return Polygon{{{lon(from), lat - 2e-4}, {lon(to), lat - 2e-4}, {lon(to), lat + 2e-4}, {lon(from), lat + 2e-4}}};
  };
  const Router router(map.dataset(),
                      {.zones = {{"z", {strip(0.1, 0.3), strip(0.7, 0.9)}, ZoneRule::kDestinationOnly}}});
  Replanner replanner = router.replanner({.destination = map.at('t')});
  for (const char place : {'1', '2'}) EXPECT_LT(required(replanner.route_from(map.at(place))).weight, 1000);
  replanner.forget_route();
  for (const char place : {'s', '1'}) EXPECT_GT(required(replanner.route_from(map.at(place))).weight, 86'400);
}

TEST(Zones, ATableWithStopsInTooManyIsRefused) {
  const SketchMap map(town_with_ring());
  TableRequest request;
  for (int i = 0; i < 14; ++i) {
    const auto [lon, lat] = Coordinate{map.at('s').lon + 1e-4 * (i + 1), map.at('s').lat};
    request.points.emplace_back(lon, lat);
    request.vehicle.destination_only.push_back(
        {{{lon - 4e-5, lat - 1e-4}, {lon + 4e-5, lat - 1e-4}, {lon, lat + 1e-4}}});
  }
  EXPECT_THAT(error_of(ErrorCode::kTooBig, [&] { map.router().table(request); }),
              HasSubstr("at most 100 combinations"));
  request.points.pop_back();
  EXPECT_EQ(map.router().table(request).durations_s.size(), 13 * 13);
}

TEST(Zones, AFaultyOneIsNamed) {
  const SketchMap map(town_with_ring());
  const auto refusal = [&](const Zone& zone) {
    return error_of(ErrorCode::kInvalidValue, [&] { Router(map.dataset(), {.zones = {zone}}); });
  };
  const std::vector<Polygon> area = square_round(map.at('m'));
  EXPECT_THAT(refusal({"z", {}, ZoneRule::kAvoid}), HasSubstr("The zone \"z\" cannot be used. It needs an area"));
  EXPECT_THAT(refusal({"z", area, ZoneRule::kAvoid, 1, "weekdays"}), HasSubstr("weekdays"));
  EXPECT_THAT(refusal({"z", area, ZoneRule::kAvoid, 1, "", {"lorry"}}), HasSubstr("lorry"));
  EXPECT_THAT(refusal({"z", square_round({map.at('m').lat, map.at('m').lon}), ZoneRule::kAvoid}), HasSubstr("swapped"));
}

TEST(Presets, OneGivesItsPaceAndItsRulesForStops) {
  const SketchMap map(town_with_ring("maxspeed=50"));
  const Router router(
      map.dataset(),
      {.presets = {{"slow", "car", {.top_speed_kmh = 18, .duration_factor = 1.5}, {}, Snapping::kStop, true, 500}}});
  EXPECT_NEAR(required(router.route({.profile = "slow", .points = map.points("m1")})).duration_s, 50.0 / 5 * 1.5, 0.1);
  error_of(ErrorCode::kNoSegment, [&] { router.table({.profile = "slow", .points = {map.at('s'), {0, 0}}}); });
  Point far(0, 0);
  far.radius_m = INFINITY;
  EXPECT_TRUE(router.route({.profile = "slow", .points = {map.at('s'), far}}));

  RouteRequest there_and_back = {.profile = "slow", .points = map.points("m1m")};
  EXPECT_GT(required(router.route(there_and_back)).distance_m, 500);
  there_and_back.continue_straight = false;
  EXPECT_NEAR(required(router.route(there_and_back)).distance_m, 100, 1);
}

}  // namespace
}  // namespace waymark::test
