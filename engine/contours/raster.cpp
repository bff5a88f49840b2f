#include "engine/contours/raster.h"

#include <algorithm>
#include <bit>
#include <limits>
#include <ranges>

#include "engine/base/simplify.h"

namespace waymark {
namespace {

constexpr double kSquaresAcross = 600;
constexpr double kSmallestSquareM = 5;
constexpr double kLeastEastScale = 0.01;  // Keeps the grid finite at the poles.
constexpr float kDiagonal = 1.4F;         // Of a square.

// Land within this of a road goes with it, and more where roads on both sides enclose it.
constexpr double kMarginOfExtent = 0.012;
constexpr double kLeastMarginM = 30;
constexpr int kEnclosure = 4;

constexpr float kBeyond = std::numeric_limits<float>::max();  // A road that is not reached.
constexpr float kNoRoad = std::numeric_limits<float>::infinity();

// Written so that the compiler makes vector code of it.
void take_if_nearer(float* __restrict distances, float* __restrict values, const float* other_distances,
                    const float* other_values, float length, std::ptrdiff_t count) {
  for (std::ptrdiff_t i = 0; i < count; ++i) {
    const float distance = other_distances[i] + length;
    const std::uint32_t is_nearer = distance < distances[i] ? UINT32_MAX : 0;
    values[i] = std::bit_cast<float>((std::bit_cast<std::uint32_t>(other_values[i]) & is_nearer) |
                                     (std::bit_cast<std::uint32_t>(values[i]) & ~is_nearer));
    distances[i] = std::min(distances[i], distance);
  }
}

class Painter {
 public:
  Painter(Coordinate origin, const Strokes& strokes) : origin_(Location::at(origin)) {
    PlanePoint low{};
    PlanePoint high{};
    for (const Stroke& stroke : strokes | std::views::join) {
      for (const PlanePoint place : {from_origin(stroke.start), from_origin(stroke.end)}) {
        low = {std::min(low.x, place.x), std::min(low.y, place.y)};
        high = {std::max(high.x, place.x), std::max(high.y, place.y)};
      }
    }
    const double east_scale = std::max(kLeastEastScale, std::cos(origin.lat * kRadiansPerDegree));
    const double extent_m =
        std::max((high.x - low.x) * east_scale, high.y - low.y) * kMetresPerDegree / Location::kUnitsPerDegree;
    const double square_m = std::max(kSmallestSquareM, extent_m / kSquaresAcross);
    margin_ = static_cast<int>(std::lround(std::max(kLeastMarginM, kMarginOfExtent * extent_m) / square_m)) / 2;
    const double border = kEnclosure * margin_ + 4;
    raster_.step = {square_m / kMetresPerDegree / east_scale, square_m / kMetresPerDegree};
    scale_ = {1 / (raster_.step.lon * Location::kUnitsPerDegree), 1 / (raster_.step.lat * Location::kUnitsPerDegree)};
    origin_on_grid_ = {border - low.x * scale_.x, border - low.y * scale_.y};
    raster_.corner = {origin.lon - (origin_on_grid_.x - 0.5) * raster_.step.lon,
                      origin.lat - (origin_on_grid_.y - 0.5) * raster_.step.lat};
    raster_.columns = static_cast<std::size_t>(origin_on_grid_.x + high.x * scale_.x + border + 1);
    rows_ = static_cast<std::size_t>(origin_on_grid_.y + high.y * scale_.y + border + 1);
    raster_.values.assign(rows_ * raster_.columns, kNoRoad);
  }

  void draw_all_roads(const RoutingGraph& graph) {
    const RoadIndex& road_index = graph.profile().road_index();
    road_index.for_each_part_near(raster_.corner,
                                  raster_.place(static_cast<double>(raster_.columns), static_cast<double>(rows_)),
                                  [&](const RoadIndex::Part& part) {
                                    if (graph.weighting().network().arcs[forward_arc(part.segment)].has(Arc::kFerry))
                                      return;
                                    for (std::size_t i = 1; i < part.points.size(); ++i)
                                      draw({part.points[i - 1], part.points[i], kBeyond, kBeyond});
                                  });
  }

  void draw(const Stroke& stroke) {
    const auto [x, y] = to_grid(stroke.start);
    const auto [end_x, end_y] = to_grid(stroke.end);
    mark(x, y, stroke.start_value);
    mark(end_x, end_y, stroke.end_value);
    const double squares = std::max(std::abs(end_x - x), std::abs(end_y - y));
    for (int step = 1; step < squares; ++step) {
      const double share = step / squares;
      mark(x + share * (end_x - x), y + share * (end_y - y),
           stroke.start_value + static_cast<float>(share) * (stroke.end_value - stroke.start_value));
    }
  }

