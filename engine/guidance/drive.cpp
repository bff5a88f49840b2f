#include "engine/guidance/drive.h"

#include <algorithm>

namespace waymark {

std::vector<Travel> travels_along(const Network& network, std::span<const ArcId> arcs, std::int32_t start,
                                  std::int32_t end) {
  // Filled in place: copying each from the stack would make it wait for its length.
  std::vector<Travel> travels(arcs.size());
  for (std::size_t i = 0; i < arcs.size(); ++i) {
    travels[i].arc = arcs[i];
    travels[i].to = network.length(arcs[i]);
  }
  travels.front().from = start;
  travels.back().to = end;
  return travels;
}

void find_turns(const Roads& roads, Drive& drive) {
  if (drive.travels.empty()) return;
  VertexId vertex = drive.head;
  for (Travel& travel : std::span(drive.travels).subspan(1)) {
    const auto moves = roads.network().moves[vertex];
    const Move& move = *std::ranges::find(moves, travel.arc, &Move::arc);
    travel.tail = std::exchange(vertex, move.head);
    travel.turn = roads.turn_cost(move);
  }
  drive.travels.front().turn = drive.cost - cost_of(roads, drive.travels);  // What it cost to set off.
}

Cost cost_of(const Roads& roads, std::span<const Travel> travels) {
  Cost cost{};
  for (const Travel& travel : travels) cost = cost + travel.turn + roads.cost(travel.arc, travel.from, travel.to);
  return cost;
}

void append(Drive& drive, const Drive& next) {
  drive.cost = drive.cost + next.cost;
  for (const Travel& travel : next.travels) {
    Travel* const last = drive.travels.empty() ? nullptr : &drive.travels.back();
    if (&travel == next.travels.data() && last != nullptr && last->arc == travel.arc && last->to == travel.from) {
      last->to = travel.to;
      last->turn = last->turn + travel.turn;
    } else if (last != nullptr && last->from == last->to) {
      *last = {travel.arc, travel.from, travel.to, travel.tail, last->turn + travel.turn};
    } else {
      drive.travels.push_back(travel);
    }
  }
}

Coordinate place_on(const Shapes& shapes, ArcId arc, std::int32_t offset) {
  const auto offsets = shapes.offsets_of(segment_of(arc));
  const auto points = shapes.points[segment_of(arc)];
  if (!is_forward(arc)) offset = offsets.back() - offset;
  const auto end =
      static_cast<std::size_t>(std::lower_bound(offsets.begin() + 1, offsets.end() - 1, offset) - offsets.begin());
  if (offset == offsets[end]) return points[end].degrees();
  const double share = static_cast<double>(offset - offsets[end - 1]) / (offsets[end] - offsets[end - 1]);
  return between(points[end - 1].degrees(), points[end].degrees(), share);
}

void append_points(const Shapes& shapes, std::span<const Travel> travels, std::vector<Coordinate>& line) {
  for (std::size_t i = 0; i < travels.size(); ++i) {
    const Travel& travel = travels[i];
    // Whole arcs are nearly all, and need no offsets.
    if (travel.from == 0 && i + 1 < travels.size() && travels[i + 1].from == 0) {
      const auto points = shapes.points[segment_of(travel.arc)];
      for (std::size_t k = 1; k < points.size(); ++k)
        line.push_back(points[is_forward(travel.arc) ? k : points.size() - 1 - k].degrees());
      continue;
    }
    for_each_piece(shapes, travel, [&](std::size_t, std::size_t end_point, std::int32_t, std::int32_t to) {
      line.push_back(to == travel.to ? place_on(shapes, travel.arc, to) : shapes.points.items[end_point].degrees());
    });
  }
}

}  // namespace waymark
