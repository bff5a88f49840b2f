#include "http/protocol/options.h"

#include <fmt/format.h>

#include <algorithm>

#include "engine/base/request_limits.h"
#include "engine/weighting/measures.h"
#include "http/protocol/option_types.h"

namespace waymark::http {
namespace types {
namespace {

using Options = std::vector<Option>;
using Indices = std::optional<std::vector<std::size_t>>;

constexpr Services kReplying = kRoute | kTable | kNearest | kMatch | kTrip | kIsochrone | kExplore;
constexpr Services kWithPoints = kReplying | kDestination;
constexpr Services kWithVehicle = kWithPoints | kTile | kCompare | kPreset;
constexpr Services kWithRoutes = kRoute | kMatch | kTrip | kDestination;
constexpr const char* kTimeTopic = "The time";

constexpr Range kPositive = {.above = 0};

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

auto indices() { return NoneOr{"all", List{WholeNumber(), Separator::kSemicolon}}; }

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
  options.push_back(option<kWithVehicle>({.name = "speeds",
                                          .help = "For a request without a time. With weekday, the dataset's typical "
                                                  "speeds, averaged from Monday to Friday between 07:00 and 19:00.",
                                          .usual = "free"},
                                         Choice<Speeds>{{"free", Speeds::kFree}, {"weekday", Speeds::kWeekday}},
                                         [](auto& call, Speeds speeds) { call.request.vehicle.speeds = speeds; }));
  options.push_back(option<kPreset>(
      {.name = "approaches", .help = "Serves the points that have none of their own.", .usual = "unrestricted"},
      sides(), [](auto& call, Approach side) { call.request.vehicle.approach = side; }));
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
  options.push_back(point_option<kWithPoints>(
      {.name = "radiuses",
       .help = "How far a point may move to a road. For match, its standard deviation: 5 by default, and at most 100.",
       .example = "50",
       .without_flag = kTable},
      NoneOr{"unlimited", Number{"metres", {.least = 0}}},
      [](Point& point, std::optional<double> radius) { point.radius_m = radius; }));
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
  options.push_back(option<kWithPoints>(
      {.name = "snapping",
       .help = "With any, a point takes the nearest road, even a ferry or a small component; match always does. With "
               "stop, it never takes a motorway, a slip road or a tunnel.",
       .usual = "default"},
      Choice<Snapping>{{"default", Snapping::kDefault}, {"any", Snapping::kAny}, {"stop", Snapping::kStop}},
      [](auto& call, [[maybe_unused]] Snapping snapping) {
        if constexpr (requires { call.request.snapping; }) call.request.snapping = snapping;
      }));
}

void add_reply_options(Options& options) {
  options.push_back(option<kReplying>({.name = "skip_waypoints",
                                       .help = "Leaves out the snapped points.",
                                       .usual = "false",
                                       .is_in_python = false,
                                       .without_flag = kReplying},
                                      Flag(), [](auto& call, bool skips) { call.reply.waypoints = !skips; }));
  options.push_back(
      option<kReplying>({.name = "stats",
                         .help = "Reports the search's effort, and the versions of the dataset and the traffic.",
                         .usual = "false",
                         .is_in_python = false,
                         .without_flag = kTable | kNearest},
                        Flag(), [](auto& call, bool stats) { call.reply.stats = stats; }));
  options.push_back(option<kReplying>(
      {.name = "hints", .help = "Ignored.", .example = "x", .is_in_python = false, .without_flag = kReplying},
      Ignored(), [](auto& /*call*/, std::monostate /*hints*/) {}));
  options.push_back(option<kReplying>({.name = "generate_hints",
                                       .help = "Whether waypoints have a hint, which is always empty.",
                                       .usual = "true",
                                       .is_in_python = false,
                                       .without_flag = kReplying},
                                      Flag(), [](auto& call, bool hints) { call.reply.hints = hints; }));
}

void add_detail_options(Options& options) {
  using enum Annotation;
  options.push_back(option<kWithRoutes>({.name = "overview",
                                         .help = "The route's geometry. With by_legs, each leg has its own in full.",
                                         .usual = "simplified"},
                                        Choice<Overview>{{"simplified", Overview::kSimplified},
                                                         {"full", Overview::kFull},
                                                         {"false", Overview::kNone},
                                                         {"by_legs", Overview::kByLegs}},
                                        [](auto& call, Overview overview) { call.request.overview = overview; }));
  options.push_back(option<kWithRoutes>(
      {.name = "geometries", .help = "How JSON writes a geometry.", .usual = "polyline", .is_in_python = false},
      Choice<GeometryFormat>{{"polyline", GeometryFormat::kPolyline},
                             {"polyline6", GeometryFormat::kPolyline6},
                             {"geojson", GeometryFormat::kGeoJson}},
      [](auto& call, GeometryFormat format) { call.reply.geometries = format; }));
  options.push_back(option<kWithRoutes>(
      {.name = "annotations",
       .help = "Values for each line of a leg's full geometry, without its turns. With true, all but ways.",
       .usual = "false",
       .adds_up = true},
      FlagOrSome<Annotation>{{{"duration", kDuration},
                              {"distance", kDistance},
                              {"weight", kWeight},
                              {"speed", kSpeed},
                              {"nodes", kNodes},
                              {"datasources", kDatasources},
                              {"ways", kWays}},
                             {kDuration, kDistance, kWeight, kSpeed, kNodes, kDatasources}},
      [](auto& call, const auto& some) {
        call.reply.annotations.insert(some.begin(), some.end());
        call.request.annotations = !call.reply.annotations.empty();
      }));
  options.push_back(option<kWithRoutes>(
      {.name = "steps", .help = "Gives turn-by-turn instructions, and a summary of each leg.", .usual = "false"},
      Flag(), [](auto& call, bool steps) { call.request.steps = steps; }));
  options.push_back(option<kWithRoutes>(
      {.name = "breakdown", .help = "Reports the distance with a toll, and by road class.", .usual = "false"}, Flag(),
      [](auto& call, bool breakdown) { call.request.breakdown = breakdown; }));
  options.push_back(option<kRoute | kMatch>({.name = "waypoints",
                                             .help = "The indices of the points that end legs, from the first to the "
                                                     "last. The vehicle drives on through the others.",
                                             .usual = "all",
                                             .example = "0;1"},
                                            indices(), [](auto& call, const Indices& some) {
                                              call.request.waypoints = some.value_or(Indices::value_type());
                                            }));
}

void add_route_options(Options& options) {
  options.push_back(option<kRoute>({.name = "alternatives",
                                    .help = "Looks for so many more routes between two points. True is 1.",
                                    .usual = "false",
                                    .example = "2"},
                                   FlagOrCount{{.least = 0, .most = kMostAlternatives}},
                                   [](auto& call, std::size_t count) { call.request.alternatives = count; }));
  options.push_back(option<kRoute>(
      {.name = "continue_straight",
       .help = "Forbids turning round at a stop, unless there is no other way on. By default, the profile decides.",
       .usual = "default"},
      NoneOr{"default", Flag()},
      [](auto& call, std::optional<bool> forbids) { call.request.continue_straight = forbids; }));
  options.push_back(
      option<kRoute>({.name = "algorithm",
                      .help = "All give the same weight. Where routes tie, only ch is sure to pick the table's.",
                      .usual = "ch"},
                     AlgorithmName(), [](auto& call, Algorithm algorithm) { call.request.algorithm = algorithm; }));
  options.push_back(option<kRoute | kCompare>(
      {.name = "epsilon",
       .help = "Lets astar and alt hurry, and accepts up to this many times the least weight.",
       .usual = "1",
       .example = "1"},
      Number{.range = {.least = 1, .most = kLargestEpsilon}},
      [](auto& call, double epsilon) { call.request.epsilon = epsilon; }));
}

void add_table_options(Options& options) {
  using enum Annotation;
  options.push_back(option<kTable>(
      {.name = "sources",
       .help = "The indices of the points that are the rows.",
       .usual = "all",
       .example = "0",
       .without_flag = kTable},
      indices(), [](auto& call, const Indices& some) { call.request.sources = some.value_or(Indices::value_type()); }));
  options.push_back(option<kTable>({.name = "destinations",
                                    .help = "The indices of the points that are the columns.",
                                    .usual = "all",
                                    .example = "0",
                                    .without_flag = kTable},
                                   indices(), [](auto& call, const Indices& some) {
                                     call.request.destinations = some.value_or(Indices::value_type());
                                   }));
  options.push_back(
      option<kTable>({.name = "annotations",
                      .help = "The matrices to compute. With true, both, as the command does unless its table is wide.",
                      .usual = "duration",
                      .adds_up = true},
                     FlagOrSome<Annotation>{{{"duration", kDuration}, {"distance", kDistance}}, {kDuration, kDistance}},
                     [](auto& call, const auto& some) {
                       std::set<Annotation>& all = call.reply.annotations;
                       all.insert(some.begin(), some.end());
                       call.request.measures = Measures::kDurations;
                       if (all.contains(kDistance))
                         call.request.measures = all.contains(kDuration) ? Measures::kBoth : Measures::kDistances;
                     }));
  options.push_back(option<kTable>(
      {.name = "continue_straight",
       .help =
           "Allows for a vehicle that cannot turn round at stops, so that a tour's cells add up to about its route.",
       .usual = "false"},
      NoneOr{"default", Flag()},
      [](auto& call, std::optional<bool> forbids) { call.request.continue_straight = forbids.value_or(false); }));
  options.push_back(option<kTable>({.name = "fallback_speed",
                                    .help = "Estimates the cells that have no route, along the great circle.",
                                    .example = "10"},
                                   Number{"metres a second", kPositive},
                                   [](auto& call, double speed) { call.request.fallback_speed_mps = speed; }));
  options.push_back(option<kTable>(
      {.name = "fallback_coordinate", .help = "The places that such an estimate joins.", .usual = "input"},
      Choice<FallbackCoordinate>{{"input", FallbackCoordinate::kInput}, {"snapped", FallbackCoordinate::kSnapped}},
      [](auto& call, FallbackCoordinate places) { call.request.fallback_coordinate = places; }));
  options.push_back(option<kTable>(
      {.name = "scale_factor", .help = "Multiplies every duration.", .usual = "1", .example = "1.5"},
      Number{.range = kPositive}, [](auto& call, double factor) { call.request.scale_factor = factor; }));
}

void add_match_options(Options& options) {
  options.push_back(option<kMatch>({.name = "timestamps",
                                    .help = "One for each point, never falling. They bound the drive. As Unix seconds, "
                                            "they also pick the rules of their time.",
                                    .example = "0;60"},
                                   List{Number{"seconds"}, Separator::kSemicolon},
                                   [](auto& call, const auto& times) { call.request.timestamps_s = times; }));
  options.push_back(
      option<kMatch>({.name = "gaps",
                      .help = "Whether a long pause splits the trace, unless the vehicle waited or drove on.",
                      .usual = "split"},
                     Choice<bool>{{"split", true}, {"ignore", false}},
                     [](auto& call, bool splits) { call.request.split_at_gaps = splits; }));
  options.push_back(
      option<kMatch>({.name = "tidy", .help = "Of points that lie together, keeps only one.", .usual = "false"}, Flag(),
                     [](auto& call, bool tidy) { call.request.tidy = tidy; }));
}

void add_trip_options(Options& options) {
  options.push_back(option<kTrip>({.name = "roundtrip", .help = "Returns to the start.", .usual = "true"}, Flag(),
                                  [](auto& call, bool returns) { call.request.roundtrip = returns; }));
  options.push_back(
      option<kTrip>({.name = "source", .help = "Whether the first point must come first.", .usual = "any"},
                    Choice<bool>{{"any", false}, {"first", true}},
                    [](auto& call, bool is_fixed) { call.request.starts_at_first = is_fixed; }));
  options.push_back(
      option<kTrip>({.name = "destination", .help = "Whether the last point must come last.", .usual = "any"},
                    Choice<bool>{{"any", false}, {"last", true}},
                    [](auto& call, bool is_fixed) { call.request.ends_at_last = is_fixed; }));
  options.push_back(option<kTrip>({.name = "continue_straight",
                                   .help = "Forbids turning round at a stop, unless there is no other way on.",
                                   .usual = "false"},
                                  NoneOr{"default", Flag()}, [](auto& call, std::optional<bool> forbids) {
                                    call.request.continue_straight = forbids.value_or(false);
                                  }));
}

void add_isochrone_options(Options& options) {
  options.push_back(
      option<kIsochrone>({.name = "seconds",
                          .help = fmt::format("A contour for each, up to {}. Give these or meters.", kMostContours),
                          .example = "60,120"},
                         List{Number{"seconds", kPositive}, Separator::kComma},
                         [](auto& call, const auto& limits) { call.request.seconds = limits; }));
  options.push_back(option<kIsochrone>(
      {.name = "meters", .help = "The same by distance, along the lightest route.", .example = "500"},
      List{Number{"metres", kPositive}, Separator::kComma},
      [](auto& call, const auto& limits) { call.request.meters = limits; }));
  options.push_back(
      option<kIsochrone>({.name = "reverse", .help = "Measures trips to the point, and not from it.", .usual = "false"},
                         Flag(), [](auto& call, bool reverse) { call.request.reverse = reverse; }));
}

void add_other_options(Options& options) {
  options.push_back(
      option<kNearest>({.name = "number", .help = "How many roads to find.", .usual = "1", .example = "2"},
                       WholeNumber{{.least = 1}}, [](auto& call, std::size_t count) { call.request.count = count; }));
  options.push_back(option<kExplore | kCompare>(
      {.name = "algorithms", .help = "Those to run. By default, all that the dataset supports.", .adds_up = true},
      List{AlgorithmName(), Separator::kLooseComma}, [](auto& call, const auto& some) {
        for (const Algorithm algorithm : some) {
          if (service_of(&call) == kCompare || std::ranges::count(call.request.algorithms, algorithm) == 0)
            call.request.algorithms.push_back(algorithm);
        }
      }));
  options.push_back(
      option<kExplore>({.name = "limit",
                        .help = "The most visits to list for each algorithm. A larger search is thinned out evenly.",
                        .usual = "20000",
                        .example = "100"},
                       WholeNumber{{.least = 0, .most = kMostVisits}},
                       [](auto& call, std::size_t most) { call.request.most_visits = most; }));
  options.push_back(option<kTraffic>(
      {.name = "ttl", .help = "The time until the rows without an expiry of their own end.", .example = "600"},
      Number{"seconds", {.above = 0, .most = kLongestTtlS}},
      [](auto& call, double seconds) { call.request.ttl_s = seconds; }));
}

Options make_options() {
  Options options;
  for (const auto& [topic, add] : {std::pair("The vehicle", &add_vehicle_options),
                                   {kTimeTopic, add_time_options},
                                   {"Snapping", add_snapping_options},
                                   {"Replies", add_reply_options},
                                   {"What a route holds", add_detail_options},
                                   {"Routes", add_route_options},
                                   {"Tables", add_table_options},
                                   {"Matching", add_match_options},
                                   {"Trips", add_trip_options},
                                   {"Isochrones", add_isochrone_options},
                                   {"Other services", add_other_options}}) {
    const std::size_t first = options.size();
    add(options);
    for (Option& option : std::span(options).subspan(first)) option.topic = topic;
  }
  return options;
}

}  // namespace
}  // namespace types

std::span<const Option> all_options() {
  static const std::vector<Option> kOptions = types::make_options();
  return kOptions;
}

const Option* find_option(Service service, std::string_view name) {
  for (const Option& option : all_options()) {
    if (option.serves(service) && option.name == name) return &option;
  }
  return nullptr;
}

const Option* find_idle_key(Service service, std::string_view name) {
  const Option* const of_route =
      service == kMatch && find_option(kMatch, name) == nullptr ? find_option(kRoute, name) : nullptr;
  return of_route != nullptr && of_route->topic != types::kTimeTopic ? of_route : nullptr;
}

std::string_view name_of(Exclude kind) {
  static const Form kForm = types::road_kinds().form();  // In the enum's order.
  return kForm.words.at(static_cast<std::size_t>(kind));
}

}  // namespace waymark::http
