#include "engine/services/route_assembly.h"

#include <algorithm>

#include "engine/base/simplify.h"
#include "engine/guidance/steps.h"
#include "engine/services/waypoints.h"
#include "waymark/error.h"

namespace waymark {
namespace {

// One for each line of the leg's geometry. A leg that stays at `start` has a single, empty one.
std::vector<Piece> pieces_of(const ProfileData& profile, const LegPath& leg_path, const Snap& start, LegWalk walk) {
  const OsmIds& ids = profile.osm_ids();
  std::vector<Piece> pieces;
  for (const Traversal& traversal : leg_path.traversals) {
    walk({.arc = traversal.arc, .from = traversal.from, .to = traversal.from, .turn = traversal.turn});
    for_each_piece(profile.shapes(), traversal,
                   [&](std::size_t start_point, std::size_t end_point, std::int32_t from, std::int32_t to) {
                     const Traversal part = {traversal.arc, from, to};
                     const Cost cost = walk(part);
                     pieces.push_back({ids.nodes[start_point], ids.nodes[end_point], to_seconds(cost.duration),
                                       to_metres(cost.distance), profile.network().reported(cost.weight),
                                       walk.is_live(part), profile.shapes().way_id(segment_of(traversal.arc))});
                   });
  }
  if (pieces.empty()) {
    const std::size_t point = profile.shapes().extents[start.segment].first_point + start.piece;
    Piece& piece = pieces.emplace_back(Piece{
        .from_node = ids.nodes[point], .to_node = ids.nodes[point + 1], .way = profile.shapes().way_id(start.segment)});
    const bool is_along = !leg_path.traversals.empty() && segment_of(leg_path.traversals.front().arc) == start.segment;
    if (is_along ? !is_forward(leg_path.traversals.front().arc) : !start.forward)
      std::swap(piece.from_node, piece.to_node);
  }
  return pieces;
}

std::int64_t length_within(const NamedZone& zone, std::span<const LegPath> leg_paths) {
  std::int64_t length = 0;
  for (const LegPath& leg_path : leg_paths) {
    for (const Traversal& traversal : leg_path.traversals) {
      for (const Stretch& inside : overlapping(stretches_on(zone.covered, traversal.arc), traversal.from, traversal.to))
        length += std::min(inside.to, traversal.to) - std::max(inside.from, traversal.from);
    }
  }
  return length;
}

Breakdown break_down(const Weighting& weighting, std::span<const LegPath> leg_paths, const Detail& detail) {
  std::int64_t toll = 0;
  std::array<std::int64_t, kRoadClasses.size()> by_class{};
  for (const LegPath& leg_path : leg_paths) {
    for (const Traversal& traversal : leg_path.traversals) {
      by_class.at(index(weighting.network().arcs[traversal.arc].road_class)) += traversal.to - traversal.from;
      if ((weighting.kinds(traversal.arc) & Arc::kToll) != 0) toll += traversal.to - traversal.from;
    }
  }
  Breakdown breakdown = {.toll_m = to_metres(toll)};
  for (std::size_t i = 0; i < by_class.size(); ++i) {
    if (by_class[i] > 0) breakdown.by_road_class_m.emplace(kRoadClasses[i], to_metres(by_class[i]));
  }
  for (const NamedZone* zone : detail.zones) {
    if (const std::int64_t length = length_within(*zone, leg_paths); length > 0)
      breakdown.by_zone_m.emplace(zone->name, to_metres(length));
  }
  return breakdown;
}

// It ends at the stop's own place, which is more exact than an offset.
void extend_line(const Shapes& shapes, const LegPath& leg_path, const Snap& end, std::vector<Coordinate>& line) {
  const std::size_t size_before = line.size();
  append_points(shapes, leg_path.traversals, line);
  if (line.size() > size_before) line.pop_back();
  line.push_back(end.location);
}

// Drops the points that would not show on a screen that displays the whole line, but keeps those at `fixed`.
std::vector<Coordinate> simplify_for_overview(std::span<const Coordinate> line, std::span<const std::size_t> fixed) {
  constexpr double kToleranceOfDiagonal = 1.0 / 400;
  const double east_scale = std::cos(line.front().lat * kRadiansPerDegree);
  std::vector<PlanePoint> screen;
  screen.reserve(line.size());
  for (const Coordinate& place : line)
    screen.push_back({wrap_degrees(place.lon - line.front().lon) * east_scale, place.lat});
  const auto [west, east] = std::ranges::minmax(screen, {}, &PlanePoint::x);
  const auto [south, north] = std::ranges::minmax(screen, {}, &PlanePoint::y);
  const double tolerance = std::hypot(east.x - west.x, north.y - south.y) * kToleranceOfDiagonal;

  std::vector<Coordinate> result = {line.front()};
  for (std::size_t i = 1; i < fixed.size(); ++i) {
    for (const std::size_t kept :
         simplify(std::span(screen).subspan(fixed[i - 1], fixed[i] + 1 - fixed[i - 1]), tolerance)) {
      if (kept > 0) result.push_back(line[fixed[i - 1] + kept]);
    }
  }
  return result;
}

std::vector<Coordinate> overview_of(const Shapes& shapes, std::span<const LegPath> leg_paths,
                                    std::span<const Snap* const> stops, Overview overview) {
  constexpr std::size_t kTypicalPointsPerArc = 6;
  std::vector<Coordinate> line = {stops.front()->location};
  std::vector<std::size_t> stop_positions = {0};
  line.reserve(leg_paths.front().traversals.size() * kTypicalPointsPerArc);
  for (std::size_t i = 0; i < leg_paths.size(); ++i) {
    extend_line(shapes, leg_paths[i], *stops[i + 1], line);
    stop_positions.push_back(line.size() - 1);
  }
  if (overview == Overview::kSimplified) return simplify_for_overview(line, stop_positions);
  return line;
}

Leg leg_of(const ProfileData& profile, const LegPath& leg_path, const Total& total, const Snap& start, const Snap& end,
           const Detail& detail, const LegWalk& walk) {
  Leg leg = {to_seconds(total.duration), to_metres(total.distance), total.reported_weight(profile.network())};
  if (detail.annotations) leg.pieces = pieces_of(profile, leg_path, start, walk);
  if (detail.breakdown) leg.breakdown = break_down(walk.weighting(), {&leg_path, 1}, detail);
  if (detail.steps) {
    leg.steps = steps_of(walk.weighting(), {profile.shapes(), profile.side_roads(), profile.markings()},
                         profile.settings().mode, leg_path, start, end, walk);
    leg.summary = summary_of(leg.steps);
  }
  if (detail.overview == Overview::kByLegs) {
    leg.geometry = {start.location};
    extend_line(profile.shapes(), leg_path, end, leg.geometry);
  }
  return leg;
}

}  // namespace

void check_waypoints(std::span<const std::size_t> waypoints, std::size_t count) {
  if (waypoints.empty()) return;
  if (waypoints.front() != 0 || waypoints.back() + 1 != count ||
      std::ranges::adjacent_find(waypoints, std::greater_equal()) != waypoints.end())
    throw Error(ErrorCode::kInvalidValue, "The indices in waypoints must rise, from 0 to that of the last coordinate.");
}

Route assemble_route(const RoutingGraph& graph, std::span<const Snap> stops, std::vector<LegPath> leg_paths,
                     std::span<const std::size_t> waypoints, const Detail& detail, std::span<const LegWalk> walks) {
  std::vector<const Snap*> ends = {stops.data()};
  std::vector<LegPath> legs;
  std::vector<Total> totals(waypoints.empty() ? leg_paths.size() : waypoints.size() - 1);
  for (std::size_t i = 0; i < leg_paths.size(); ++i) {
    totals[ends.size() - 1].add(leg_paths[i].cost);
    if (legs.size() < ends.size()) {
      legs.push_back(std::move(leg_paths[i]));
    } else {
      append(legs.back(), leg_paths[i]);
    }
    if (waypoints.empty() || waypoints[ends.size()] == i + 1) ends.push_back(&stops[i + 1]);
  }

  const ProfileData& profile = graph.profile();
  Route route = {.weight_is_distance = profile.network().weighs_distance != 0};
  for (const Snap& stop : stops) route.waypoints.push_back(to_waypoint(profile, stop));
  for (std::size_t i = 0; i < legs.size(); ++i) {
    const LegWalk walk = walks.empty() ? LegWalk(graph.weighting(), nullptr, 0) : walks[i];
    const Leg& leg = route.legs.emplace_back(leg_of(profile, legs[i], totals[i], *ends[i], *ends[i + 1], detail, walk));
    route.duration_s += leg.duration_s;
    route.distance_m += leg.distance_m;
    route.weight += leg.weight;
  }
  if (detail.breakdown) route.breakdown = break_down(graph.weighting(), legs, detail);
  if (detail.overview == Overview::kFull || detail.overview == Overview::kSimplified)
    route.geometry = overview_of(profile.shapes(), legs, ends, detail.overview);
  return route;
}

}  // namespace waymark
