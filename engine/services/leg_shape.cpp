#include "engine/services/leg_shape.h"

namespace waymark {
namespace {

// An arc's points in the order travelled.
class ArcPoints {
 public:
  ArcPoints(const Shapes& shapes, ArcId arc)
      : offsets_(shapes.offsets_of(segment_of(arc))),
        first_(shapes.points.first[index(segment_of(arc))]),
        forward_(is_forward(arc)) {}

  std::size_t size() const { return offsets_.size(); }

  // The `i`-th point's position in the arrays that go by point.
  std::size_t point(std::size_t i) const { return first_ + (forward_ ? i : size() - 1 - i); }
  std::int32_t offset(std::size_t i) const {
    return forward_ ? offsets_[i] : offsets_.back() - offsets_[size() - 1 - i];
  }

 private:
  std::span<const std::int32_t> offsets_;
  std::size_t first_;
  bool forward_;
};

// Calls `visit(start_point, end_point, from_offset, to_offset)` for each piece of one arc that the leg drives on.
template <class Visit>
void for_each_piece(const Shapes& shapes, const LegPath& leg, std::size_t arc_position, const Visit& visit) {
  const ArcPoints points(shapes, leg.arcs[arc_position]);
  const std::int32_t start = arc_position == 0 ? leg.start_offset : 0;
  const std::int32_t end = arc_position + 1 == leg.arcs.size() ? leg.end_offset : INT32_MAX;
  for (std::size_t i = 1; i < points.size(); ++i) {
    const std::int32_t from = std::max(start, points.offset(i - 1));
    const std::int32_t to = std::min(end, points.offset(i));
    if (from < to) visit(points.point(i - 1), points.point(i), from, to);
  }
}

}  // namespace

void append_inner_points(const Shapes& shapes, const LegPath& leg, std::vector<Coordinate>& line) {
  const std::size_t size_before = line.size();
  for (std::size_t position = 0; position < leg.arcs.size(); ++position) {
    if (position == 0 || position + 1 == leg.arcs.size()) {
      for_each_piece(shapes, leg, position, [&](std::size_t, std::size_t end_point, std::int32_t, std::int32_t) {
        line.push_back(shapes.points.items[end_point].degrees());
      });
      continue;
    }
    // Whole arcs are nearly all, and need no offsets.
    const ArcId arc = leg.arcs[position];
    const auto points = shapes.points[segment_of(arc)];
    for (std::size_t i = 1; i < points.size(); ++i)
      line.push_back(points[is_forward(arc) ? i : points.size() - 1 - i].degrees());
  }
  if (line.size() > size_before) line.pop_back();  // The last piece ends at the stop.
}

std::vector<Piece> leg_pieces(const ProfileData& profile, const LegPath& leg, const Snap& start) {
  const Network& network = profile.network();
  const Array<std::int64_t>& nodes = profile.osm_ids().nodes;
  std::vector<Piece> pieces;
  for (std::size_t position = 0; position < leg.arcs.size(); ++position) {
    const ArcId arc = leg.arcs[position];
    for_each_piece(profile.shapes(), leg, position,
                   [&](std::size_t start_point, std::size_t end_point, std::int32_t from, std::int32_t to) {
                     const Cost cost = network.cost_up_to(arc, to) - network.cost_up_to(arc, from);
                     pieces.push_back({nodes[start_point], nodes[end_point], to_seconds(cost.duration),
                                       to_metres(cost.distance), to_seconds(cost.weight)});
                   });
  }
  if (pieces.empty()) {
    const std::size_t point = profile.shapes().points.first[index(start.segment)] + start.piece;
    pieces.push_back({.from_node = nodes[point], .to_node = nodes[point + 1]});
  }
  return pieces;
}

}  // namespace waymark
