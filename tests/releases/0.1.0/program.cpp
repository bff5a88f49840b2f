// A user's program, written against release 0.1.0. It uses every public name, and initializes in the released order.
// Usage: program RELEASE_FOLDER SCRATCH_FOLDER

#include <waymark/algorithm.h>
#include <waymark/budget.h>
#include <waymark/build.h>
#include <waymark/compare.h>
#include <waymark/coordinate.h>
#include <waymark/dataset.h>
#include <waymark/destination.h>
#include <waymark/error.h>
#include <waymark/isochrone.h>
#include <waymark/match.h>
#include <waymark/point.h>
#include <waymark/route.h>
#include <waymark/route_search.h>
#include <waymark/router.h>
#include <waymark/step.h>
#include <waymark/table.h>
#include <waymark/tile.h>
#include <waymark/traffic.h>
#include <waymark/trip.h>
#include <waymark/vehicle.h>

#include <atomic>
#include <cmath>
#include <cstdio>
#include <source_location>

namespace {

using namespace waymark;  // NOLINT(google-build-using-namespace)
using Path = std::filesystem::path;
using Indices = std::vector<std::size_t>;

// Places in the frozen town.
constexpr Coordinate kMill = {.lon = 8.0005, .lat = 46.99905};
constexpr Coordinate kHighStreet = {8.007, 47.00005};
constexpr Coordinate kHarbour = {8.01, 46.99655};
constexpr Coordinate kTurnpike = {8.005, 46.99795};
constexpr std::int64_t kNodeA = 5'000'000'001;
constexpr std::int64_t kNodeB = 5'000'000'002;
constexpr std::int64_t kNodeF = 5'000'000'006;
constexpr std::int64_t kNodeG = 5'000'000'007;
constexpr std::string_view kTownVersion = "83b8cffaff431f74";

int failures = 0;

void check(bool holds, std::source_location where = std::source_location::current()) {
  if (holds) return;
  std::fprintf(stderr, "%s:%u: this no longer holds\n", where.file_name(), where.line());
  ++failures;
}

void check_near(double found, double expected, double tolerance = 0.1,
                std::source_location where = std::source_location::current()) {
  if (std::abs(found - expected) <= tolerance) return;
  std::fprintf(stderr, "%s:%u: found %g, not %g\n", where.file_name(), where.line(), found, expected);
  ++failures;
}

bool lies_at(Coordinate place, double lon, double lat) { return std::hypot(place.lon - lon, place.lat - lat) < 1e-6; }

std::optional<ErrorCode> code_of(const std::function<void()>& call) {
  try {
    call();
  } catch (const Error& error) {
    return error.code();
  }
  return std::nullopt;
}

// Parts the harbour from the rest of the town.
Vehicle without_harbour() { return {.avoid = {{.outline = {{8.0078, 46.9974}, {8.0082, 46.9974}, {8.008, 46.9977}}}}}; }

void use_names() {
  const std::map<std::string_view, Algorithm> algorithms = {{"dijkstra", Algorithm::kDijkstra},
                                                            {"bidijkstra", Algorithm::kBidijkstra},
                                                            {"astar", Algorithm::kAstar},
                                                            {"alt", Algorithm::kAlt},
                                                            {"parallel_alt", Algorithm::kParallelAlt},
                                                            {"hpa", Algorithm::kHpa},
                                                            {"ch", Algorithm::kCh}};
  for (const auto& [name, algorithm] : algorithms)
    check(to_string(algorithm) == name && parse_algorithm(name) == algorithm);

  const std::map<std::string_view, ManeuverType> types = {{"depart", ManeuverType::kDepart},
                                                          {"arrive", ManeuverType::kArrive},
                                                          {"turn", ManeuverType::kTurn},
                                                          {"continue", ManeuverType::kContinue},
                                                          {"new name", ManeuverType::kNewName},
                                                          {"fork", ManeuverType::kFork},
                                                          {"merge", ManeuverType::kMerge},
                                                          {"on ramp", ManeuverType::kOnRamp},
                                                          {"off ramp", ManeuverType::kOffRamp},
                                                          {"end of road", ManeuverType::kEndOfRoad},
                                                          {"roundabout", ManeuverType::kRoundabout},
                                                          {"exit roundabout", ManeuverType::kExitRoundabout},
                                                          {"rotary", ManeuverType::kRotary},
                                                          {"exit rotary", ManeuverType::kExitRotary},
                                                          {"notification", ManeuverType::kNotification}};
  for (const auto& [name, type] : types) check(to_string(type) == name);

  const std::map<std::string_view, Modifier> modifiers = {
      {"uturn", Modifier::kUturn},       {"sharp right", Modifier::kSharpRight},
      {"right", Modifier::kRight},       {"slight right", Modifier::kSlightRight},
      {"straight", Modifier::kStraight}, {"slight left", Modifier::kSlightLeft},
      {"left", Modifier::kLeft},         {"sharp left", Modifier::kSharpLeft}};
  for (const auto& [name, modifier] : modifiers) check(to_string(modifier) == name);
  check(version().find('.') != std::string_view::npos);
}

// The defaults that no result below depends on.
void use_defaults() {
  check(Point().location == Coordinate() && Point(8, 47).location != Coordinate());
  check(Bearing().degrees == 0 && Bearing().range == 180);
  check(Budget().max_settled == UINT64_MAX && Budget().max_segments == UINT64_MAX && !Budget().checkpoint);
  check(RouterOptions().threads == 0 && RouterOptions().vehicle_cache_mb == 1024);
  check(BuildOptions().landmarks == 16 && BuildOptions().threads == 0);
  check(CompareRequest().queries == 1000 && CompareRequest().seed == 1 && CompareRequest().rank_sources == 0);
  check(MatchRequest().split_at_gaps && !MatchRequest().tidy && MatchRequest().overview == Overview::kFull);
  check(TripRequest().overview == Overview::kFull && DestinationRequest().overview == Overview::kFull);
  check(TableRequest().fallback_coordinate == FallbackCoordinate::kInput);
}

void use_errors(const Router& town, const Path& scratch) {
  const Error own(ErrorCode::kIo, "mine");
  const std::runtime_error& base = own;
  check(own.code() == ErrorCode::kIo && own.points().empty() && std::string_view(base.what()) == "mine");
  check(Error(ErrorCode::kNoSegment, "mine", {2}).points() == Indices{2});

  check(code_of([&] { town.route({.points = {kMill}}); }) == ErrorCode::kInvalidOptions);
  check(code_of([&] { town.route({.profile = "tractor", .points = {kMill, kHarbour}}); }) == ErrorCode::kInvalidValue);
  check(code_of([] { parse_algorithm("guess"); }) == ErrorCode::kInvalidValue);
  check(code_of([&] { describe(scratch / "none"); }) == ErrorCode::kBadDataset);
  check(code_of([&] { build({.inputs = {scratch / "town.waymark/CURRENT"}, .output = scratch / "none"}); }) ==
        ErrorCode::kBadInput);

  Point strict = kHighStreet;
  strict.radius_m = 1;
  Indices without_road;
  try {
    town.route({.points = {kMill, strict}});
  } catch (const Error& error) {
    if (error.code() == ErrorCode::kNoSegment) without_road = error.points();
  }
  check(without_road == Indices{1});
}

void use_budgets(const Router& town) {
  const RouteRequest request = {.points = {kMill, kHarbour}, .algorithm = Algorithm::kDijkstra};
  check(code_of([&] { town.route(request, {.max_settled = 2}); }) == ErrorCode::kTooBig);
  check(code_of([&] { town.route(request, {.max_segments = 1}); }) == ErrorCode::kTooBig);

  const Budget cancelled = {
      .max_settled = 1000, .max_segments = 1000, .checkpoint = [] { throw Error(ErrorCode::kIo, "cancelled"); }};
  const std::vector<Point> points = {Point(8.0045, 47), Point(8.0075, 47)};
  check(code_of([&] { town.table({.points = points}, cancelled); }) == ErrorCode::kIo);
  check(code_of([&] { town.match({.points = points}, cancelled); }) == ErrorCode::kIo);
  check(code_of([&] { town.trip({.points = points}, cancelled); }) == ErrorCode::kIo);
  check(code_of([&] { town.isochrone({.point = kMill, .seconds = {600}}, {.max_settled = 2}); }) == ErrorCode::kTooBig);
  check(code_of([&] {
          town.table_rows({.points = points}, cancelled).compute(0, 2, Measures::kBoth, [](const TableRow&) {});
        }) == ErrorCode::kIo);
  check(code_of([&] { town.replanner({.destination = kHarbour}).route_from(kMill, {.max_settled = 2}); }) ==
        ErrorCode::kTooBig);
}

void use_description(const Router& town, const Path& dataset) {
  const DatasetInfo info = describe(dataset);
  check(info.format_version == 1 && info.version == kTownVersion && town.info().version == kTownVersion);
  check(info.built_at == "2026-12-25T14:34:56Z" && info.built_by == "waymark 0.1.0");
  const SourceInfo& source = info.sources.at(0);
  check(source.name == "town.osm" && source.timestamp == "2026-01-01T00:00:00Z" && source.bytes == 5143);
  const ProfileInfo& car = info.profiles.at(0);
  check(car.name == "car" && car.segments == 25 && car.vertices == 47 && car.edges == 90 && car.ch_edges == 164);
  check(car.landmark_count == 3 && car.restrictions == 1 && car.skipped_restrictions == 0);
  check(lies_at(car.example_trip[0], 8, 46.999) && lies_at(car.example_trip[1], 8.006, 47));
  for (const PartInfo& part : {car.graph, car.ch, car.cch, car.landmarks})
    check(part.build_seconds > 0 && part.bytes > 0);
  const Verification verification = verify(dataset);
  check(verification.bytes > 0 && verification.routes > 0);
}

void use_route(const Router& town) {
  const Route route = town.route({.points = {kMill, kHighStreet}}).value();
  check_near(route.duration_s, 68);
  check_near(route.distance_m, 680.1);
  check_near(route.weight, 68);
  check(route.geometry.size() == 7 && !route.breakdown && !route.weight_is_distance && route.epsilon == 1);
  check(route.alternatives.empty() && route.legs.at(0).steps.empty() && route.legs.at(0).pieces.empty());
  const Waypoint& start = route.waypoints.at(0);
  check(lies_at(start.location, 8.0005, 46.999) && start.name == "Mühlgasse");
  check_near(start.distance_m, 5.56);
  const SearchStats& stats = route.stats;
  check(stats.algorithm == Algorithm::kCh && stats.dataset_version == kTownVersion && stats.traffic_version == 0);
  check(town.route({.profile = "courier", .points = {kMill, kHighStreet}}).value().weight_is_distance);
  check(!town.route({.points = {kMill, kHarbour}, .vehicle = without_harbour()}));
}

void use_route_options(const Router& town) {
  const Route route = town.route({.profile = "car",
                                  .points = {kMill, Point(8.003, 46.999), Point(8.002, 46.9995)},
                                  .vehicle = {},
                                  .algorithm = Algorithm::kAstar,
                                  .snapping = Snapping::kDefault,
                                  .continue_straight = false,
                                  .overview = Overview::kNone,
                                  .steps = false,
                                  .annotations = false,
                                  .breakdown = false,
                                  .alternatives = 0,
                                  .waypoints = {0, 1, 2},
                                  .epsilon = 1.01})
                          .value();
  check_near(route.distance_m, 321.2);
  check(route.geometry.empty() && route.epsilon == 1.01 && route.legs.size() == 2);
  check(route.stats.algorithm == Algorithm::kAstar && route.stats.settled > 0 && route.stats.peak_queue > 0);
  check(town.route({.points = {kMill, kHarbour, kTurnpike}, .waypoints = {0, 2}}).value().legs.size() == 1);

  const Route best =
      town.route({.points = {kMill, kHighStreet}, .overview = Overview::kSimplified, .alternatives = 1}).value();
  check(best.geometry.size() == 4);
  check_near(best.alternatives.at(0).duration_s, 79.5);

  const auto distance_from = [&](const Point& start) {
    return town.route({.points = {start, kHighStreet}}).value().distance_m;
  };
  Point start(kMill);
  for (const auto& [approach, distance_m] :
       {std::pair(Approach::kUnrestricted, 680.1), {Approach::kCurb, 680.1}, {Approach::kOpposite, 604.3}}) {
    start.approach = approach;
    check_near(distance_from(start), distance_m);
  }
  start.approach.reset();
  start.bearing = Bearing{.degrees = 90, .range = 20};
  check_near(distance_from(start), 604.3);
}

void use_route_details(const Router& town) {
  const Route route = town.route({.points = {kTurnpike, kHarbour},
                                  .overview = Overview::kByLegs,
                                  .steps = true,
                                  .annotations = true,
                                  .breakdown = true})
                          .value();
  const Breakdown& breakdown = route.breakdown.value();
  check_near(breakdown.toll_m, 227.4);
  check_near(breakdown.by_road_class_m.at("trunk"), 227.4);

  const Leg& leg = route.legs.at(0);
  check(leg.duration_s == route.duration_s && leg.distance_m == route.distance_m && leg.weight == route.weight);
  check(leg.summary.starts_with("Turnpike") && leg.geometry.size() == leg.pieces.size() + 1);
  const Piece& piece = leg.pieces.at(0);
  check(piece.from_node == 5'000'000'013 && piece.to_node == 5'000'000'014 && piece.way == 105 && !piece.is_live);
  check_near(piece.distance_m, 75.8);
  check_near(piece.duration_s, 3.41);
  check_near(piece.weight, 3.41);

  const Step& step = leg.steps.at(0);
  check(step.name == "Turnpike" && step.destinations == "Seaside" && step.mode == "driving" && !step.drives_on_left);
  check(step.ref.empty() && step.exits.empty() && step.rotary_name.empty() && step.geometry.size() == 3);
  check_near(step.distance_m, 227.4);
  check(step.duration_s > 10 && step.weight == step.duration_s);
  check(step.intersections.at(0).kinds == std::set{Exclude::kToll});

  const Maneuver& turn = leg.steps.at(1).maneuver;
  check(turn.modifier == Modifier::kRight && turn.bearing_before == 90 && turn.bearing_after == 180 && !turn.exit);
  const Intersection& junction = leg.steps.at(1).intersections.at(0);
  check(lies_at(turn.location, 8.008, 46.998) && junction.location == turn.location);
  const Intersection::Road& onward = junction.roads.at(junction.out.value());
  check(onward.bearing == 180 && onward.may_enter && junction.roads.at(junction.in.value()).bearing == 270);
  check(leg.steps.at(2).maneuver.type == ManeuverType::kRoundabout && leg.steps.at(2).maneuver.exit == 2);
}

void use_route_search(const Router& town) {
  RouteSearch first = town.start_route({.points = {kMill, kHighStreet}, .algorithm = Algorithm::kDijkstra});
  check(!first.advance(1) && code_of([&] { first.route(); }) == ErrorCode::kInvalidOptions);
  RouteSearch second(std::move(first));
  first = std::move(second);
  check(first.advance(10'000) && first.stats().settled > 1);
  check_near(first.route().value().distance_m, 680.1);
}

void use_destinations(const Router& town) {
  const DestinationRequest request = {.profile = "car",
                                      .destination = kHighStreet,
                                      .vehicle = {.height_m = 2},
                                      .snapping = Snapping::kAny,
                                      .overview = Overview::kNone,
                                      .steps = true,
                                      .annotations = true,
                                      .breakdown = true};
  Replanner first = town.replanner(request);
  Replanner second(std::move(first));
  first = std::move(second);
  const Route route = first.route_from(kMill).value();
  check_near(route.duration_s, 68);
  check(route.geometry.empty() && route.breakdown && !route.legs.at(0).steps.empty() &&
        !route.legs.at(0).pieces.empty());
  first.forget_route();
  check_near(first.route_from(kHarbour).value().duration_s, 43.9);

  const std::vector<FlowField> copies(2, town.flow_field(request));
  const FlowField& field = copies.back();
  check(field.destination().name == "High Street" && field.stats().dataset_version == kTownVersion);
  check_near(field.route_from(kMill).value().duration_s, 68);
  const Flow flow = field.at(kMill).value();
  check(flow.waypoint.name == "Mühlgasse" && flow.bearing == 270);
  check_near(flow.duration_s, 68);
  check_near(flow.distance_m, 680.1);
  check_near(flow.weight, 68);
  const Flow::Turn& turn = flow.turn.value();
  check(lies_at(turn.location, 8, 46.999) && turn.bearing_before == 270 && turn.bearing_after == 0);
  check(turn.way == 106 && turn.name == "West Road");
  check_near(turn.distance_m, 37.9);
}

void use_tables(const Router& town) {
  const Table plain = town.table({.points = {kMill, kHighStreet}});
  check(plain.durations_s.size() == 4 && plain.distances_m.empty() && plain.stats.dataset_version == kTownVersion);
  check_near(plain.durations_s.at(2), 70.8);
  check(town.table({.points = {kMill, kHighStreet}, .measures = Measures::kDistances}).durations_s.empty());
  check(std::isinf(town.table({.points = {kMill, kHarbour}, .vehicle = without_harbour()}).durations_s.at(1)));

  const TableRequest request = {.profile = "car",
                                .points = {kMill, kHighStreet, kHarbour},
                                .vehicle = without_harbour(),
                                .sources = {0},
                                .destinations = {1, 2},
                                .measures = Measures::kBoth,
                                .snapping = Snapping::kAny,
                                .fallback_speed_mps = 2,
                                .fallback_coordinate = FallbackCoordinate::kSnapped,
                                .scale_factor = 2};
  const Table table = town.table(request);
  check(table.sources.at(0).name == "Mühlgasse" && table.destinations.at(1).name == "Harbour Road");
  check(table.fallback_cells == std::vector<std::pair<std::size_t, std::size_t>>{{0, 1}});
  check_near(table.durations_s.at(0), 136);
  check_near(table.distances_m.at(1), 772.2);

  const TableRows rows = town.table_rows(request);
  check(rows.sources().size() == 1 && rows.destinations().size() == 2);
  std::atomic<int> right_rows = 0;
  rows.compute(0, 1, Measures::kDurations, [&](const TableRow& row) {
    if (row.index == 0 && row.durations_s[0] == table.durations_s[0] && row.distances_m.empty() &&
        row.fallback_columns[0] == 1)
      ++right_rows;
  });
  check(right_rows == 1 && rows.stats().dataset_version == kTownVersion);
}

void use_nearest_and_tile(const Router& town) {
  check(town.nearest({.point = kMill}).size() == 1);
  const std::vector<NearestRoad> roads =
      town.nearest({.profile = "car", .point = kMill, .vehicle = {}, .count = 3, .snapping = Snapping::kAny});
  check(roads.size() == 3 && roads.at(0).waypoint.name == "Mühlgasse" &&
        roads.at(0).nodes == std::array{kNodeF, kNodeG});

  const TileRoad road = town.tile({.profile = "car", .x = 273'797, .y = 184'409, .zoom = 19, .vehicle = {}}).at(0);
  check(road.name == "Church Street" && road.road_class == "residential" && !road.is_two_way && !road.is_live);
  check(road.is_scrap && road.line.at(0)[0] == 3101 && road.line.at(1)[1] > TileRoad::kExtent);
  check_near(road.speed_kmh, 25);
  static_assert(TileRoad::kExtent == 4096);
}

void use_match(const Router& town) {
  const std::vector<Point> trace = {{8.0042, 47.00002}, {8.0055, 46.99998}, {8.0068, 47.00003}, {8.008, 46.9996}};
  const Match match = town.match({.profile = "car",
                                  .points = trace,
                                  .vehicle = {},
                                  .timestamps_s = {0, 10, 20, 35},
                                  .split_at_gaps = false,
                                  .tidy = true,
                                  .waypoints = {0, 2, 3},
                                  .overview = Overview::kNone,
                                  .steps = true,
                                  .annotations = true,
                                  .breakdown = true})
                          .value();
  const Matching& matching = match.matchings.at(0);
  check_near(matching.route.distance_m, 332.7);
  check(matching.confidence > 0.5 && matching.route.geometry.empty() && matching.route.breakdown);
  const Tracepoint& point = match.tracepoints.at(2).value();
  check(point.waypoint.name == "High Street" && point.matching == 0 && point.waypoint_index == 1);
  check(point.alternatives < trace.size() && !match.tracepoints.at(1).value().waypoint_index);
}

void use_trip(const Router& town) {
  const std::vector<Point> stops = {kHighStreet, kMill, kHarbour, kTurnpike};
  check(town.trip({.points = stops}).value().route.legs.size() == 4);
  const Trip trip = town.trip({.profile = "car",
                               .points = stops,
                               .vehicle = {},
                               .roundtrip = false,
                               .starts_at_first = true,
                               .ends_at_last = true,
                               .snapping = Snapping::kAny,
                               .overview = Overview::kNone,
                               .steps = true,
                               .annotations = true,
                               .breakdown = true})
                        .value();
  check(trip.order == Indices{0, 2, 1, 3} && trip.route.geometry.empty() && trip.route.breakdown);
  check_near(trip.route.duration_s, 175.7);
}

void use_isochrone(const Router& town) {
  const Isochrone isochrone = town.isochrone({.profile = "car",
                                              .point = kMill,
                                              .vehicle = {},
                                              .seconds = {},
                                              .meters = {30},
                                              .reverse = true,
                                              .snapping = Snapping::kAny});
  check(isochrone.waypoint.name == "Mühlgasse" && isochrone.stats.dataset_version == kTownVersion);
  const Contour& contour = isochrone.contours.at(0);
  const Polygon& polygon = contour.polygons.at(0);
  check(contour.limit == 30 && polygon.outline.front() == polygon.outline.back() && polygon.holes.empty());
  for (const Coordinate& corner : polygon.outline) check_near(corner.lon, kMill.lon, 0.001);
  check(town.isochrone({.point = kMill, .seconds = {60, 30}}).contours.at(1).limit == 30);
}

void use_compare(const Router& town) {
  const Comparison comparison = town.compare({.profile = "car",
                                              .vehicle = {},
                                              .algorithms = {Algorithm::kAlt},
                                              .queries = 20,
                                              .seed = 7,
                                              .rank_sources = 2,
                                              .epsilon = 2});
  check(comparison.profile == "car" && comparison.queries == 20);
  const AlgorithmFigures& alt = comparison.algorithms.at(0);
  check(alt.algorithm == Algorithm::kAlt && alt.mismatches == 0 && alt.index.bytes > 0 && alt.epsilon == 2);
  check(alt.mean_us > 0 && alt.p99_us > 0 && alt.mean_path_us > 0 && alt.mean_settled > 0);
  check(1 <= alt.mean_ratio && alt.mean_ratio <= alt.worst_ratio && alt.worst_ratio <= 2);
  const RankFigures& rank = alt.ranks.at(0);
  check(rank.rank == 16 && rank.median_us > 0 && rank.mean_settled > 0);
}

void use_traffic(const Path& dataset) {
  const Router town(dataset);
  const TrafficInfo stored = town.traffic();
  check(stored.profile == "car" && stored.speeds == 1 && stored.closures == 1 && stored.unmatched == 1 &&
        stored.updated);

  const std::chrono::system_clock::time_point expiry = std::chrono::sys_days(std::chrono::year(2150) / 1 / 1);
  const TrafficReport report = town.update_traffic(
      {.profiles = {"car"},
       .speeds = {{.road = NodePair{.from = kNodeA, .to = kNodeB}, .speed_kmh = 36, .expires = expiry, .line = 1},
                  {.road = Way{.id = 116, .direction = Way::Direction::kBoth}, .speed_kmh = 0},
                  {.road = Way{.id = 117, .direction = Way::Direction::kForward}, .speed_kmh = 10},
                  {.road = Way{.id = 999, .direction = Way::Direction::kBackward}, .speed_kmh = 10}},
       .mode = TrafficMode::kReplace});
  check(report.version > stored.version && report.applied == 3 && report.unmatched == Indices{3});
  check(town.traffic("car").closures == 2 && town.traffic("car").next_expiry == expiry);
  town.reload();
  const Route route = town.route({.points = {kMill, kHighStreet}, .annotations = true}).value();
  check(route.legs.at(0).pieces.at(2).is_live);
  check_near(route.legs.at(0).pieces.at(2).duration_s, 15.17);

  const std::vector<LiveSpeed> rows = parse_traffic_csv("way,speed\n116,clear\n");
  check(std::get<Way>(rows.at(0).road).id == 116 && !rows.at(0).speed_kmh && rows.at(0).line == 2);
  town.update_traffic({.speeds = rows, .mode = TrafficMode::kMerge});
  check(town.traffic().closures == 0 && town.traffic().speeds == 2);
  check(Router(dataset, {.save_traffic = false}).traffic().speeds == 2);
  town.update_traffic({});
  check(town.traffic("courier").speeds == 0);
}

void use_build(const Path& release, const Path& dataset) {
  check(builtin_profile("truck").find("\"truck\"") != std::string_view::npos);
  std::vector<double> fractions;
  const BuildReport report = build({.inputs = {release / "files/detours.osm", release / "files/extra.osm"},
                                    .output = dataset,
                                    .profiles = {(release / "profiles/car.toml").string(), "foot"},
                                    .landmarks = 2,
                                    .threads = 1,
                                    .on_progress = [&](const BuildProgress& progress) {
                                      if (!progress.stage.empty()) fractions.push_back(progress.fraction);
                                    }});
  check(fractions.at(0) == 0 && report.ways == 47 && report.nodes == 63 && report.warnings.empty());
  check(report.dataset.profiles.at(1).name == "foot" && report.dataset.profiles.at(0).landmark_count == 2);
  const StageTime& stage = report.stages.at(0);
  check(!stage.stage.empty() && stage.seconds > 0);
  const SkippedRestriction& skipped = report.skipped_restrictions.at(0);
  check(skipped.profile == "car" && skipped.relation_id == 7 && !skipped.reason.empty());
}

// On detours.osm, a route's distance tells which stretches it kept off.
void use_vehicles(const Path& dataset) {
  const Vehicle large = {.height_m = 3.5,
                         .width_m = 2.5,
                         .length_m = 12,
                         .weight_t = 10,
                         .axle_load_t = 2,
                         .hazmat = true,
                         .exclude = {},
                         .avoid = {},
                         .approach = Approach::kUnrestricted};
  const Router router(dataset, {.threads = 1,
                                .presets = {Preset{.name = "large", .profile = "car", .vehicle = large}},
                                .vehicle_cache_mb = 10,
                                .traffic_store = dataset.parent_path() / "none",
                                .save_traffic = false});
  router.prepare("large");
  router.prepare("car", large);
  const auto distance = [&](const std::string& profile, const Vehicle& vehicle) {
    return router.route({.profile = profile, .points = {{9, 47}, {9.031, 47}}, .vehicle = vehicle}).value().distance_m;
  };
  constexpr double kSlackM = 25;
  check_near(distance("car", {}), 12'357, kSlackM);
  check_near(distance("car", large), 18'362, kSlackM);
  check_near(distance("large", {}), 18'362, kSlackM);
  check_near(distance("car", {.exclude = {Exclude::kToll, Exclude::kMotorway, Exclude::kFerry, Exclude::kTunnel,
                                          Exclude::kUnpaved}}),
             43'047, kSlackM);
  const Polygon around = {.outline = {{8, 46}, {10, 46}, {10, 48}, {8, 48}},
                          .holes = {{{8.9, 46.9}, {9.1, 46.9}, {9.1, 47.2}, {8.9, 47.2}}}};
  check_near(distance("car", {.avoid = {around}}), 12'357, kSlackM);
}

void use_everything(const Path& release, const Path& scratch) {
  std::filesystem::remove_all(scratch);
  std::filesystem::copy(release / "../../formats/1", scratch, std::filesystem::copy_options::recursive);
  const Path dataset = scratch / "town.waymark";
  const Router town(dataset, {.traffic_store = scratch / "none"});
  use_names();
  use_defaults();
  use_errors(town, scratch);
  use_description(town, dataset);
  for (const auto use :
       {use_budgets, use_route, use_route_options, use_route_details, use_route_search, use_destinations, use_tables,
        use_nearest_and_tile, use_match, use_trip, use_isochrone, use_compare})
    use(Router(town));
  use_traffic(dataset);
  use_build(release, scratch / "detours.waymark");
  use_vehicles(scratch / "detours.waymark");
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
