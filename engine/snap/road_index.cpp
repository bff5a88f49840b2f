#include "engine/snap/road_index.h"

#include <limits>

namespace waymark {
namespace {

constexpr std::size_t kPointsPerRun = 20;
constexpr std::int64_t kRunExtent = 100'000;  // A hundredth of a degree.

BoxTree::Box box_around(Coordinate low, Coordinate high) {
  // The surface bulges between the corners, and floats are half a metre coarse: here, and in the place asked for.
  const double span = (high.lon - low.lon + high.lat - low.lat) * kRadiansPerDegree;
  const double margin_m = 1 + kEarthRadiusM * span * span / 8;
  constexpr float kFar = std::numeric_limits<float>::max();
  BoxTree::Box box = {{kFar, kFar, kFar}, {-kFar, -kFar, -kFar}};
  for (const Coordinate corner : {low, high, Coordinate{low.lon, high.lat}, Coordinate{high.lon, low.lat}}) {
    const SpacePoint place = to_space(corner);
    const std::array<double, 3> axes = {place.x, place.y, place.z};
    for (std::size_t axis = 0; axis < axes.size(); ++axis) {
      box.low[axis] = std::min(box.low[axis], static_cast<float>(axes[axis] - margin_m));
      box.high[axis] = std::max(box.high[axis], static_cast<float>(axes[axis] + margin_m));
    }
  }
  return box;
}

// Bounds the rectangle of longitudes and latitudes that holds the points, and thus the lines between them.
BoxTree::Box box_around(std::span<const Location> points) {
  const Coordinate origin = points.front().degrees();
  Coordinate low = origin;
  Coordinate high = origin;
  for (const Location location : points) {
    const Coordinate place = location.degrees();
    const double lon = origin.lon + wrap_degrees(place.lon - origin.lon);
    low = {std::min(low.lon, lon), std::min(low.lat, place.lat)};
    high = {std::max(high.lon, lon), std::max(high.lat, place.lat)};
  }
  return box_around(low, high);
}

// Segments follow a Hilbert curve, so a run of them is compact. A box for each would take four times the memory.
Array<RoadIndex::Run> cut_into_runs(const Shapes& shapes) {
  const auto is_near = [](Location a, Location b) {
    return std::abs(std::int64_t{a.lon} - b.lon) + std::abs(std::int64_t{a.lat} - b.lat) <= kRunExtent;
  };
  Array<RoadIndex::Run> runs;
  Location run_start{};
  std::size_t points_in_run = kPointsPerRun;
  for (const SegmentId segment : shapes.ids()) {
    const Points points = shapes.points_of(segment);
    for (std::uint32_t piece = 0; piece + 1 < points.size(); ++piece, ++points_in_run) {
      // Within a segment, a run may grow to any extent: a long road has few others beside it.
      if (points_in_run >= kPointsPerRun || (piece == 0 && !is_near(run_start, points[0]))) {
        runs.push_back({segment, piece, 0});
        run_start = points[piece];
        points_in_run = 0;
      }
      ++runs.back().piece_count;
    }
    ++points_in_run;
  }
  return runs;
}

}  // namespace

RoadIndex::RoadIndex(const Shapes& roads) : shapes(&roads), corners(2, roads.start_of(ArcId{})) {
  const Array<Run> in_order = cut_into_runs(roads);
  Array<BoxTree::Box> boxes;
  boxes.reserve(in_order.size());
  std::vector<Location> points;
  for (const Run& run : in_order) {
    points.clear();
    for_each_part(run, [&](const Part& part) { std::ranges::copy(part.points, std::back_inserter(points)); });
    boxes.push_back(box_around(points));
    for (const auto [lon, lat] : points) {
      corners[0] = {std::min(corners[0].lon, lon), std::min(corners[0].lat, lat)};
      corners[1] = {std::max(corners[1].lon, lon), std::max(corners[1].lat, lat)};
    }
  }
  Array<std::uint32_t> order;
  tree = BoxTree(boxes, order);
  runs = {order.size(), [&](std::size_t box) { return in_order[order[box]]; }};
}

std::vector<RoadIndex::Run> RoadIndex::runs_near(Coordinate south_west, Coordinate north_east) const {
  const std::vector<std::uint32_t> boxes = tree.overlapping(box_around(south_west, north_east));
  std::vector<Run> found(boxes.size());
  std::ranges::transform(boxes, found.begin(), [&](std::uint32_t box) { return runs[box]; });
  std::ranges::sort(found, {}, [](const Run& run) { return std::pair(run.first_segment, run.first_piece); });
  return found;
}

std::vector<SegmentId> RoadIndex::segments_near(Coordinate south_west, Coordinate north_east) const {
  std::vector<SegmentId> segments;
  for_each_part_near(south_west, north_east, [&](const Part& part) { segments.push_back(part.segment); });
  segments.erase(std::unique(segments.begin(), segments.end()), segments.end());
  return segments;
}

}  // namespace waymark
