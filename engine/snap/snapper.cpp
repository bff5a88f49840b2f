#include "engine/snap/snapper.h"

#include <algorithm>
#include <limits>

namespace waymark {
namespace {

constexpr std::size_t kPointsPerRun = 20;
constexpr std::int64_t kRunExtent = 100'000;  // A hundredth of a degree.
constexpr double kScrapEscapeM = 2000;
constexpr double kUnlimited = std::numeric_limits<double>::infinity();

// Six decimals, as replies print them, miss a junction by up to this many decimetres.
constexpr std::int32_t kJunctionTolerance = 1;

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

bool fits(const Bearing& bearing, double heading) {
  return std::abs(turn_degrees(bearing.degrees, std::fmod(std::round(heading), 360))) <= bearing.range;
}

// Keeps `found` sorted, no longer than `count`, and with one place for each segment.
void keep_if_near(std::vector<Snap>& found, const Snap& snap, std::size_t count) {
  const auto order = [](const Snap& s) { return std::tuple(s.distance_m, s.segment, s.piece); };
  if (found.size() == count && order(found.back()) <= order(snap)) return;
  if (const auto twin = std::ranges::find(found, snap.segment, &Snap::segment); twin != found.end()) {
    if (order(*twin) <= order(snap)) return;
    found.erase(twin);
  }
  found.insert(std::ranges::upper_bound(found, order(snap), {}, order), snap);
  if (found.size() > count) found.pop_back();
}

}  // namespace

Snapper::Snapper(const Network& network, const Shapes& shapes)
    : network_(network), shapes_(shapes), runs_(cut_into_runs(shapes)), tree_(boxes()) {}

// Segments follow a Hilbert curve, so a run of them is compact. A box for each would take four times the memory.
Array<Snapper::Run> Snapper::cut_into_runs(const Shapes& shapes) {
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

Snapper::Part Snapper::part_of(const Run& run, SegmentId segment) const {
  const std::uint32_t segment_start = shapes_.points.first[index(segment)];
  const std::uint32_t begin = std::max(run.first_point, segment_start);
  const std::uint32_t end = std::min(run.last_point + 1, shapes_.points.first[index(segment) + 1]);
  return {segment, begin - segment_start, std::span(shapes_.points.items).subspan(begin, end - begin)};
}

Array<BoxTree::Box> Snapper::boxes() const {
  Array<BoxTree::Box> boxes;
  boxes.reserve(runs_.size());
  for (const Run& run : runs_) {
    boxes.push_back(
        box_around(std::span(shapes_.points.items).subspan(run.first_point, run.last_point + 1 - run.first_point)));
  }
  return boxes;
}

std::vector<Snap> Snapper::nearest(const Point& point, Snapping snapping, std::size_t count) const {
  const double radius_m = point.radius_m.value_or(kUnlimited);
  if (snapping == Snapping::kAny) return search(point, {radius_m, true, true}, count);

  std::vector<Snap> connected = search(point, {std::min(radius_m, kScrapEscapeM), false, false}, count);
  if (connected.empty()) return search(point, {radius_m, false, true}, count);
  return connected.size() == count ? connected : search(point, {radius_m, false, false}, count);
}

std::vector<Snap> Snapper::search(const Point& point, const Filter& filter, std::size_t count) const {
  const SpacePoint place = to_space(point.location);
  const double east_scale = std::cos(point.location.lat * kRadiansPerDegree);
  std::vector<Snap> found;
  std::vector<BoxTree::Hit> hits;
  // The tree's effort grows with the number of boxes asked for, so ask for few until they prove too few.
  for (std::size_t wanted = count + 5;; wanted *= 4) {
    tree_.nearest(place, wanted, hits);
    for (const BoxTree::Hit& hit : hits) {
      if (hit.distance_m > (found.size() == count ? found.back().distance_m : filter.radius_m)) return found;
      const Run& run = runs_[hit.box];
      for (std::uint32_t segment = index(run.first_segment); shapes_.points.first[segment] < run.last_point;
           ++segment) {
        const auto snap = project(point, east_scale, filter, part_of(run, id_at<SegmentId>(segment)));
        if (snap) keep_if_near(found, *snap, count);
      }
    }
    if (hits.size() < wanted) return found;
  }
}

std::optional<Snap> Snapper::project(const Point& point, double east_scale, const Filter& filter,
                                     const Part& part) const {
  const Arc& forward = network_.arcs[forward_arc(part.segment)];
  const Arc& backward = network_.arcs[backward_arc(part.segment)];
  if (forward.has(Arc::kFerry) && !filter.allow_ferries) return std::nullopt;

  Snap snap{};
  double best_square = kUnlimited;
  double best_fraction = 0;
  const auto points = part.points;
  for (std::uint32_t i = 0; i + 1 < points.size(); ++i) {
    const Coordinate from = points[i].degrees();
    const Coordinate to = points[i + 1].degrees();
    const bool forward_fits = forward.is_open() && (!point.bearing || fits(*point.bearing, bearing_degrees(from, to)));
    const bool backward_fits =
        backward.is_open() && (!point.bearing || fits(*point.bearing, bearing_degrees(to, from)));
    const auto qualifies = [&](const Arc& arc) { return filter.allow_scraps || arc.has(Arc::kConnected); };
    if (!(forward_fits && qualifies(forward)) && !(backward_fits && qualifies(backward))) continue;

    // In the plane that touches the Earth at the point.
    const double east = wrap_degrees(to.lon - from.lon);
    const double x = wrap_degrees(from.lon - point.location.lon) * east_scale;
    const double y = from.lat - point.location.lat;
    const double dx = east * east_scale;
    const double dy = to.lat - from.lat;
    const double length_square = dx * dx + dy * dy;
    const double fraction = length_square > 0 ? std::clamp(-(x * dx + y * dy) / length_square, 0.0, 1.0) : 0;
    const double square = (x + fraction * dx) * (x + fraction * dx) + (y + fraction * dy) * (y + fraction * dy);
    if (square >= best_square) continue;
    best_square = square;
    best_fraction = fraction;
    snap.piece = part.first_piece + i;
    snap.location = {wrap_degrees(from.lon + fraction * east), from.lat + fraction * dy};
    snap.forward = forward_fits;
    snap.backward = backward_fits;
  }
  if (best_square == kUnlimited) return std::nullopt;

  // To the millimetre, so that a radius of 0 finds a point that lies on the road.
  snap.distance_m = std::round(great_circle_m(point.location, snap.location) * 1000) / 1000;
  if (snap.distance_m > filter.radius_m) return std::nullopt;
  snap.segment = part.segment;
  place_on_segment(snap, best_fraction, point.bearing);
  return snap;
}

void Snapper::place_on_segment(Snap& snap, double fraction, const std::optional<Bearing>& bearing) const {
  const auto offsets = shapes_.offsets_of(snap.segment);
  const std::int32_t piece_length = offsets[snap.piece + 1] - offsets[snap.piece];
  snap.offset = offsets[snap.piece] + static_cast<std::int32_t>(std::lround(fraction * piece_length));
  snap.junction = kNone<JunctionId>;

  const std::int32_t to_end = offsets.back() - snap.offset;
  if (std::min(snap.offset, to_end) > kJunctionTolerance) return;
  const bool at_start = snap.offset <= to_end;
  const auto points = shapes_.points[snap.segment];
  snap.offset = at_start ? 0 : offsets.back();
  snap.piece = at_start ? 0 : static_cast<std::uint32_t>(points.size() - 2);
  snap.location = (at_start ? points.front() : points.back()).degrees();
  const JunctionId junction = network_.arcs[at_start ? backward_arc(snap.segment) : forward_arc(snap.segment)].to;
  if (bearing && bearing->range < 180) {
    snap.facing = arc_ends_facing(junction, *bearing);
  } else {
    snap.junction = junction;
  }
}

std::vector<Position> Snapper::arc_ends_facing(JunctionId junction, const Bearing& bearing) const {
  std::vector<Position> ends;
  for (const ArcId exit : network_.exits[junction]) {
    const auto points = shapes_.points[segment_of(exit)];
    const Coordinate here = (is_forward(exit) ? points.front() : points.back()).degrees();
    const Coordinate next = points[is_forward(exit) ? 1 : points.size() - 2].degrees();
    if (network_.arcs[exit].is_open() && fits(bearing, bearing_degrees(here, next))) ends.push_back({exit, 0});
    if (network_.arcs[opposite(exit)].is_open() && fits(bearing, bearing_degrees(next, here)))
      ends.push_back({opposite(exit), network_.length(exit)});
  }
  return ends;
}

}  // namespace waymark
