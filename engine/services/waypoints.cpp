#include "engine/services/waypoints.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "engine/base/request_limits.h"
#include "waymark/error.h"

namespace waymark {
namespace {

constexpr std::size_t kPointsPerBlock = 16;

// False for NaN.
bool within(double value, double low, double high) { return value >= low && value <= high; }

std::vector<Snap> places_near(const Context& context, const RoutingGraph& graph, Point point, Snapping snapping,
                              std::size_t count) {
  if (!point.approach) point.approach = context.approach;
  return graph.nearest(point, snapping, count);
}

std::string junction_name(const ProfileData& profile, JunctionId junction) {
  std::vector<std::string_view> names;
  for (const ArcId exit : profile.network().exits[junction]) {
    const std::string_view name = profile.shapes().label(exit).name;
    if (!name.empty() && std::ranges::find(names, name) == names.end()) names.push_back(name);
  }
  return fmt::format("{}", fmt::join(names, " / "));
}

}  // namespace

void check_point(const Point& point, std::size_t position) {
  if (!is_on_earth(point.location)) {
    throw Error(
        ErrorCode::kInvalidValue,
        fmt::format("Invalid coordinate value. Coordinate {} is {},{}, but longitude comes first and lies within "
                    "180 degrees, latitude within 90.",
                    position, point.location.lon, point.location.lat));
  }
  if (point.radius_m && !(*point.radius_m >= 0)) {
    throw Error(ErrorCode::kInvalidOptions, fmt::format("The radius of coordinate {} must be 0 or more.", position));
  }
  if (!within(point.service_s, 0, kLongestServiceS)) {
    throw Error(ErrorCode::kInvalidOptions,
                fmt::format("The service time of coordinate {} must be 0 to {} seconds.", position, kLongestServiceS));
  }
  if (point.bearing && !(within(point.bearing->degrees, 0, 360) && within(point.bearing->range, 0, 180))) {
    throw Error(ErrorCode::kInvalidOptions,
                fmt::format("The bearing of coordinate {} must be 0 to 360, with a range of 0 to 180.", position));
  }
}

void require_two_points(std::span<const Point> points) {
  if (points.size() < 2) throw Error(ErrorCode::kInvalidOptions, "Number of coordinates needs to be at least two.");
}

// VROOM parses this message for the index.
Error no_segment(std::vector<std::size_t> points) {
  const std::string message = fmt::format("Could not find a matching segment for coordinate {}", points.front());
  return {ErrorCode::kNoSegment, message, std::move(points)};
}

std::optional<Snap> snap_on(const Context& context, const RoutingGraph& graph, const Point& point, Snapping snapping) {
  std::vector<Snap> found = places_near(context, graph, point, snapping, 1);
  return found.empty() ? std::nullopt : std::optional(std::move(found.front()));
}

std::vector<Snap> snap_all(const Context& context, std::span<const Point> points, Snapping snapping) {
  for (std::size_t i = 0; i < points.size(); ++i) check_point(points[i], i);
  std::vector<Snap> snaps(points.size(), Snap{.segment = kNone<SegmentId>});
  context.workers().for_blocks(points.size(), kPointsPerBlock, [&](std::size_t begin, std::size_t end) {
    context.meter().check_in();
    for (std::size_t i = begin; i < end; ++i) {
      if (std::optional<Snap> found = snap_on(context, *context.graph, points[i], snapping))
        snaps[i] = std::move(*found);
    }
  });
  std::vector<std::size_t> failed;
  for (std::size_t i = 0; i < snaps.size(); ++i) {
    if (snaps[i].segment == kNone<SegmentId>) failed.push_back(i);
  }
  if (!failed.empty()) throw no_segment(std::move(failed));
  return snaps;
}

Waypoint to_waypoint(const ProfileData& profile, const Snap& snap) {
  const bool on_junction = snap.junction != kNone<JunctionId>;
  return {snap.location, snap.distance_m,
          on_junction ? junction_name(profile, snap.junction)
                      : std::string(profile.shapes().label(forward_arc(snap.segment)).name)};
}

std::vector<NearestRoad> find_nearest(const Context& context, const NearestRequest& request) {
  const ProfileData& profile = context.graph->profile();
  check_point(request.point, 0);
  if (request.count == 0) throw Error(ErrorCode::kInvalidOptions, "The number of results must be at least 1.");
  const std::size_t count = std::min(request.count, profile.shapes().size());
  const auto& nodes = profile.osm_ids().nodes;
  std::vector<NearestRoad> roads;
  for (const Snap& snap : places_near(context, *context.graph, request.point, request.snapping, count)) {
    const std::size_t point = profile.shapes().extents[snap.segment].first_point + snap.piece;
    roads.push_back({to_waypoint(profile, snap), {nodes[point], nodes[point + 1]}});
  }
  return roads;
}

}  // namespace waymark