  void lay_over(const Painter& other) {
    std::ranges::transform(raster_.values, other.raster_.values, raster_.values.begin(),
                           [](float a, float b) { return std::min(a, b); });
  }

  // Grows the roads by kEnclosure margins, and takes all but one back where open land lies beyond.
  Raster finish() && {
    Array<float>& values = raster_.values;
    const Array<float> roads = values;
    Array<float> distances = flood(values);
    Array<float> open_land(values.size());
    std::ranges::transform(distances, open_land.begin(), [&](float squares) {
      return squares > static_cast<float>(kEnclosure * margin_) ? 0 : kNoRoad;
    });
    distances = flood(open_land);
    const std::size_t columns = raster_.columns;
    for (std::size_t i = 0; i < values.size(); ++i) {
      if (distances[i] <= static_cast<float>((kEnclosure - 1) * margin_)) values[i] = kNoRoad;
    }
    // An outline cuts the corners of squares, so each road gets those around it too.
    for (const std::size_t neighbour : {std::size_t{0}, columns, 2 * columns}) {
      for (std::size_t i = 0; i + 2 * columns + 2 < values.size(); ++i) {
        const float* const three = &roads[i + neighbour];
        values[i + columns + 1] = std::min(std::min(values[i + columns + 1], three[0]), std::min(three[1], three[2]));
      }
    }
    return std::move(raster_);
  }

 private:
  // In a Location's units, the short way round the Earth.
  PlanePoint from_origin(Location place) const {
    constexpr double kHalfTurn = 180 * Location::kUnitsPerDegree;
    const double east = static_cast<double>(place.lon) - origin_.lon;
    return {std::abs(east) > kHalfTurn ? east - std::copysign(2 * kHalfTurn, east) : east,
            static_cast<double>(place.lat) - origin_.lat};
  }

  PlanePoint to_grid(Location place) const {
    const auto [east, north] = from_origin(place);
    return {origin_on_grid_.x + east * scale_.x, origin_on_grid_.y + north * scale_.y};
  }

  void mark(double column, double row, float value) {
    if (column < 0 || row < 0 || column >= static_cast<double>(raster_.columns) || row >= static_cast<double>(rows_))
      return;
    float& known = raster_.values[static_cast<std::size_t>(static_cast<int>(row)) * raster_.columns +
                                  static_cast<std::size_t>(static_cast<int>(column))];
    known = std::min(known, value);
  }

  // Gives each kNoRoad the value of the nearest other square, and returns how far that is. By two chamfer passes.
  Array<float> flood(Array<float>& values) const {
    Array<float> distances(values.size());
    std::ranges::transform(values, distances.begin(), [](float value) { return value == kNoRoad ? kNoRoad : 0; });
    const auto columns = static_cast<std::ptrdiff_t>(raster_.columns);
    const auto size = static_cast<std::ptrdiff_t>(values.size());
    for (const std::ptrdiff_t sign : {1, -1}) {
      for (std::ptrdiff_t row = sign > 0 ? columns : size - 2 * columns; row > 0 && row < size - columns;
           row += sign * columns) {
        const auto offer = [&](std::ptrdiff_t square, std::ptrdiff_t neighbour, float length, std::ptrdiff_t count) {
          take_if_nearer(&distances[square], &values[square], &distances[neighbour], &values[neighbour], length, count);
        };
        for (const std::ptrdiff_t aside : {-1, 0, 1})
          offer(row + 1, row + 1 - sign * columns + aside, aside == 0 ? 1 : kDiagonal, columns - 2);
        for (std::ptrdiff_t k = 1, i = sign > 0 ? row + 1 : row + columns - 2; k < columns - 1; ++k, i += sign)
          offer(i, i - sign, 1, 1);
      }
    }
    return distances;
  }

  Location origin_;
  PlanePoint origin_on_grid_;
  PlanePoint scale_;  // Squares for each of a Location's units.
  int margin_;        // In squares.
  std::size_t rows_;
  Raster raster_;
};

}  // namespace

Raster rasterize(const RoutingGraph& graph, Coordinate origin, const Strokes& strokes) {
  Painter painter(origin, strokes);
  Painter helper = painter;
  graph.profile().workers().both(
      [&] {
        painter.draw({Location::at(origin), Location::at(origin), 0, 0});
        for (const Stroke& stroke : strokes | std::views::join) painter.draw(stroke);
      },
      [&] { helper.draw_all_roads(graph); });
  painter.lay_over(helper);
  return std::move(painter).finish();
}

}  // namespace waymark
