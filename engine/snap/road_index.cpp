#include "engine/snap/road_index.h"

#include <limits>

namespace waymark {
namespace {

constexpr std::size_t kPointsPerRun = 20;
constexpr std::int64_t kRunExtent = 100'000;  // A hundredth of a degree.

BoxTree::Box box_around(Coordinate low, Coordinate high) {
  // The surface bulges between the corners, and floats are half a metre coarse.
  const double span = (high.lon - low.lon + high.lat - low.lat) * kRadiansPerDegree;
  const double margin_m = 0.5 + kEarthRadiusM * span * span / 8;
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

}  // namespace

RoadIndex::RoadIndex(const Shapes& shapes) : shapes_(shapes), runs_(cut_into_runs(shapes)), tree_(boxes()) {}

// Segments follow a Hilbert curve, so a run of them is compact. A box for each would take four times the memory.
Array<RoadIndex::Run> RoadIndex::cut_into_runs(const Shapes& shapes) {
  const Array<Location>& points = shapes.points.items;
  const auto is_near = [](Location a, Location b) {
    return std::abs(std::int64_t{a.lon} - b.lon) + std::abs(std::int64_t{a.lat} - b.lat) <= kRunExtent;
  };
  Array<Run> runs;
  for (const SegmentId segment : shapes.points.ids()) {
    const std::uint32_t first = shapes.points.first[index(segment)];
    for (std::uint32_t start = first; start + 1 < shapes.points.first[index(segment) + 1]; ++start) {
      // Within a segment, a run may grow to any extent: a long road has few others beside it.
      const bool joins = !runs.empty() && start - runs.back().first_point < kPointsPerRun &&
                         (start > first || is_near(points[runs.back().first_point], points[start]));
      if (!joins) runs.push_back({segment, start, 0});
      runs.back().last_point = start + 1;
    }
  }
  runs.shrink_to_fit();
  return runs;
}

Array<BoxTree::Box> RoadIndex::boxes() const {
  Array<BoxTree::Box> boxes;
  boxes.reserve(runs_.size());
  for (const Run& run : runs_) {
    boxes.push_back(
        box_around(std::span(shapes_.points.items).subspan(run.first_point, run.last_point + 1 - run.first_point)));
  }
  return boxes;
}

std::vector<std::uint32_t> RoadIndex::boxes_near(Coordinate south_west, Coordinate north_east) const {
  std::vector<std::uint32_t> boxes = tree_.overlapping(box_around(south_west, north_east));
  std::ranges::sort(boxes);
  return boxes;
}

std::vector<SegmentId> RoadIndex::segments_near(Coordinate south_west, Coordinate north_east) const {
  std::vector<SegmentId> segments;
  for_each_part_near(south_west, north_east, [&](const Part& part) { segments.push_back(part.segment); });
  segments.erase(std::unique(segments.begin(), segments.end()), segments.end());
  return segments;
}

}  // namespace waymark
