#include "engine/matching/fill_in.h"

#include "engine/matching/observations.h"

namespace waymark {
namespace {

// A place along a path.
struct Foot {
  std::size_t traversal = 0;
  std::int32_t offset = 0;
  double metres = INFINITY;  // From the point.
};

Foot nearest_on(const Shapes& shapes, std::span<const Traversal> traversals, Coordinate point) {
  Foot best;
  const Plane plane(point);
  for (std::size_t i = 0; i < traversals.size(); ++i) {
    const ArcId arc = traversals[i].arc;
    const auto consider = [&](std::size_t, std::size_t, std::int32_t from, std::int32_t to) {
      const Plane::Foot foot = plane.foot_on(place_on(shapes, arc, from), place_on(shapes, arc, to));
      if (foot.metres() < best.metres)
        best = {i, from + static_cast<std::int32_t>(std::lround(foot.share * (to - from))), foot.metres()};
    };
    consider(0, 0, traversals[i].from, traversals[i].from);
    for_each_piece(shapes, traversals[i], consider);
  }
  return best;
}

// Takes the part up to `foot` off the path.
LegPath take_first_part(const Weighting& weighting, LegPath& leg_path, const Foot& foot) {
  const auto cut = leg_path.traversals.begin() + static_cast<std::ptrdiff_t>(foot.traversal);
  LegPath part = {.traversals = {leg_path.traversals.begin(), cut + 1}};
  part.traversals.back().to = foot.offset;
  part.cost = cost_of(weighting, part.traversals);
  *cut = {cut->arc, foot.offset, cut->to};
  leg_path.traversals.erase(leg_path.traversals.begin(), cut);
  leg_path.cost = leg_path.cost - part.cost;
  return part;
}

}  // namespace

std::vector<Fix> fill_in(const RoutingGraph& graph, std::span<const Point> points, std::vector<Fix> chain) {
  const Shapes& shapes = graph.profile().shapes();
  std::vector<Fix> filled = {chain.front()};
  for (Fix& next : std::span(chain).subspan(1)) {
    for (std::size_t point = filled.back().point + 1; point < next.point; ++point) {
      const Foot foot = nearest_on(shapes, next.leg_path.traversals, points[point].location);
      // A parked vehicle's fixes creep forward by as much as its points stray.
      if (foot.metres > 2 * search_radius_of(points[point])) continue;
      const Position at = {next.leg_path.traversals[foot.traversal].arc, foot.offset};
      filled.push_back({point, at, take_first_part(graph.weighting(), next.leg_path, foot), next.alternatives});
    }
    filled.push_back(std::move(next));
  }
  return filled;
}

}  // namespace waymark
