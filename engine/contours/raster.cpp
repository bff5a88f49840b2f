#include "engine/contours/raster.h"

#include <algorithm>
#include <limits>

namespace waymark {
namespace {

constexpr double kSquaresAcross = 700;
constexpr double kSmallestSquareM = 5;

// Land within this of a road goes with it, and more where roads on both sides enclose it.
constexpr double kMarginOfExtent = 0.012;
constexpr double kLeastMarginM = 30;
constexpr int kEnclosure = 4;

constexpr float kBeyond = std::numeric_limits<float>::max();  // A road that is not reached.
constexpr float kNoRoad = std::numeric_limits<float>::infinity();

class Painter {
 public:
  Painter(Coordinate origin, std::span<const Stroke> strokes) : origin_(origin), low_(origin), high_(origin) {
    for (const Stroke& stroke : strokes) {
      for (const Coordinate place : {unwrapped(stroke.start), unwrapped(stroke.end)}) {
        low_ = {std::min(low_.lon, place.lon), std::min(low_.lat, place.lat)};
        high_ = {std::max(high_.lon, place.lon), std::max(high_.lat, place.lat)};
      }
    }
    const double east_scale = std::max(0.01, std::cos(origin.lat * kRadiansPerDegree));
    const double extent_m = std::max((high_.lon - low_.lon) * east_scale, high_.lat - low_.lat) * kMetresPerDegree;
    const double square_m = std::max(kSmallestSquareM, extent_m / kSquaresAcross);
    margin_ = static_cast<int>(std::lround(std::max(kLeastMarginM, kMarginOfExtent * extent_m) / square_m)) / 2;
    const double border = kEnclosure * margin_ + 4;
    raster_.step = {square_m / kMetresPerDegree / east_scale, square_m / kMetresPerDegree};
    raster_.corner = {low_.lon - border * raster_.step.lon, low_.lat - border * raster_.step.lat};
    raster_.columns = static_cast<std::size_t>((high_.lon - low_.lon) / raster_.step.lon + 2 * border + 2);
    rows_ = static_cast<std::size_t>((high_.lat - low_.lat) / raster_.step.lat + 2 * border + 2);
    raster_.values.assign(rows_ * raster_.columns, kNoRoad);
  }

  void draw_all_roads(const View& view) {
    const RoadIndex& road_index = view.profile().road_index();
    road_index.for_each_part_near(raster_.corner,
                                  raster_.place(static_cast<double>(raster_.columns), static_cast<double>(rows_)),
                                  [&](const RoadIndex::Part& part) {
                                    if (view.roads().network().arcs[forward_arc(part.segment)].has(Arc::kFerry)) return;
                                    for (std::size_t i = 1; i < part.points.size(); ++i)
                                      draw({part.points[i - 1].degrees(), part.points[i].degrees(), kBeyond, kBeyond});
                                  });
  }

  void draw(const Stroke& stroke) {
    const auto [x, y] = to_grid(stroke.start);
    const auto [end_x, end_y] = to_grid(stroke.end);
    const auto steps = static_cast<std::size_t>(std::min(std::max(std::abs(end_x - x), std::abs(end_y - y)), 1e5)) + 1;
    for (std::size_t step = 0; step <= steps; ++step) {
      const double share = static_cast<double>(step) / static_cast<double>(steps);
      const double column = x + share * (end_x - x);
      const double row = y + share * (end_y - y);
      if (column < 0 || row < 0 || column >= static_cast<double>(raster_.columns) || row >= static_cast<double>(rows_))
        continue;
      float& value = raster_.values[static_cast<std::size_t>(row) * raster_.columns + static_cast<std::size_t>(column)];
      value = std::min(value, stroke.start_value + static_cast<float>(share) * (stroke.end_value - stroke.start_value));
    }
  }

  // Grows the roads by kEnclosure margins, and takes all but one back where open land lies beyond.
  Raster finish() && {
    std::vector<float>& values = raster_.values;
    const std::vector<float> roads = values;
    std::vector<float> distances = flood(values);
    std::vector<float> open_land(values.size());
    std::ranges::transform(distances, open_land.begin(), [&](float squares) {
      return squares > static_cast<float>(kEnclosure * margin_) ? 0 : kNoRoad;
    });
    distances = flood(open_land);
    const std::size_t columns = raster_.columns;
    for (std::size_t i = 0; i < values.size(); ++i) {
      const std::size_t column = i % columns;
      if (i < columns || i + columns >= values.size() || column == 0 || column + 1 == columns) {
        values[i] = kNoRoad;
        continue;
      }
      if (distances[i] <= static_cast<float>((kEnclosure - 1) * margin_)) values[i] = kNoRoad;
      // An outline cuts the corners of squares, so each road gets those around it too.
      for (const std::size_t middle : {i - columns, i, i + columns})
        values[i] = std::min({values[i], roads[middle - 1], roads[middle], roads[middle + 1]});
    }
    return std::move(raster_);
  }

 private:
  Coordinate unwrapped(Coordinate place) const {
    return {origin_.lon + wrap_degrees(place.lon - origin_.lon), place.lat};
  }

  std::pair<double, double> to_grid(Coordinate place) const {
    return {(unwrapped(place).lon - raster_.corner.lon) / raster_.step.lon + 0.5,
            (place.lat - raster_.corner.lat) / raster_.step.lat + 0.5};
  }

  // Gives each kNoRoad the value of the nearest other square, and returns how far that is. By two chamfer passes.
  std::vector<float> flood(std::vector<float>& values) const {
    std::vector<float> distances(values.size());
    std::ranges::transform(values, distances.begin(), [](float value) { return value == kNoRoad ? kNoRoad : 0; });
    const auto columns = static_cast<std::ptrdiff_t>(raster_.columns);
    const auto size = static_cast<std::ptrdiff_t>(values.size());
    const auto pass = [&](std::ptrdiff_t first, std::ptrdiff_t sign) {
      for (std::ptrdiff_t row = first; row > 0 && row < size - 1; row += sign * columns) {
        for (std::ptrdiff_t i = row; i != row + sign * (columns - 1); i += sign) {
          for (const auto& [behind, length] :
               {std::pair(columns + 1, 1.4F), {columns, 1}, {columns - 1, 1.4F}, {1, 1}}) {
            if (distances[i - sign * behind] + length >= distances[i]) continue;
            distances[i] = distances[i - sign * behind] + length;
            values[i] = values[i - sign * behind];
          }
        }
      }
    };
    pass(columns + 1, 1);
    pass(size - columns - 2, -1);
    return distances;
  }

  Coordinate origin_;
  Coordinate low_;
  Coordinate high_;
  int margin_;  // In squares.
  std::size_t rows_;
  Raster raster_;
};

}  // namespace

Raster rasterize(const View& view, Coordinate origin, std::span<const Stroke> strokes) {
  Painter painter(origin, strokes);
  painter.draw_all_roads(view);
  painter.draw({origin, origin, 0, 0});
  for (const Stroke& stroke : strokes) painter.draw(stroke);
  return std::move(painter).finish();
}

}  // namespace waymark
