#include "engine/contours/raster.h"

#include <algorithm>

#include "engine/base/simplify.h"
#include "engine/contours/land.h"

namespace waymark {
namespace {

constexpr double kSquaresAcross = 600;
constexpr double kSmallestSquareM = 5;
constexpr double kSizesPerDoubling = 2;
constexpr double kLeastEastScale = 0.01;  // Keeps the grid finite at the poles.
constexpr double kBorder = kEnclosedMargin + 4;
constexpr double kMetresPerUnit = kMetresPerDegree / Location::kUnitsPerDegree;

// A rectangle around the origin. Places are counted from there in a Location's units, the short way round the Earth.
struct Frame {
  Location origin;
  PlanePoint low{};
  PlanePoint high{};

  PlanePoint from_origin(Location place) const {
    constexpr double kHalfTurn = 180 * Location::kUnitsPerDegree;
    const double east = static_cast<double>(place.lon) - origin.lon;
    return {std::abs(east) > kHalfTurn ? east - std::copysign(2 * kHalfTurn, east) : east,
            static_cast<double>(place.lat) - origin.lat};
  }

  void take_in(PlanePoint place) {
    low = {std::min(low.x, place.x), std::min(low.y, place.y)};
    high = {std::max(high.x, place.x), std::max(high.y, place.y)};
  }
};

Frame frame_around(const RoutingGraph& graph, Location origin, const Reach& reach) {
  const auto around = [&](std::span<const SegmentId> segments) {
    Frame frame = {origin};
    for (const SegmentId segment : segments)
      graph.profile().shapes().points_of(segment).for_each([&](Location at) { frame.take_in(frame.from_origin(at)); });
    return frame;
  };
  const std::span whole(reach.whole);
  Frame frame{};
  Frame other{};
  graph.profile().workers().both([&] { frame = around(whole.first(whole.size() / 2)); },
                                 [&] { other = around(whole.subspan(whole.size() / 2)); });
  frame.take_in(other.low);
  frame.take_in(other.high);
  for (const Stroke& stroke : reach.strokes) {
    frame.take_in(frame.from_origin(stroke.start));
    frame.take_in(frame.from_origin(stroke.end));
  }
  return frame;
}

class Painter {
 public:
  Painter(Coordinate origin, const Frame& frame) : frame_(frame) {
    const auto [low, high] = std::pair(frame.low, frame.high);
    const double east_scale = std::max(kLeastEastScale, std::cos(origin.lat * kRadiansPerDegree));
    const double extent_m = std::max((high.x - low.x) * east_scale, high.y - low.y) * kMetresPerUnit;
    // Contours of much the same size thus have the same squares, and do not cross.
    const double steps =
        std::round(kSizesPerDoubling * std::log2(std::max(1.0, extent_m / kSquaresAcross / kSmallestSquareM)));
    const double square_m = kSmallestSquareM * std::exp2(steps / kSizesPerDoubling);
    grid_.step = {square_m / kMetresPerDegree / east_scale, square_m / kMetresPerDegree};
    scale_ = {1 / (grid_.step.lon * Location::kUnitsPerDegree), 1 / (grid_.step.lat * Location::kUnitsPerDegree)};
    origin_on_grid_ = {std::ceil(kBorder - low.x * scale_.x), std::ceil(kBorder - low.y * scale_.y)};
    grid_.corner = {origin.lon - (origin_on_grid_.x - 0.5) * grid_.step.lon,
                    origin.lat - (origin_on_grid_.y - 0.5) * grid_.step.lat};
    size_ = {std::floor(origin_on_grid_.x + high.x * scale_.x + kBorder + 1),
             std::floor(origin_on_grid_.y + high.y * scale_.y + kBorder + 1)};
    grid_.columns = static_cast<std::size_t>(size_.x);
    marks_.assign(static_cast<std::size_t>(size_.x * size_.y), 0);
  }

  std::vector<RoadIndex::Run> runs_on_grid(const RoadIndex& road_index) const {
    return road_index.runs_near(grid_.corner, grid_.place(size_.x, size_.y));
  }

  // Both lists rise.
  void draw_roads(const RoutingGraph& graph, std::span<const RoadIndex::Run> runs, std::span<const SegmentId> reached) {
    auto next = reached.begin();
    for (const RoadIndex::Run& run : runs) {
      graph.profile().road_index().for_each_part(run, [&](const RoadIndex::Part& part) {
        while (next != reached.end() && *next < part.segment) ++next;
        const bool is_reached = next != reached.end() && *next == part.segment;
        if (is_reached || !graph.weighting().network().arcs[forward_arc(part.segment)].has(Arc::kFerry))
          draw(part.points, is_reached ? kReachedMark : kRoadMark);
      });
    }
  }

  void draw(const Stroke& stroke) {
    mark(to_grid(stroke.start), kReachedMark);
    draw_on(to_grid(stroke.start), to_grid(stroke.end), kReachedMark);
  }

  Raster finish(const Painter& helper) && {
    std::ranges::transform(marks_, helper.marks_, marks_.begin(), std::bit_or());
    grid_.is_inside = land_beside(marks_, grid_.columns);
    return std::move(grid_);
  }

 private:
  PlanePoint to_grid(Location place) const {
    const auto [east, north] = frame_.from_origin(place);
    return {origin_on_grid_.x + east * scale_.x, origin_on_grid_.y + north * scale_.y};
  }

  [[gnu::flatten]] void draw(const Points& points, Mark kind) {
    std::optional<PlanePoint> last;
    points.for_each([&](Location place) {
      const PlanePoint here = to_grid(place);
      draw_on(last.value_or(here), here, kind);
      last = here;
    });
  }

  // All of a line but its start.
  void draw_on(PlanePoint from, PlanePoint to, Mark kind) {
    mark(to, kind);
    const double squares = std::max(std::abs(to.x - from.x), std::abs(to.y - from.y));
    for (int step = 1; step < squares; ++step)
      mark({from.x + step / squares * (to.x - from.x), from.y + step / squares * (to.y - from.y)}, kind);
  }

  void mark(PlanePoint at, Mark kind) {
    if (at.x >= 0 && at.y >= 0 && at.x < size_.x && at.y < size_.y)
      marks_[static_cast<int>(at.y) * grid_.columns + static_cast<int>(at.x)] |= kind;
  }

  Frame frame_;
  PlanePoint origin_on_grid_;
  PlanePoint scale_;  // Squares for each of a Location's units.
  PlanePoint size_;   // Columns and rows.
  Raster grid_;
  Array<std::uint8_t> marks_;
};

}  // namespace

Raster rasterize(const RoutingGraph& graph, Coordinate origin, const Reach& reach) {
  Painter painter(origin, frame_around(graph, Location::at(origin), reach));
  Painter helper = painter;
  const std::vector<RoadIndex::Run> all = painter.runs_on_grid(graph.profile().road_index());
  const std::span runs(all);
  graph.profile().workers().both([&] { painter.draw_roads(graph, runs.first(runs.size() / 2), reach.whole); },
                                 [&] { helper.draw_roads(graph, runs.subspan(runs.size() / 2), reach.whole); });
  painter.draw({Location::at(origin), Location::at(origin)});
  for (const Stroke& stroke : reach.strokes) painter.draw(stroke);
  return std::move(painter).finish(helper);
}

}  // namespace waymark
