#include "engine/guidance/tracker.h"

#include <algorithm>
#include <cmath>

#include "engine/snap/snapper.h"

namespace waymark {
namespace {

constexpr double kGpsErrorM = 20;

// A place counts as this much further from the point for each metre that the vehicle would have had to drive to it.
constexpr double kDoubtPerMetre = 0.02;

// A later place must be nearer by this much, so that a vehicle on a junction has not turned yet.
constexpr double kMarginM = 0.15;

}  // namespace

std::optional<Tracker::Fix> Tracker::locate(const Network& network, const Shapes& shapes, const Point& vehicle) const {
  const double reach_m = std::min(kGpsErrorM, vehicle.radius_m.value_or(kGpsErrorM));
  const Plane plane(vehicle.location);
  std::optional<Fix> best;
  double least_doubt_m = INFINITY;
  double best_driven_m = 0;
  const auto consider = [&](const Fix& fix, double distance_m, double driven_m) {
    const double doubt_m = distance_m + kDoubtPerMetre * driven_m;
    if (doubt_m > least_doubt_m - kMarginM || (vehicle.bearing && !fits(*vehicle.bearing, fix.heading))) return;
    best = fix;
    best->snap.wanted = vehicle.location;
    best->snap.distance_m = distance_m;
    least_doubt_m = doubt_m;
    best_driven_m = driven_m;
  };
  if (last_fix_) {
    const double distance_m = great_circle_m(vehicle.location, last_fix_->snap.location);
    if (distance_m <= reach_m) consider(*last_fix_, distance_m, 0);
  }

  VertexId head = leg_path_.head;
  std::int64_t driven = 0;
  for (const Traversal& traversal : leg_path_.traversals) {
    if (kDoubtPerMetre * to_metres(driven) > least_doubt_m) break;
    const ArcId arc = traversal.arc;
    if (&traversal != leg_path_.traversals.data()) head = std::ranges::find(network.moves[head], arc, &Move::arc)->head;
    for_each_piece(shapes, traversal, [&](std::size_t first, std::size_t second, std::int32_t from, std::int32_t to) {
      const Coordinate start = place_on(shapes, arc, from);
      const Coordinate end = place_on(shapes, arc, to);
      const Plane::Foot foot = plane.foot_on(start, end);
      if (foot.metres() > reach_m) return;
      const std::int32_t offset = from + static_cast<std::int32_t>(std::lround(foot.share * (to - from)));
      const Snap snap = {
          .segment = segment_of(arc),
          .piece = static_cast<std::uint32_t>(std::min(first, second) - shapes.extents[segment_of(arc)].first_point),
          .offset = is_forward(arc) ? offset : network.length(arc) - offset,
          .location = place_on(shapes, arc, offset),
          .junction = kNone<JunctionId>};
      const double heading = bearing_degrees(shapes.location(first).degrees(), shapes.location(second).degrees());
      consider({{arc, offset}, head, heading, snap}, foot.metres(), to_metres(driven + offset - traversal.from));
    });
    driven += traversal.to - traversal.from;
  }
  return last_fix_ || vehicle.bearing || best_driven_m > 0 ? best : std::nullopt;
}

}  // namespace waymark
