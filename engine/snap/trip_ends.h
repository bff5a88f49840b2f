#pragma once

#include <algorithm>
#include <optional>
#include <vector>

#include "engine/search/seed.h"
#include "engine/snap/snap.h"
#include "engine/weighting/weighting.h"

namespace waymark {

// One way to leave a place: along the rest of an arc, to the seed's vertex.
struct Departure {
  Position from;
  Seed seed;     // Unreachable if a closure lies ahead. A stop before that can be reached even so.
  Cost entry{};  // What it costs to set off.
};

// One way to reach a place: by a move from the seed's vertex, cut short.
struct Arrival {
  Position at;
  Seed seed;
  VertexId head;  // Where the whole move leads, for a vehicle that drives on.
};

// How a vehicle stands at a stop, which is all that decides how it may go on.
struct Pose {
  Position at;
  VertexId head;  // Where the rest of its arc leads.

  // Among the poses of one stop, the arc tells the offset.
  bool operator==(const Pose& other) const { return at.arc == other.at.arc && head == other.head; }
};

// Where a vehicle at `snap` may stand after driving there.
std::vector<Position> end_positions(const Weighting& weighting, const Snap& snap);

// Drives the rest of `from`'s arc, to `head`.
Departure depart(const Weighting& weighting, Position from, VertexId head);

// Drives back from there. That is no move, so restrictions start afresh.
Departure turn_round(const Weighting& weighting, Position at);

// What counts against turning round at a stop where the vehicle should drive on. It outweighs any detour and any
// private road. But even twice over, it is better than passing through a destination-only area.
Cost last_resort(const Weighting& weighting);

// What it costs to begin a trip at a junction by `exit`. Starting at a private road's mouth gives no right to cut
// through it. `flags_of(arc)` gives an arc's access flags.
template <class FlagsOf>
Cost entry_cost(const Weighting& weighting, ArcId exit, const FlagsOf& flags_of) {
  const Network& network = weighting.network();
  const unsigned zone = flags_of(exit) & AccessFlags::kZone;
  const auto is_milder = [&](ArcId arc) {
    return (flags_of(arc) & (AccessFlags::kZone | AccessFlags::kBarred)) < zone;
  };
  const auto has_milder_way = [&](ArcId arc) { return is_milder(arc) || is_milder(opposite(arc)); };
  return zone != 0 && std::ranges::any_of(network.exits[network.from(exit)], has_milder_way) ? weighting.entry_penalty()
                                                                                             : Cost{};
}

// For a trip that begins at `snap`.
std::vector<Departure> departures(const Weighting& weighting, const Snap& snap);

std::vector<Arrival> arrivals(const Weighting& weighting, const Snap& snap);
std::vector<Arrival> arrivals(const Weighting& weighting, Position at);

// One for each of the end positions, and more where a restriction may have begun before.
std::vector<Pose> poses(const Weighting& weighting, const Snap& snap);

// The cost of reaching `end` before the departure's arc is over, if it lies ahead on that arc.
std::optional<Cost> direct_cost(const Weighting& weighting, const Departure& departure, Position end);

// The cheapest such trip to `snap`, which no search sees, or kUnreachable. `surcharge(pose)` adds to each.
template <class Surcharge>
Cost cheapest_direct(const Weighting& weighting, std::span<const Departure> starts, const Snap& snap,
                     const Surcharge& surcharge) {
  Cost best = kUnreachable;
  for (const Position end : end_positions(weighting, snap)) {
    for (const Departure& start : starts) {
      const Cost cost = capped(direct_cost(weighting, start, end).value_or(kUnreachable));
      best = std::min(best, capped(cost + surcharge(Pose{end, start.seed.vertex})));
    }
  }
  return best;
}

// Every segment that a trip from or to `snap` may begin or end on.
std::vector<SegmentId> segments_at(const Network& network, const Snap& snap);

// The junction that `snap` lies on, whether or not a bearing ties it to its segment; else kNone.
JunctionId junction_under(const Network& network, const Snap& snap);

// Whether a trip from `from` is at `to` before it moves: they share a junction, and bearings do not tie both.
bool share_junction(const Network& network, const Snap& from, const Snap& to);

template <class End>
std::vector<Seed> seeds_of(const std::vector<End>& ends) {
  std::vector<Seed> seeds;
  seeds.reserve(ends.size());
  for (const End& end : ends) seeds.push_back(end.seed);
  return seeds;
}

}  // namespace waymark
