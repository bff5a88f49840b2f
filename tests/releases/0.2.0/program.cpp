// A user's program, written against release 0.2.0. It uses what that adds, and initializes in the released order.
// Usage: program RELEASE_FOLDER SCRATCH_FOLDER

#include <waymark/build.h>
#include <waymark/cost_oracle.h>
#include <waymark/event.h>
#include <waymark/logs.h>
#include <waymark/router.h>
#include <waymark/time.h>

#include <cmath>
#include <cstdio>
#include <source_location>

namespace {

using namespace waymark;  // NOLINT(google-build-using-namespace)
using Path = std::filesystem::path;

// The ends of the High Street in the frozen town, and an area across it.
constexpr Coordinate kWest = {8, 47};
constexpr Coordinate kEast = {8.008, 47};
std::vector<Polygon> centre() { return {{{{8.003, 46.9997}, {8.005, 46.9997}, {8.005, 47.0003}, {8.003, 47.0003}}}}; }

int failures = 0;

void check(bool holds, std::source_location where = std::source_location::current()) {
  if (holds) return;
  std::fprintf(stderr, "%s:%u: this no longer holds\n", where.file_name(), where.line());
  ++failures;
}

bool is_near(double found, double expected) { return std::abs(found - expected) < 0.2; }

Route drive(const Router& town, RouteRequest request) {
  if (request.points.empty()) request.points = {kWest, kEast};
  return town.route(request).value_or(Route());
}

void use_preferences(const Router& town) {
  for (const Vehicle& vehicle :
       {Vehicle{.factors = {{"primary", 3}}}, Vehicle{.area_factors = {{.area = centre(), .factor = 50}}},
        Vehicle{.destination_only = centre()}})
    check(drive(town, {.vehicle = vehicle}).distance_m > 700);
  const Vehicle slow = {
      .tunnel_code = TunnelCode::kD, .speeds = SpeedBasis::kFree, .top_speed_kmh = 20, .duration_factor = 1.5};
  check(drive(town, {.vehicle = slow}).duration_s > 160);

  const Route delivery = drive(town, {.profile = "van", .points = {kWest, {8.004, 47}}, .breakdown = true});
  check(is_near(delivery.legs.at(0).breakdown.value_or(Breakdown()).by_zone_m.at("centre"), 75.9));
  const Table table = town.table({.profile = "truck",
                                  .points = {{8.005, 46.998}, kEast},
                                  .measures = Measures::kBoth | Measures::kTollDistances,
                                  .continue_straight = false});
  check(is_near(table.toll_distances_m.at(1), 227.5));
}

void use_clock(const Router& town) {
  const Time rush = parse_time("2030-05-02T08:00");
  check(rush.kind == Time::Kind::kDateTime && !rush.offset && rush != Time::now());
  check(to_string(Time::at({})) == "1970-01-01T00:00:00+00:00");
  const Route route = drive(town, {.timing = {.depart_at = rush, .clock = Clock::kRunning}});
  check(is_near(route.duration_s, 71.8));
  check(route.legs.at(0).departure.value_or(Time()).local == rush.local && route.legs.at(0).arrival.has_value());
  check(is_near(drive(town, {.timing = {.arrive_by = rush, .clock = Clock::kFrozen}}).duration_s, 71.8));

  const TimedRestriction ban = drive(town, {.points = {{8.002, 47}, {8.002, 46.999}}}).timed_restrictions.at(0);
  check(ban.key == "motor_vehicle" && ban.value == "no" && ban.hours == "Su,PH 09:00-12:00" && ban.way == 108);
  check(town.info().timezone() == town.info().timezones.at(0) && town.info().holidays.size() == 1);
}

void use_cost_oracle(const Router& town) {
  const CostOracle oracle = town.cost_oracle({.points = {kWest, kEast}, .snapping = Snapping::kStop});
  check(oracle.stops().size() == 2 && oracle.bytes() > 0 && is_near(oracle.cost(0, 1).duration_s, 57.6));
  const std::vector<std::size_t> from = {0};
  const std::vector<std::size_t> to = {1};
  check(is_near(oracle.costs(from, to).at(0).distance_m, 606.8));
  const Neighbour neighbour = oracle.nearest(1).at(0).at(0);
  check(neighbour.stop == 1 && is_near(neighbour.duration_s, 57.6) && is_near(neighbour.distance_m, 606.8));
  check(town.compare({.queries = 5, .labels = true}).labels.value_or(LabelFigures{.mismatches = 1}).mismatches == 0);
}

void use_events(const Router& town) {
  const Event works = {.id = "works",
                       .note = "Water main",
                       .ways = {101},
                       .both_directions = true,
                       .limits = {.height_m = 1.5},
                       .profiles = {"car"}};
  const EventStatus status = town.update_events({.events = {works}, .remove_others = true}).events.at(0);
  check(status.state == EventState::kActive && to_string(status.state) == "active" && status.misfit.empty());
  check(!status.roads.empty() && drive(town, {}).distance_m > 700 && town.event("works").has_value());
  check(parse_events(to_geojson(town.events()), "Europe/Zurich").at(0).note == works.note);
  check(town.update_events({.remove = {"works"}}).removed == 1 && town.live_speeds("car").empty());
}

void use_logs(const Router& town, const Path& release, const Path& scratch) {
  const LogOptions input = {.logs = {release / "files/log.csv"}, .profile = "car", .accuracy_m = 10};
  const LogReport logs = match_logs(town, input, [](const LoggedTrip& trip) {
    check(trip.vehicle == "van 7" && trip.matched_fixes == trip.fixes && std::abs(trip.distance_m - 607) < 5);
    check(trip.lines.size() == 1 && trip.stands.empty() && trip.contradictions.empty() && trip.start != trip.end);
  });
  check(logs.fixes == 9 && logs.matched_trips == 1 && logs.skipped.empty());
  const LearnReport learned =
      learn_speeds(town, input, {.output = scratch / "speeds.csv", .save_totals = scratch / "totals"});
  check(learned.trips == 1 && learned.seen_share > 0 && learned.error.trips == 0 && !learned.warnings.empty());

  build({.inputs = {scratch / "town.osm"},
         .output = scratch / "patched",
         .country = "CH",
         .timezone = "Europe/Zurich",
         .holidays = scratch / "holidays.txt",
         .speeds = scratch / "speeds.csv",
         .patches = {release / "files/patch.toml"}});
  check(drive(Router(scratch / "patched"), {.vehicle = {.height_m = 3.5}}).distance_m != drive(town, {}).distance_m);
}

void use_everything(const Path& release, const Path& scratch) {
  std::filesystem::remove_all(scratch);
  std::filesystem::copy(release / "../../formats/2", scratch, std::filesystem::copy_options::recursive);
  const Router town(
      scratch / "town.waymark",
      {.presets = {{.name = "van", .snapping = Snapping::kStop, .continue_straight = false, .radius_m = 300}},
       .traffic_store = scratch / "none",
       .mmap = true,
       .zones = {{.name = "centre",
                  .area = centre(),
                  .rule = ZoneRule::kDestinationOnly,
                  .factor = 1.5,
                  .hours = "Mo-Fr 07:00-19:00",
                  .profiles = {"van"}}}});
  for (const auto use : {use_preferences, use_clock, use_cost_oracle, use_events}) use(town);
  use_logs(town, release, scratch);
}

}  // namespace

int main(int argc, char** argv) {
  if (argc != 3) return 2;
  try {
    use_everything(argv[1], argv[2]);
  } catch (const std::exception& error) {
    std::fprintf(stderr, "stopped by: %s\n", error.what());
    return 1;
  }
  return failures == 0 ? 0 : 1;
}
