#include "engine/guidance/crossing.h"

#include <algorithm>

namespace waymark {
namespace {

// Mappers draw the first metres of a road with little care for their direction.
constexpr std::int32_t kLookAhead = 150;  // Decimetres.

bool may_turn_onto(const Roads& roads, VertexId tail, ArcId arc) {
  if (!roads.is_open(arc, 0, 1)) return false;
  if (tail == kNone<VertexId>) return true;
  return std::ranges::any_of(roads.network().moves[tail], [&](const Move& move) {
    return move.arc == arc && roads.turn_cost(move).weight < kInfinity;
  });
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

std::set<Exclude> kinds_of(const Arc& arc) {
  std::set<Exclude> kinds;
  for (std::size_t i = 0; i < kFlagOfExclude.size(); ++i) {
    if (arc.has(kFlagOfExclude[i])) kinds.insert(static_cast<Exclude>(i));
  }
  return kinds;
}

Crossing cross(const Roads& roads, const Shapes& shapes, const Travel& before, const Travel& after) {
  const Network& network = roads.network();
  Crossing crossing = {place_on(shapes, after.arc, after.from), before.arc, heading_at(shapes, before.arc, before.to)};
  const auto add = [&](ArcId arc, std::int32_t offset, bool may_enter) {
    const double bearing = heading_from(shapes, arc, offset);
    crossing.branches.push_back({arc, bearing, turn_degrees(crossing.heading, bearing), may_enter});
  };
  if (after.from > 0) {
    add(before.arc, before.to, roads.admits(before.arc));
    add(after.arc, after.from, true);
  } else {
    for (const ArcId exit : network.exits[network.from(after.arc)])
      add(exit, 0, exit == after.arc || may_turn_onto(roads, after.tail, exit));
  }
  std::ranges::sort(crossing.branches, {}, [](const Crossing::Branch& branch) {
    return std::pair(whole_degrees(branch.bearing), branch.arc);
  });
  crossing.taken = static_cast<std::size_t>(std::ranges::find(crossing.branches, after.arc, &Crossing::Branch::arc) -
                                            crossing.branches.begin());
  return crossing;
}

Intersection Crossing::described(const Network& network) const {
  Intersection intersection = {.location = location, .out = taken, .kinds = kinds_of(network.arcs[out().arc])};
  intersection.roads.reserve(branches.size());
  for (const Branch& branch : branches) {
    if (branch.arc == opposite(in)) intersection.in = intersection.roads.size();
    intersection.roads.push_back({whole_degrees(branch.bearing), branch.may_enter});
  }
  return intersection;
}

}  // namespace waymark
