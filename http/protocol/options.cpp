#include "http/protocol/options.h"

#include <fmt/format.h>

#include <algorithm>

#include "engine/base/request_limits.h"
#include "engine/services/table_measures.h"
#include "http/protocol/shared_options.h"

namespace waymark::http {
namespace types {
namespace {

using Indices = std::optional<std::vector<std::size_t>>;

constexpr Services kWithRoutes = kRoute | kMatch | kTrip | kDestination;
constexpr const char* kTimeTopic = "The time";

constexpr Range kPositive = {.above = 0};

auto indices() { return NoneOr{"all", List{WholeNumber(), Separator::kSemicolon}}; }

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
      {.name = "breakdown",
       .help = "Reports the distance with a toll, by road class and by zone, for the route and each leg.",
       .usual = "false"},
      Flag(), [](auto& call, bool breakdown) { call.request.breakdown = breakdown; }));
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

Measures measures_for(const std::set<Annotation>& annotations) {
  std::optional<Measures> measures;
  for (const auto& [annotation, one] : {std::pair{Annotation::kDuration, Measures::kDurations},
                                        {Annotation::kDistance, Measures::kDistances},
                                        {Annotation::kTollDistance, Measures::kTollDistances}}) {
    if (annotations.contains(annotation)) measures = measures.value_or(one) | one;
  }
  return measures.value_or(Measures::kDurations);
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
  options.push_back(option<kTable>(
      {.name = "annotations",
       .help = "The matrices to compute. With true, the first two.",
       .usual = "duration",
       .adds_up = true},
      FlagOrSome<Annotation>{{{"duration", kDuration}, {"distance", kDistance}, {"toll_distance", kTollDistance}},
                             {kDuration, kDistance}},
      [](auto& call, const auto& some) {
        call.reply.annotations.insert(some.begin(), some.end());
        call.request.measures = measures_for(call.reply.annotations);
      }));
  options.push_back(option<kTable>(
      {.name = "continue_straight",
       .help =
           "Allows for a vehicle that cannot turn round at stops, so that a tour's cells add up to about its route.",
       .usual = "false"},
      NoneOr{"default", Flag()},
      [](auto& call, std::optional<bool> forbids) { call.request.continue_straight = forbids; }));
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
  options.push_back(point_option<kMatch>({.name = "radiuses",
                                          .help = "The standard deviation of a point: 5 by default, and at most 100.",
                                          .example = "10"},
                                         NoneOr{"unlimited", Number{"metres", {.least = 0}}},
                                         [](Point& point, std::optional<double> radius) { point.radius_m = radius; }));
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
                                    call.request.continue_straight = forbids;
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
                                   {"Preferences", add_preference_options},
                                   {kTimeTopic, add_time_options},
                                   {"Snapping", add_snapping_options},
                                   {"Replies", add_reply_options},
                                   {"What a route holds", add_detail_options},
                                   {"Routes", add_route_options},
                                   {"Tables", add_table_options},
                                   {"Matching", add_match_options},
                                   {"Trips", add_trip_options},
                                   {"Isochrones", add_isochrone_options},
                                   {"Other services", add_other_options},
                                   {"Presets", add_preset_options},
                                   {"Zones", add_zone_options}}) {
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

}  // namespace waymark::http
