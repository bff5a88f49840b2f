#include "engine/matching/fill_in.h"

#include "engine/matching/observations.h"

namespace waymark {
namespace {

// A place along a drive.
struct Foot {
  std::size_t travel = 0;
  std::int32_t offset = 0;
  double metres = INFINITY;  // From the point.
};

Foot nearest_on(const Shapes& shapes, std::span<const Travel> travels, Coordinate point) {
  Foot best;
  const Plane plane(point);
  for (std::size_t i = 0; i < travels.size(); ++i) {
    const ArcId arc = travels[i].arc;
    const auto consider = [&](std::size_t, std::size_t, std::int32_t from, std::int32_t to) {
      const Plane::Foot foot = plane.foot_on(place_on(shapes, arc, from), place_on(shapes, arc, to));
      if (foot.metres() < best.metres)
        best = {i, from + static_cast<std::int32_t>(std::lround(foot.share * (to - from))), foot.metres()};
    };
    consider(0, 0, travels[i].from, travels[i].from);
    for_each_piece(shapes, travels[i], consider);
  }
  return best;
}

// Takes the part up to `foot` off the drive.
Drive take_first_part(const Roads& roads, Drive& drive, const Foot& foot) {
  const auto cut = drive.travels.begin() + static_cast<std::ptrdiff_t>(foot.travel);
  Drive part = {.travels = {drive.travels.begin(), cut + 1}};
  part.travels.back().to = foot.offset;
  part.cost = cost_of(roads, part.travels);
  *cut = {cut->arc, foot.offset, cut->to};
  drive.travels.erase(drive.travels.begin(), cut);
  drive.cost = drive.cost - part.cost;
  return part;
}

}  // namespace

std::vector<Fix> fill_in(const View& view, std::span<const Point> points, std::vector<Fix> chain) {
  const Shapes& shapes = view.profile().shapes();
  std::vector<Fix> filled = {chain.front()};
  for (Fix& next : std::span(chain).subspan(1)) {
    for (std::size_t point = filled.back().point + 1; point < next.point; ++point) {
      const Foot foot = nearest_on(shapes, next.drive.travels, points[point].location);
      // A parked vehicle's fixes creep forward by as much as its points stray.
      if (foot.metres > 2 * search_radius_of(points[point])) continue;
      const Position at = {next.drive.travels[foot.travel].arc, foot.offset};
      filled.push_back({point, at, take_first_part(view.roads(), next.drive, foot), next.alternatives});
    }
    filled.push_back(std::move(next));
  }
  return filled;
}

}  // namespace waymark
