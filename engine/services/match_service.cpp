#include "engine/services/match_service.h"

#include <fmt/format.h>

#include <algorithm>

#include "engine/matching/fill_in.h"
#include "engine/matching/observations.h"
#include "engine/services/route_assembly.h"
#include "engine/services/waypoints.h"
#include "waymark/error.h"

namespace waymark {
namespace {

void check_trace(const MatchRequest& request) {
  require_two_points(request.points);
  for (std::size_t i = 0; i < request.points.size(); ++i) check_point(request.points[i], i);
  check_waypoints(request.waypoints, request.points.size());
  const std::vector<double>& times = request.timestamps_s;
  if (!times.empty() && times.size() != request.points.size()) {
    throw Error(ErrorCode::kInvalidOptions,
                fmt::format("Number of elements in timestamps size {} does not match coordinate size {}", times.size(),
                            request.points.size()));
  }
  if (!std::ranges::all_of(times, [](double time) { return std::isfinite(time); }) || !std::ranges::is_sorted(times))
    throw Error(ErrorCode::kInvalidValue, "Timestamps need to be monotonically increasing.");
}

Snap snap_of(const RoutingGraph& graph, const Fix& fix, Coordinate wanted) {
  const Shapes& shapes = graph.profile().shapes();
  const auto offsets = shapes.offsets_of(segment_of(fix.at.arc));
  const std::int32_t offset = is_forward(fix.at.arc) ? fix.at.offset : offsets.back() - fix.at.offset;
  const Coordinate place = place_on(shapes, fix.at.arc, fix.at.offset);
  const auto piece = std::upper_bound(offsets.begin() + 1, offsets.end() - 1, offset) - offsets.begin() - 1;
  return {segment_of(fix.at.arc),
          static_cast<std::uint32_t>(piece),
          offset,
          place,
          wanted,
          great_circle_m(place, wanted),
          is_forward(fix.at.arc),
          !is_forward(fix.at.arc),
          kNone<JunctionId>};
}

// High if the points lie as near as their errors suggest, and the path is legal and about as long as the line through
// them.
double confidence_in(std::span<const Fix> chain, const RoutingGraph& graph, std::span<const Point> points) {
  double contradictions = 0;
  double squares = 0;
  double line_m = 0;
  double driven_m = 0;
  for (std::size_t i = 0; i < chain.size(); ++i) {
    const Point& point = points[chain[i].point];
    squares += std::pow(snap_of(graph, chain[i], point.location).distance_m / deviation_of(point), 2);
    contradictions += static_cast<double>(chain[i].contradictions.size());
    driven_m += to_metres(chain[i].leg_path.cost.distance);
    if (i > 0) line_m += great_circle_m(points[chain[i - 1].point].location, point.location);
  }
  constexpr double kDoubtfulSquare = 9;
  constexpr double kDoubtfulDetour = 0.6;
  constexpr double kFixesPerContradiction = 4;  // That halve it.
  const double detour =
      std::max(0.0, driven_m - line_m) / std::max(line_m, search_radius_of(points[chain.front().point]));
  return 1 / (1 + std::pow(squares / static_cast<double>(chain.size()) / kDoubtfulSquare, 2)) /
         (1 + std::pow(detour / kDoubtfulDetour, 2)) /
         (1 + kFixesPerContradiction * contradictions / static_cast<double>(chain.size()));
}

// False if one of the request's waypoints is not in the chain.
bool add_matching(const Context& context, const MatchRequest& request, std::vector<Fix> chain, Match& match) {
  const RoutingGraph& graph = *context.graph;
  const double confidence = confidence_in(chain, graph, request.points);
  if (!request.tidy || !request.waypoints.empty()) chain = fill_in(graph, request.points, std::move(chain));
  std::vector<Snap> stops;
  std::vector<LegPath> leg_paths;
  std::vector<std::size_t> waypoints;
  std::vector<Contradiction> contradictions;
  for (Fix& fix : chain) {
    contradictions.insert(contradictions.end(), fix.contradictions.begin(), fix.contradictions.end());
    const Snap& stop = stops.emplace_back(snap_of(graph, fix, request.points[fix.point].location));
    Tracepoint tracepoint = {to_waypoint(graph.profile(), stop), match.matchings.size(), std::nullopt,
                             fix.alternatives};
    if (request.waypoints.empty() || std::ranges::binary_search(request.waypoints, fix.point)) {
      tracepoint.waypoint_index = waypoints.size();
      waypoints.push_back(stops.size() - 1);
    }
    match.tracepoints[fix.point] = std::move(tracepoint);
    if (stops.size() > 1) leg_paths.push_back(std::move(fix.leg_path));
  }
  if (waypoints.size() < request.waypoints.size()) return false;
  match.matchings.push_back(
      {assemble_route(graph, stops, std::move(leg_paths), waypoints, Detail::of(context, request)), confidence,
       std::move(contradictions)});
  return true;
}

}  // namespace

std::optional<Match> find_match(const Context& context, const MatchRequest& request) {
  check_trace(request);
  Match match;
  match.tracepoints.resize(request.points.size());
  SearchStats stats = context.stamped({.algorithm = Algorithm::kDijkstra});
  std::vector<Chain> chains = find_chains(context, request, stats);
  if (chains.empty()) throw Error(ErrorCode::kNoSegment, "Could not find a matching segment for any coordinate.");
  for (Chain& chain : chains) {
    if (chain.size() > 1 && !add_matching(context, request, std::move(chain), match)) return std::nullopt;
  }
  if (match.matchings.empty()) return std::nullopt;
  for (Matching& matching : match.matchings) matching.route.stats = stats;
  return match;
}

}  // namespace waymark
