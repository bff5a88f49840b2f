#pragma once

#include <span>
#include <vector>

#include "engine/graph/shapes.h"
#include "engine/weighting/weighting.h"

namespace waymark {

// A turn, and a part of the arc that it leads onto.
struct Traversal {
  ArcId arc;
  std::int32_t from;
  std::int32_t to;
  // These two are known only after `find_turns`.
  VertexId tail = kNone<VertexId>;  // None without a turn: at the start, and after turning round at a stop.
  Cost turn{};
};

// The way from one stop to the next.
struct LegPath {
  Cost cost{};
  std::vector<Traversal> traversals;  // None if the vehicle stays on a junction. Only the first and last may be empty.
  VertexId head = kNone<VertexId>;    // Where the first arc leads.
};

// A sum of costs. One leg's fit a Cost, but not those of many.
struct Total {
  std::int64_t weight = 0;
  std::int64_t duration = 0;
  std::int64_t distance = 0;

  void add(Cost cost) {
    weight += cost.weight;
    duration += cost.duration;
    distance += cost.distance;
  }

  double reported_weight(const Network& network) const {
    return network.weighs_distance != 0 ? to_metres(weight) : to_seconds(weight);
  }
};

// All of each arc, but the first from `start` and the last up to `end`.
std::vector<Traversal> traversals_along(const Network& network, std::span<const ArcId> arcs, std::int32_t start,
                                        std::int32_t end);

// Replays a path that no `append` has made.
void find_turns(const Weighting& weighting, LegPath& leg_path);

// They must have their turns. A road that is barred, as a trace may take one, costs what it would if it were not.
Cost cost_of(const Weighting& weighting, std::span<const Traversal> traversals);

// Goes on through a point that is no stop. There, the path may turn round. Its cost is left as it is: see Total.
void append(LegPath& leg_path, const LegPath& next);

// The place `offset` decimetres along an arc.
Coordinate place_on(const Shapes& shapes, ArcId arc, std::int32_t offset);

// Appends the nodes that the traversals pass after their start, and their end.
void append_points(const Shapes& shapes, std::span<const Traversal> traversals, std::vector<Coordinate>& line);

// Calls `visit(start_point, end_point, from_offset, to_offset)` for each piece that the traversal drives on.
template <class Visit>
void for_each_piece(const Shapes& shapes, const Traversal& traversal, const Visit& visit) {
  const ArcPoints points(shapes, traversal.arc);
  std::int32_t from = traversal.from;
  for (std::size_t i = points.first_beyond(from); i < points.size() && from < traversal.to; ++i) {
    const std::int32_t to = std::min(traversal.to, points.offset(i));
    visit(points.point(i - 1), points.point(i), std::exchange(from, to), to);
  }
}

}  // namespace waymark
