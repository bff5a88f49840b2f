#include "engine/matching/candidates.h"

#include <algorithm>

#include "engine/matching/observations.h"
#include "engine/snap/road_index.h"

namespace waymark {
namespace {

// The roads that count near one point. At a large junction, a few are all pieces of one carriageway. So more count if
// they are within so many deviations.
constexpr std::size_t kFewRoads = 8;
constexpr std::size_t kMostRoads = 32;
constexpr double kCrowdedDeviations = 3;

void find_by_snapping(const RoutingGraph& graph, Point point, std::vector<Candidate>& found) {
  point.radius_m = search_radius_of(point);
  for (const Snap& snap : graph.nearest(point, Snapping::kAny, kMostRoads)) {
    const ArcId arc = forward_arc(snap.segment);
    if (snap.forward) found.push_back({{arc, snap.offset}, snap.location, snap.distance_m});
    if (snap.backward)
      found.push_back(
          {{opposite(arc), graph.weighting().network().length(arc) - snap.offset}, snap.location, snap.distance_m});
  }
}

// Forwards only, and one for each segment.
void find_feet(const ProfileData& profile, const Point& point, std::vector<Candidate>& found) {
  const double radius_m = search_radius_of(point);
  const Plane plane(point.location);
  const auto [south_west, north_east] = box_around(point.location, radius_m);
  profile.road_index().for_each_part_near(south_west, north_east, [&](const RoadIndex::Part& part) {
    Plane::Foot best = {0, std::pow(radius_m / kMetresPerDegree, 2)};
    std::size_t end = 0;
    for (std::size_t i = 1; i < part.points.size(); ++i) {
      const Plane::Foot foot = plane.foot_on(part.points[i - 1].degrees(), part.points[i].degrees());
      if (foot.square >= best.square) continue;
      best = foot;
      end = i;
    }
    if (end == 0) return;
    const auto offsets = profile.shapes().offsets_of(part.segment);
    const std::size_t last = part.first_piece + end;
    const Candidate foot = {
        {forward_arc(part.segment),
         static_cast<std::int32_t>(std::lrint(offsets[last - 1] + best.share * (offsets[last] - offsets[last - 1])))},
        between(part.points[end - 1].degrees(), part.points[end].degrees(), best.share),
        best.metres()};
    if (found.empty() || found.back().at.arc != foot.at.arc) {
      found.push_back(foot);
    } else if (foot.distance_m < found.back().distance_m) {
      found.back() = foot;
    }
  });
}

}  // namespace

void find_candidates(const RoutingGraph& graph, const Point& point, std::vector<Candidate>& found) {
  found.clear();
  if (point.bearing || point.approach || !point.street.empty()) return find_by_snapping(graph, point, found);
  find_feet(graph.profile(), point, found);
  std::ranges::sort(found, {}, [](const Candidate& each) { return std::pair(each.distance_m, each.at.arc); });
  while (found.size() > kMostRoads ||
         (found.size() > kFewRoads && found.back().distance_m > kCrowdedDeviations * deviation_of(point)))
    found.pop_back();

  const std::size_t roads = found.size();
  found.resize(2 * roads);
  for (std::size_t i = roads; i-- > 0;) {
    const auto [at, location, distance_m] = found[2 * i] = found[i];
    found[2 * i + 1] = {
        {opposite(at.arc), graph.weighting().network().length(at.arc) - at.offset}, location, distance_m};
  }
}

}  // namespace waymark
