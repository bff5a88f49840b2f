#include "engine/guidance/leg_path.h"

#include <algorithm>

namespace waymark {

std::vector<Traversal> traversals_along(const Network& network, std::span<const ArcId> arcs, std::int32_t start,
                                        std::int32_t end) {
  // Filled in place: copying each from the stack would make it wait for its length.
  std::vector<Traversal> traversals(arcs.size());
  for (std::size_t i = 0; i < arcs.size(); ++i) {
    traversals[i].arc = arcs[i];
    traversals[i].to = network.length(arcs[i]);
  }
  traversals.front().from = start;
  traversals.back().to = end;
  return traversals;
}

void find_turns(const Weighting& weighting, LegPath& leg_path) {
  if (leg_path.traversals.empty()) return;
  VertexId vertex = leg_path.head;
  for (Traversal& traversal : std::span(leg_path.traversals).subspan(1)) {
    const auto moves = weighting.network().moves[vertex];
    const Move& move = *std::ranges::find(moves, traversal.arc, &Move::arc);
    traversal.tail = std::exchange(vertex, move.head);
    traversal.turn = weighting.turn_cost(move);
  }
  leg_path.traversals.front().turn =
      leg_path.cost - cost_of(weighting, leg_path.traversals);  // What it cost to set off.
}

Cost cost_of(const Weighting& weighting, std::span<const Traversal> traversals) {
  Cost cost{};
  const Network& network = weighting.network();
  for (const auto& [arc, from, to, tail, turn] : traversals) {
    Cost along = weighting.cost(arc, from, to);
    if (along.weight == kInfinity) {
      const ArcId usable = network.arcs[arc].is_open() ? arc : opposite(arc);
      along = network.cost_up_to(usable, to) - network.cost_up_to(usable, from);
    }
    cost = cost + turn + along;
  }
  return cost;
}

void append(LegPath& leg_path, const LegPath& next) {
  for (const Traversal& traversal : next.traversals) {
    Traversal* const last = leg_path.traversals.empty() ? nullptr : &leg_path.traversals.back();
    if (&traversal == next.traversals.data() && last != nullptr && last->arc == traversal.arc &&
        last->to == traversal.from) {
      last->to = traversal.to;
      last->turn = last->turn + traversal.turn;
    } else if (last != nullptr && last->from == last->to) {
      *last = {traversal.arc, traversal.from, traversal.to, traversal.tail, last->turn + traversal.turn};
    } else {
      leg_path.traversals.push_back(traversal);
    }
  }
}

Coordinate place_on(const Shapes& shapes, ArcId arc, std::int32_t offset) {
  const auto offsets = shapes.offsets_of(segment_of(arc));
  const auto points = shapes.points_of(segment_of(arc));
  if (!is_forward(arc)) offset = offsets.back() - offset;
  const auto end =
      static_cast<std::size_t>(std::lower_bound(offsets.begin() + 1, offsets.end() - 1, offset) - offsets.begin());
  if (offset == offsets[end]) return points[end].degrees();
  const double share = static_cast<double>(offset - offsets[end - 1]) / (offsets[end] - offsets[end - 1]);
  return between(points[end - 1].degrees(), points[end].degrees(), share);
}

void append_points(const Shapes& shapes, std::span<const Traversal> traversals, std::vector<Coordinate>& line) {
  // All at once, so that the waits for memory overlap.
  std::vector<Shapes::Extent> extents(traversals.size());
  for (const Traversal& traversal : traversals) shapes.extents.prefetch(index(segment_of(traversal.arc)));
  for (std::size_t i = 0; i < traversals.size(); ++i) extents[i] = shapes.extents[segment_of(traversals[i].arc)];
  for (const Shapes::Extent& extent : extents) shapes.geometry->points.prefetch(extent.first_point);

  for (std::size_t i = 0; i < traversals.size(); ++i) {
    const Traversal& traversal = traversals[i];
    // Whole arcs are nearly all, and need no offsets.
    if (traversal.from == 0 && i + 1 < traversals.size() && traversals[i + 1].from == 0) {
      const bool forward = is_forward(traversal.arc);
      const std::size_t count = extents[i].point_count - 1;
      line.resize(line.size() + count);
      const std::size_t step = forward ? 1 : SIZE_MAX;
      std::size_t next = forward ? line.size() - count : line.size() - 1;
      shapes.geometry->points.for_each(extents[i].first_point + (forward ? 1 : 0), count, [&](Location place) {
        line[std::exchange(next, next + step)] = place.degrees();
      });
      continue;
    }
    for_each_piece(shapes, traversal, [&](std::size_t, std::size_t end_point, std::int32_t, std::int32_t to) {
      line.push_back(to == traversal.to ? place_on(shapes, traversal.arc, to) : shapes.location(end_point).degrees());
    });
  }
}

}  // namespace waymark
