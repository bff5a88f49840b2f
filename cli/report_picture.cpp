#include "cli/report_picture.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numbers>

#include "cli/compare_text.h"

namespace waymark::cli {
namespace {

constexpr double kPictureSide = 1000;

using Planar = std::array<double, 2>;

// A square of the Web Mercator map, whose whole is 1 wide.
class Window {
 public:
  explicit Window(const std::array<Coordinate, 2>& corners) {
    const Planar low = mercator({corners[0].lon, corners[1].lat});
    const Planar high = mercator({corners[1].lon, corners[0].lat});
    side_ = std::clamp(1.1 * std::max(high[0] - low[0], high[1] - low[1]), 1e-6, 1.0);
    corner_ = {(low[0] + high[0] - side_) / 2, (low[1] + high[1] - side_) / 2};
  }

  // "x y", in the picture.
  std::string at(Coordinate place) const {
    const double middle_lon = (corner_[0] + side_ / 2) * 360 - 180;
    return at(mercator({middle_lon + std::remainder(place.lon - middle_lon, 360), place.lat}));
  }

  // As a path's data, from the few tiles that cover the window.
  std::string roads(const Router& router, const CompareRequest& request) const {
    const int zoom = std::min(static_cast<int>(std::log2(2 / side_)), 20);
    const double across = std::ldexp(1, zoom);
    const auto tile_at = [&](double position) { return static_cast<int>(std::floor(position * across)); };
    std::string path;
    for (int x = tile_at(corner_[0]); x <= tile_at(corner_[0] + side_); ++x) {
      for (int y = std::max(0, tile_at(corner_[1])); y <= tile_at(corner_[1] + side_) && y < across; ++y) {
        const TileRequest tile = {request.profile, static_cast<std::uint32_t>(x) % (1U << zoom),
                                  static_cast<std::uint32_t>(y), static_cast<std::uint32_t>(zoom), request.vehicle};
        for (const TileRoad& road : router.tile(tile)) path += line(road, {x / across, y / across}, 1 / across);
      }
    }
    return path;
  }

 private:
  static Planar mercator(Coordinate place) {
    const double radians = std::clamp(place.lat, -85.0, 85.0) * std::numbers::pi / 180;
    return {place.lon / 360 + 0.5, 0.5 - std::asinh(std::tan(radians)) / (2 * std::numbers::pi)};
  }

  std::string at(Planar place) const {
    return fmt::format("{} {}", std::lround((place[0] - corner_[0]) / side_ * kPictureSide),
                       std::lround((place[1] - corner_[1]) / side_ * kPictureSide));
  }

  std::string line(const TileRoad& road, Planar tile_corner, double tile_side) const {
    const double unit = tile_side / TileRoad::kExtent;
    std::string path;
    for (const auto [x, y] : road.line)
      path += (path.empty() ? 'M' : 'L') + at(Planar{tile_corner[0] + x * unit, tile_corner[1] + y * unit});
    return path;
  }

  Planar corner_{};
  double side_ = 1;
};

std::string picture(const Window& window, const Exploration& exploration, const SearchSpace& space) {
  std::string visits;
  for (const SearchSpace::Visit& visit : space.visits)
    visits += fmt::format("M{}L{}", window.at(visit.from), window.at(visit.to));
  std::string marks;
  if (space.stats.algorithm == Algorithm::kAlt || space.stats.algorithm == Algorithm::kParallelAlt) {
    for (const Coordinate landmark : exploration.landmarks)
      marks += fmt::format("<path class='landmark' d='M{}m0-13l13 13-13 13-13-13z'/>", window.at(landmark));
  }
  for (std::size_t end = 0; end < 2; ++end) {
    marks += fmt::format("<circle class='end' r='13' fill='{}' transform='translate({})'/>",
                         end == 0 ? "#fff" : "#1d2530", window.at(exploration.waypoints[end].location));
  }
  return fmt::format(
      "<figure class='{0}'><figcaption><b>{0}</b>: {1} settled in {2}</figcaption>"
      "<svg viewBox='0 0 {3} {3}' role='img' aria-label='What {0} explored'><use href='#roads'/>"
      "<path class='visits' d='{4}'/>{5}</svg></figure>\n",
      to_string(space.stats.algorithm), settled_text(static_cast<double>(space.stats.settled)),
      microseconds_text(space.microseconds), kPictureSide, visits, marks);
}

}  // namespace

std::string search_space_pictures(const Router& router, const CompareRequest& request, const Exploration& exploration) {
  std::array<Coordinate, 2> corners = extent(router, request.profile);
  for (const Waypoint& end : exploration.waypoints) {
    const double lon = corners[0].lon + std::remainder(end.location.lon - corners[0].lon, 360);
    corners[0] = {std::min(corners[0].lon, lon), std::min(corners[0].lat, end.location.lat)};
    corners[1] = {std::max(corners[1].lon, lon), std::max(corners[1].lat, end.location.lat)};
  }
  const Window window(corners);
  std::string html =
      fmt::format("<svg class='shared' aria-hidden='true'><defs><path id='roads' class='roads' d='{}'/></defs></svg>\n",
                  window.roads(router, request));
  for (const SearchSpace& space : exploration.searches) html += picture(window, exploration, space);
  return html;
}

}  // namespace waymark::cli
