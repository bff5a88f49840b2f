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

void append_arrivals(const Weighting& weighting, Position at, std::vector<Arrival>& result) {
  const Network& network = weighting.network();
  const Cost along_arc = weighting.cost(at.arc, 0, at.offset);
  for (const VertexId tail : network.vertices_at(network.from(at.arc))) {
    for (const Move& move : network.moves[tail]) {
      if (move.arc != at.arc) continue;
      if (const Cost cost = weighting.turn_cost(move) + along_arc; cost.weight < kInfinity)
        result.push_back({at, {tail, cost}, move.head});
    }
  }
}

}  // namespace

std::vector<Position> end_positions(const Weighting& weighting, const Snap& snap) {
  const Network& network = weighting.network();
  if (snap.junction == kNone<JunctionId>) return positions_on_segment(network, snap);
  std::vector<Position> positions;
  for (const ArcId exit : network.exits[snap.junction]) {
    if (weighting.admits(opposite(exit))) positions.push_back({opposite(exit), network.length(exit)});
  }
  return positions;
}

Departure depart(const Weighting& weighting, Position from, VertexId head) {
  return {from, {head, weighting.cost(from.arc, from.offset, weighting.network().length(from.arc))}};
}

Departure turn_round(const Weighting& weighting, Position at) {
  const ArcId back = opposite(at.arc);
  return depart(weighting, {back, weighting.network().length(back) - at.offset}, weighting.network().arcs[back].head);
}

Cost last_resort(const Weighting& weighting) {
  const Preferences& preferences = weighting.preferences();
  return {preferences.has_entrances() ? preferences.area_penalty() / 3 : kInfinity / 8, 0, 0};
}

std::vector<Departure> departures(const Weighting& weighting, const Snap& snap) {
  const Network& network = weighting.network();
  std::vector<Departure> result;
  if (snap.junction == kNone<JunctionId>) {
    result.reserve(2);
    for (const Position from : positions_on_segment(network, snap)) {
      result.push_back(depart(weighting, from, network.arcs[from.arc].head));
    }
    return result;
  }
  for (const ArcId exit : network.exits[snap.junction]) {
    if (!weighting.admits(exit)) continue;
    const Cost entry = entry_cost(weighting, exit, [&](ArcId arc) { return weighting.access().arcs[arc]; });
    result.push_back({{exit, 0}, {network.arcs[exit].head, capped(entry + weighting.cost(exit))}, entry});
  }
  return result;
}

std::vector<Arrival> arrivals(const Weighting& weighting, const Snap& snap) {
  std::vector<Arrival> result;
  result.reserve(8);
  for (const Position at : end_positions(weighting, snap)) append_arrivals(weighting, at, result);
  return result;
}

std::vector<Arrival> arrivals(const Weighting& weighting, Position at) {
  std::vector<Arrival> result;
  append_arrivals(weighting, at, result);
  return result;
}

std::vector<Pose> poses(const Weighting& weighting, const Snap& snap) {
  std::vector<Pose> result;
  for (const Position at : end_positions(weighting, snap))
    result.push_back({at, weighting.network().arcs[at.arc].head});
  for (const Arrival& arrival : arrivals(weighting, snap)) {
    if (const Pose pose = {arrival.at, arrival.head}; std::ranges::count(result, pose) == 0) result.push_back(pose);
  }
  return result;
}

std::optional<Cost> direct_cost(const Weighting& weighting, const Departure& departure, Position end) {
  const Position from = departure.from;
  if (from.arc != end.arc || from.offset > end.offset || !weighting.is_open(end.arc, from.offset, end.offset))
    return std::nullopt;
  return departure.entry + weighting.cost(end.arc, from.offset, end.offset);
}

JunctionId junction_under(const Network& network, const Snap& snap) {
  const ArcId arc = forward_arc(snap.segment);
  if (snap.offset == 0) return network.from(arc);
  return snap.offset == network.length(arc) ? network.arcs[arc].to : kNone<JunctionId>;
}

std::vector<SegmentId> segments_at(const Network& network, const Snap& snap) {
  const JunctionId junction = junction_under(network, snap);
  if (junction == kNone<JunctionId>) return {snap.segment};
  std::vector<SegmentId> segments;
  for (const ArcId exit : network.exits[junction]) segments.push_back(segment_of(exit));
  return segments;
}

bool share_junction(const Network& network, const Snap& from, const Snap& to) {
  return (from.junction != kNone<JunctionId> && from.junction == junction_under(network, to)) ||
         (to.junction != kNone<JunctionId> && to.junction == junction_under(network, from));
}

}  // namespace waymark
