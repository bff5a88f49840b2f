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

}  // namespace

std::vector<Position> end_positions(const Network& network, const Snap& snap) {
  if (snap.junction == kNone<JunctionId>) return positions_on_segment(network, snap);
  std::vector<Position> positions;
  for (const ArcId exit : network.exits[snap.junction]) {
    if (network.arcs[opposite(exit)].is_open()) positions.push_back({opposite(exit), network.length(exit)});
  }
  return positions;
}

Departure depart(const Network& network, Position from, VertexId head) {
  return {from, {head, network.arcs[from.arc].cost - network.cost_up_to(from.arc, from.offset)}};
}

std::vector<Departure> departures(const Network& network, const Snap& snap) {
  std::vector<Departure> result;
  if (snap.junction == kNone<JunctionId>) {
    result.reserve(2);
    for (const Position from : positions_on_segment(network, snap)) {
      result.push_back(depart(network, from, network.arcs[from.arc].head));
    }
    return result;
  }
  // Starting at a private road's mouth gives no right to cut through it.
  const auto exits = network.exits[snap.junction];
  std::uint32_t mildest = UINT32_MAX;
  for (const ArcId exit : exits) {
    for (const ArcId arc : {exit, opposite(exit)}) {
      if (network.arcs[arc].is_open()) mildest = std::min(mildest, network.arcs[arc].restriction());
    }
  }
  for (const ArcId exit : exits) {
    const Arc& arc = network.arcs[exit];
    if (!arc.is_open()) continue;
    const TurnCost entry = {0, arc.restriction() > mildest ? kEntryPenaltySeconds : std::uint16_t{0}};
    result.push_back({{exit, 0}, {arc.head, entry.cost() + arc.cost}});
  }
  return result;
}

std::vector<Arrival> arrivals(const Network& network, const Snap& snap) {
  std::vector<Arrival> result;
  result.reserve(8);
  for (const Position at : end_positions(network, snap)) {
    const Cost along_arc = network.cost_up_to(at.arc, at.offset);
    for (const VertexId tail : network.vertices_at(network.from(at.arc))) {
      for (const Move& move : network.moves[tail]) {
        if (move.arc == at.arc) result.push_back({at, {tail, move.turn.cost() + along_arc}, move.head});
      }
    }
  }
  return result;
}

std::optional<Cost> direct_cost(const Network& network, const Departure& departure, Position end) {
  if (departure.from.arc != end.arc || departure.from.offset > end.offset) return std::nullopt;
  return departure.seed.cost - (network.arcs[end.arc].cost - network.cost_up_to(end.arc, end.offset));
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
