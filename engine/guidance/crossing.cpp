#include "engine/guidance/crossing.h"

#include <algorithm>

namespace waymark {
namespace {

bool carries_traffic(const Arc& arc) { return arc.is_usually_open() || arc.has(Arc::kBanned); }

bool may_turn_onto(const Weighting& weighting, VertexId tail, ArcId arc) {
  if (!weighting.is_open(arc, 0, 1)) return false;
  if (tail == kNone<VertexId>) return true;
  return std::ranges::any_of(weighting.network().moves[tail], [&](const Move& move) {
    return move.arc == arc && weighting.turn_cost(move).weight < kInfinity;
  });
}

Crossing::Branch branch_for(const SideRoad& road, double heading) {
  const double bearing = static_cast<double>(road.bearing) / SideRoad::kTicksPerDegree;
  return {.arc = kNone<ArcId>,
          .bearing = bearing,
          .angle = turn_degrees(heading, bearing),
          .road_class = road.road_class,
          .is_link = road.has(SideRoad::kLink),
          .may_enter = false,
          .is_outbound = road.has(SideRoad::kOutbound),
          .is_inbound = road.has(SideRoad::kInbound),
          .is_exit = road.has(SideRoad::kOutbound)};
}

}  // namespace

double heading_from(const Shapes& shapes, ArcId arc, std::int32_t offset) {
  const std::int32_t length = shapes.offsets_of(segment_of(arc)).back();
  offset = std::min(offset, length - 1);
  return bearing_degrees(place_on(shapes, arc, offset), place_on(shapes, arc, std::min(offset + kLookAhead, length)));
}

double heading_at(const Shapes& shapes, ArcId arc, std::int32_t offset) {
  return std::fmod(heading_from(shapes, opposite(arc), shapes.offsets_of(segment_of(arc)).back() - offset) + 180, 360);
}

int whole_degrees(double bearing) { return static_cast<int>(std::lround(bearing) % 360); }

std::set<Exclude> kinds_of(const Weighting& weighting, ArcId arc) {
  std::set<Exclude> kinds;
  for (std::size_t i = 0; i < kFlagOfExclude.size(); ++i) {
    if ((weighting.kinds(arc) & kFlagOfExclude[i]) != 0) kinds.insert(static_cast<Exclude>(i));
  }
  return kinds;
}

Crossing cross(const Weighting& weighting, const Roadside& roadside, const Traversal& before, const Traversal& after) {
  const Shapes& shapes = roadside.shapes;
  const Network& network = weighting.network();
  Crossing crossing = {place_on(shapes, after.arc, after.from), before.arc, heading_at(shapes, before.arc, before.to)};
  const auto add = [&](ArcId arc, std::int32_t offset, bool may_enter) {
    const double bearing = heading_from(shapes, arc, offset);
    const Arc& road = network.arcs[arc];
    crossing.branches.push_back(
        {.arc = arc,
         .bearing = bearing,
         .angle = turn_degrees(crossing.heading, bearing),
         .road_class = road.road_class,
         .is_link = road.is_link,
         .may_enter = may_enter,
         .is_outbound = carries_traffic(road),
         .is_inbound = carries_traffic(network.arcs[opposite(arc)]),
         .is_exit = carries_traffic(road) && !road.has(Arc::kRoundabout) && !road.has(Arc::kDriveway)});
  };
  if (after.from > 0) {
    const bool turns_round = after.arc != before.arc;
    add(opposite(after.arc), network.length(after.arc) - after.from, turns_round && weighting.admits(before.arc));
    add(after.arc, after.from, true);
  } else {
    const JunctionId junction = network.from(after.arc);
    for (const ArcId exit : network.exits[junction])
      add(exit, 0, exit == after.arc || may_turn_onto(weighting, after.tail, exit));
    crossing.is_mini_roundabout = roadside.markings.is_mini_roundabout(junction);
    crossing.exit_number = roadside.markings.exit_number(shapes, junction);
  }
  for (const SideRoad& road : roadside.side_roads.along(shapes, segment_of(after.arc))) {
    if (road.offset_on(shapes, after.arc) == after.from)
      crossing.branches.push_back(branch_for(road, crossing.heading));
  }
  std::ranges::sort(crossing.branches, {}, [](const Crossing::Branch& branch) {
    return std::pair(whole_degrees(branch.bearing), branch.arc);
  });
  crossing.taken = static_cast<std::size_t>(std::ranges::find(crossing.branches, after.arc, &Crossing::Branch::arc) -
                                            crossing.branches.begin());
  return crossing;
}

Intersection Crossing::described(const Weighting& weighting) const {
  Intersection intersection = {.location = location, .out = taken, .kinds = kinds_of(weighting, out().arc)};
  intersection.roads.reserve(branches.size());
  for (const Branch& branch : branches) {
    if (branch.arc == opposite(in)) intersection.in = intersection.roads.size();
    intersection.roads.push_back({whole_degrees(branch.bearing), branch.may_enter});
  }
  return intersection;
}

}  // namespace waymark
