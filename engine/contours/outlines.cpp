#include "engine/contours/outlines.h"

#include <algorithm>
#include <array>

#include "engine/base/simplify.h"

namespace waymark {
namespace {

// In squares. Rings are at least 0.7 apart, so they stay apart.
constexpr double kToleranceInSquares = 0.3;

// A hole with fewer sides than this is noise.
constexpr std::size_t kSmallestHole = 12;

// Marching squares: a ring joins the middles of the sides between squares inside and outside.
// Squares that share only a corner belong together.
class Tracer {
 public:
  explicit Tracer(const Raster& raster)
      : raster_(raster),
        columns_(static_cast<std::ptrdiff_t>(raster.columns)),
        steps_({1, columns_, -1, -columns_}),
        is_inside_(raster.is_inside),
        polygon_of_(is_inside_.size(), kUnknown),
        is_traced_(is_inside_.size()) {}

  // Going along the rows, a polygon's outline is met before its holes. Each run of squares belongs to the ring at its
  // start.
  std::vector<Polygon> run() && {
    std::uint32_t current = kUnknown;
    for (std::ptrdiff_t square = 1; square + 1 < std::ssize(is_inside_); ++square) {
      if (is_inside_[square] == 0) continue;
      if (is_inside_[square - 1] == 0) {
        if (polygon_of_[square] == kUnknown)
          polygons_.push_back({trace(square, kWest, static_cast<std::uint32_t>(polygons_.size()), 0)});
        current = polygon_of_[square];
      }
      if (is_inside_[square + 1] == 0 && is_traced_[square] == 0) {
        if (auto hole = trace(square, kEast, current, kSmallestHole); !hole.empty())
          polygons_[current].holes.push_back(std::move(hole));
      }
    }
    std::ranges::stable_sort(polygons_, std::greater(), [](const Polygon& polygon) { return polygon.outline.size(); });
    return std::move(polygons_);
  }

 private:
  static constexpr std::uint32_t kUnknown = UINT32_MAX;
  enum Side : std::size_t { kEast, kNorth, kWest, kSouth };

  // With the inside on its left. Empty if it has fewer than `least_sides`.
  std::vector<Coordinate> trace(std::ptrdiff_t first_square, std::size_t first_side, std::uint32_t polygon,
                                std::size_t least_sides) {
    constexpr std::array kHalfEast = {0.5, 0.0, -0.5, 0.0};
    std::vector<PlanePoint> ring;
    std::ptrdiff_t square = first_square;
    std::size_t side = first_side;
    do {
      if (side == kWest) polygon_of_[square] = polygon;
      if (side == kEast) is_traced_[square] = 1;
      const auto [row, column] = std::div(square, columns_);
      ring.push_back(
          {static_cast<double>(column) + kHalfEast[side], static_cast<double>(row) + kHalfEast[(side + 3) % 4]});
      const std::ptrdiff_t ahead = square + steps_[(side + 1) % 4];
      if (is_inside_[ahead + steps_[side]] != 0) {
        square = ahead + steps_[side];
        side = (side + 3) % 4;
      } else if (is_inside_[ahead] != 0) {
        square = ahead;
      } else {
        side = (side + 1) % 4;
      }
    } while (square != first_square || side != first_side);
    if (ring.size() < least_sides) return {};

    ring.push_back(ring.front());
    std::vector<Coordinate> places;
    for (const std::size_t kept : simplify(ring, kToleranceInSquares))
      places.push_back(raster_.place(ring[kept].x, ring[kept].y));
    return places;
  }

  const Raster& raster_;
  std::ptrdiff_t columns_;
  std::array<std::ptrdiff_t, 4> steps_;  // By Side.
  std::span<const std::uint8_t> is_inside_;
  std::vector<std::uint32_t> polygon_of_;  // Known once the square's western side is traced.
  std::vector<std::uint8_t> is_traced_;    // Its eastern side.
  std::vector<Polygon> polygons_;
};

}  // namespace

std::vector<Polygon> outlines_of(const Raster& raster) { return Tracer(raster).run(); }

}  // namespace waymark
