#include "http/protocol/shared_options.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "engine/base/request_limits.h"
#include "engine/weighting/measures.h"

namespace waymark::http {
namespace types {
namespace {

Choice<Exclude> road_kinds() {
  return {{"toll", Exclude::kToll},
          {"motorway", Exclude::kMotorway},
          {"ferry", Exclude::kFerry},
          {"tunnel", Exclude::kTunnel},
          {"unpaved", Exclude::kUnpaved}};
}

Choice<Approach> sides() {
  return {{"unrestricted", Approach::kUnrestricted}, {"curb", Approach::kCurb}, {"opposite", Approach::kOpposite}};
}

}  // namespace

void add_vehicle_options(Options& options) {
  for (const Measure& measure : kMeasures) {
    options.push_back(option<kWithVehicle>(
        {.name = measure.name, .help = "Of the vehicle, in place of the profile's.", .example = "2.5"},
        Number{measure.unit, {.above = 0, .most = measure.largest}},
        [field = measure.field](auto& call, double size) { call.request.vehicle.*field = size; }));
  }
  options.push_back(option<kWithVehicle>({.name = "hazmat", .help = "Keeps off roads with any ban on hazardous goods."},
                                         Flag(),
                                         [](auto& call, bool hazmat) { call.request.vehicle.hazmat = hazmat; }));
  options.push_back(option<kWithVehicle>(
      {.name = "tunnel_code",
       .help = "The load's ADR code. Like hazmat, but opens tunnels of the categories before it."},
      Choice<TunnelCode>{{"B", TunnelCode::kB}, {"C", TunnelCode::kC}, {"D", TunnelCode::kD}, {"E", TunnelCode::kE}},
      [](auto& call, TunnelCode code) { call.request.vehicle.tunnel_code = code; }));
  options.push_back(option<kWithVehicle>({.name = "exclude", .help = "Kinds of road to keep off.", .adds_up = true},
                                         List{road_kinds(), Separator::kLooseComma}, [](auto& call, const auto& kinds) {
                                           call.request.vehicle.exclude.insert(kinds.begin(), kinds.end());
                                         }));
  options.push_back(option<kWithVehicle>(
      {.name = "avoid",
       .help = fmt::format("Areas to keep out of: at most {}, with {} corners in all.", kMostPolygons, kMostCorners),
       .example = "0,0;1,0;1,1",
       .adds_up = true},
      Areas(),
      [](auto& call, const auto& areas) { std::ranges::copy(areas, std::back_inserter(call.request.vehicle.avoid)); }));
  options.push_back(
      option<kWithVehicle>({.name = "speeds",
                            .help = "For a request without a time. With weekday, the dataset's typical "
                                    "speeds, averaged from Monday to Friday between 07:00 and 19:00.",
                            .usual = "free"},
                           Choice<SpeedBasis>{{"free", SpeedBasis::kFree}, {"weekday", SpeedBasis::kWeekday}},
                           [](auto& call, SpeedBasis speeds) { call.request.vehicle.speeds = speeds; }));
  options.push_back(
      option<kWithVehicle>({.name = "top_speed",
                            .help = "The vehicle drives no faster, whatever the road and the traffic allow.",
                            .example = "80"},
                           Number{"km/h", {.least = kLeastTopSpeedKmh, .most = kLargestTopSpeedKmh}},
                           [](auto& call, double speed) { call.request.vehicle.top_speed_kmh = speed; }));
  options.push_back(
      option<kWithVehicle>({.name = "duration_factor",
                            .help = "Multiplies the time on every road and turn, but not on ferries.",
                            .usual = "1",
                            .example = "1.2"},
                           Number{.range = {.least = kLeastDurationFactor, .most = kLargestDurationFactor}},
                           [](auto& call, double factor) { call.request.vehicle.duration_factor = factor; }));
}

void add_preference_options(Options& options) {
  options.push_back(
      option<kWithVehicle>({.name = "factors",
                            .help = fmt::format("Multiplies the weight, never the duration, of road classes and of "
                                                "toll, tunnel, unpaved and truck_route, each by {} to {}.",
                                                kLeastFactor, kLargestFactor),
                            .example = "residential:3,toll:1.5",
                            .adds_up = true},
                           Factors(), [](auto& call, const auto& factors) {
                             for (const auto& [road, factor] : factors) call.request.vehicle.factors[road] = factor;
                           }));
  options.push_back(option<kWithVehicle>(
      {.name = "area_factors", .help = "The same for the roads in areas.", .example = "0,0;1,0;1,1:2", .adds_up = true},
      AreaFactors(), [](auto& call, const auto& areas) {
        std::ranges::copy(areas, std::back_inserter(call.request.vehicle.area_factors));
      }));
  options.push_back(option<kWithVehicle>({.name = "destination_only",
                                          .help = "Areas that only legs which start or end inside may enter.",
                                          .example = "0,0;1,0;1,1",
                                          .adds_up = true},
                                         Areas(), [](auto& call, const auto& areas) {
                                           std::ranges::copy(areas,
                                                             std::back_inserter(call.request.vehicle.destination_only));
                                         }));
}

void add_time_options(Options& options) {
  constexpr Services kWithTime = kRoute | kTable | kTrip | kIsochrone | kNearest | kCompare | kPreset;
  options.push_back(option<kWithTime>(
      {.name = "depart_at",
       .help =
           "Obeys timed rules, events and typical speeds from then on. Without an offset, it is the map's local time.",
       .example = "2030-05-07T08:00Z"},
      Moment(), [](auto& call, Time time) { call.request.timing.depart_at = time; }));
  options.push_back(option<kRoute | kIsochrone>({.name = "arrive_by",
                                                 .help = "In place of depart_at. An isochrone needs reverse for it.",
                                                 .example = "2030-05-07T08:00Z"},
                                                Moment(),
                                                [](auto& call, Time time) { call.request.timing.arrive_by = time; }));
  options.push_back(option<kWithTime & ~kNearest>(
      {.name = "clock",
       .help = "Takes each road as it is when the vehicle gets there, or all as they are at the time given. By default "
               "a table's is frozen, and the others' run."},
      Choice<Clock>{{"running", Clock::kRunning}, {"frozen", Clock::kFrozen}},
      [](auto& call, Clock clock) { call.request.timing.clock = clock; }));
  options.push_back(point_option<kRoute | kTrip>(
      {.name = "service_times",
       .help = "How long the vehicle stays at each stop on its way. No duration includes it.",
       .example = "300"},
      Number{"seconds", {.least = 0, .most = kLongestServiceS}},
      [](Point& point, double seconds) { point.service_s = seconds; }));
}

void add_snapping_options(Options& options) {
  options.push_back(point_option<kWithPoints & ~kMatch>(
      {.name = "radiuses", .help = "How far a point may move to a road.", .example = "50", .without_flag = kTable},
      NoneOr{"unlimited", Number{"metres", {.least = 0}}},
      [](Point& point, std::optional<double> radius) { point.radius_m = radius.value_or(INFINITY); }));
  options.push_back(
      point_option<kWithPoints>({.name = "bearings",
                                 .help = "The vehicle's heading: 0 to 360 from north, give or take 0 to 180.",
                                 .example = "0,180",
                                 .without_flag = kTable},
                                Heading(), [](Point& point, Bearing bearing) { point.bearing = bearing; }));
  options.push_back(point_option<kWithPoints>(
      {.name = "approaches",
       .help = "The side of a two-way road that a point must be on. The curb is the side that traffic keeps to.",
       .example = "unrestricted",
       .without_flag = kTable},
      sides(), [](Point& point, Approach side) { point.approach = side; }));
  options.push_back(point_option<kWithPoints>(
      {.name = "streets",
       .help = "The name or number of a point's street, which is preferred to nearer roads if it is close by.",
       .example = "Unioninkatu",
       .without_flag = kTable},
      Text(), [](Point& point, std::string street) { point.street = std::move(street); }));
  options.push_back(option<kWithPoints | kPreset>(
      {.name = "snapping",
       .help = "With any, a point takes the nearest road, even a ferry or a small component; match always does. With "
               "stop, it never takes a motorway, a slip road or a tunnel. With default, a preset's choice holds.",
       .usual = "default"},
      Choice<Snapping>{{"default", Snapping::kDefault}, {"any", Snapping::kAny}, {"stop", Snapping::kStop}},
      [](auto& call, [[maybe_unused]] Snapping snapping) {
        if constexpr (requires { call.request.snapping; }) call.request.snapping = snapping;
      }));
}

void add_preset_options(Options& options) {
  options.push_back(option<kPreset>(
      {.name = "approaches", .help = "The side for the points that give none.", .usual = "unrestricted"}, sides(),
      [](auto& call, Approach side) { call.request.vehicle.approach = side; }));
  options.push_back(option<kPreset>(
      {.name = "radiuses",
       .help = "The radius of the points that give none. A config file may call it radius.",
       .example = "500"},
      NoneOr{"unlimited", Number{"metres", {.least = 0}}},
      [](auto& call, std::optional<double> radius) { call.request.radius_m = radius.value_or(INFINITY); }));
  options.push_back(
      option<kPreset>({.name = "continue_straight", .help = "For the routes, tables and trips that do not say."},
                      NoneOr{"default", Flag()},
                      [](auto& call, std::optional<bool> forbids) { call.request.continue_straight = forbids; }));
}

void add_zone_options(Options& options) {
  options.push_back(option<kZone>(
      {.name = "area",
       .help = "Several polygons count as one area. In a config file, it may also be the path of a GeoJSON file."},
      Areas(), [](auto& call, const auto& areas) { call.request.area = areas; }));
  options.push_back(option<kZone>(
      {.name = "rule", .help = "With none and no factor, the zone is only reported in breakdowns."},
      Choice<ZoneRule>{
          {"avoid", ZoneRule::kAvoid}, {"destination_only", ZoneRule::kDestinationOnly}, {"none", ZoneRule::kNone}},
      [](auto& call, ZoneRule rule) { call.request.rule = rule; }));
  options.push_back(option<kZone>({.name = "factor", .help = "Multiplies the weight of its roads.", .usual = "1"},
                                  Number{.range = {.least = kLeastFactor, .most = kLargestFactor}},
                                  [](auto& call, double factor) { call.request.factor = factor; }));
  options.push_back(
      option<kZone>({.name = "hours", .help = "When the rule and the factor hold, in OSM's opening-hours syntax."},
                    Text(), [](auto& call, const std::string& hours) { call.request.hours = hours; }));
  options.push_back(option<kZone>(
      {.name = "profiles", .help = "The profiles and presets that it binds. By default, all."},
      List{Text(), Separator::kLooseComma}, [](auto& call, const auto& names) { call.request.profiles = names; }));
}

}  // namespace types

std::string_view name_of(Exclude kind) {
  static const Form kForm = types::road_kinds().form();  // In the enum's order.
  return kForm.words.at(static_cast<std::size_t>(kind));
}

}  // namespace waymark::http
