#include "engine/snap/trip_ends.h"

#include <algorithm>

namespace waymark {
namespace {

std::vector<Position> positions_on_segment(const Network& network, const Snap& snap) {
  if (!snap.facing.empty()) return snap.facing;
  std::vector<Position> positions;
  positions.reserve(2);
  const ArcId forward = forward_arc(snap.segment);
  if (snap.forward) positions.push_back({forward, snap.offset});
  if (snap.backward) positions.push_back({opposite(forward), network.length(forward) - snap.offset});
  return positions;
}

void append_arrivals(const Roads& roads, Position at, std::vector<Arrival>& result) {
  const Network& network = roads.network();
  const Cost along_arc = roads.cost(at.arc, 0, at.offset);
  for (const VertexId tail : network.vertices_at(network.from(at.arc))) {
    for (const Move& move : network.moves[tail]) {
      if (move.arc != at.arc) continue;
      if (const Cost cost = roads.turn_cost(move) + along_arc; cost.weight < kInfinity)
        result.push_back({at, {tail, cost}, move.head});
    }
  }
}

}  // namespace

std::vector<Position> end_positions(const Roads& roads, const Snap& snap) {
  const Network& network = roads.network();
  if (snap.junction == kNone<JunctionId>) return positions_on_segment(network, snap);
  std::vector<Position> positions;
  for (const ArcId exit : network.exits[snap.junction]) {
    if (roads.admits(opposite(exit))) positions.push_back({opposite(exit), network.length(exit)});
  }
  return positions;
}

Departure depart(const Roads& roads, Position from, VertexId head) {
  return {from, {head, roads.cost(from.arc, from.offset, roads.network().length(from.arc))}};
}

Departure turn_round(const Roads& roads, Position at) {
  const ArcId back = opposite(at.arc);
  return depart(roads, {back, roads.network().length(back) - at.offset}, roads.network().arcs[back].head);
}

std::vector<Departure> departures(const Roads& roads, const Snap& snap) {
  const Network& network = roads.network();
  std::vector<Departure> result;
  if (snap.junction == kNone<JunctionId>) {
    result.reserve(2);
    for (const Position from : positions_on_segment(network, snap)) {
      result.push_back(depart(roads, from, network.arcs[from.arc].head));
    }
    return result;
  }
  // Starting at a private road's mouth gives no right to cut through it.
  const auto exits = network.exits[snap.junction];
  unsigned mildest = UINT32_MAX;
  for (const ArcId exit : exits) {
    for (const ArcId arc : {exit, opposite(exit)}) {
      if (roads.admits(arc)) mildest = std::min(mildest, roads.permits().zone(arc));
    }
  }
  for (const ArcId exit : exits) {
    if (!roads.admits(exit)) continue;
    const Cost entry = roads.permits().zone(exit) > mildest ? kEntryPenalty : Cost{};
    result.push_back({{exit, 0}, {network.arcs[exit].head, capped(entry + roads.cost(exit))}, entry});
  }
  return result;
}

std::vector<Arrival> arrivals(const Roads& roads, const Snap& snap) {
  std::vector<Arrival> result;
  result.reserve(8);
  for (const Position at : end_positions(roads, snap)) append_arrivals(roads, at, result);
  return result;
}

std::vector<Arrival> arrivals(const Roads& roads, Position at) {
  std::vector<Arrival> result;
  append_arrivals(roads, at, result);
  return result;
}

std::optional<Cost> direct_cost(const Roads& roads, const Departure& departure, Position end) {
  const Position from = departure.from;
  if (from.arc != end.arc || from.offset > end.offset || !roads.is_open(end.arc, from.offset, end.offset))
    return std::nullopt;
  return departure.entry + roads.cost(end.arc, from.offset, end.offset);
}

JunctionId junction_under(const Network& network, const Snap& snap) {
  const ArcId arc = forward_arc(snap.segment);
  if (snap.offset == 0) return network.from(arc);
  return snap.offset == network.length(arc) ? network.arcs[arc].to : kNone<JunctionId>;
}

bool share_junction(const Network& network, const Snap& from, const Snap& to) {
  return (from.junction != kNone<JunctionId> && from.junction == junction_under(network, to)) ||
         (to.junction != kNone<JunctionId> && to.junction == junction_under(network, from));
}

}  // namespace waymark
