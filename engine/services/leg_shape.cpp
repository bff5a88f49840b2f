#include "engine/services/leg_shape.h"

namespace waymark {
namespace {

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

std::vector<Piece> leg_pieces(const View& view, const LegPath& leg, const Snap& start) {
  const ProfileData& profile = view.profile();
  const Array<std::int64_t>& nodes = profile.osm_ids().nodes;
  std::vector<Piece> pieces;
  for (std::size_t position = 0; position < leg.arcs.size(); ++position) {
    const ArcId arc = leg.arcs[position];
    const auto live = stretches_on(*view.roads().live(), arc);
    for_each_piece(
        profile.shapes(), leg, position,
        [&](std::size_t start_point, std::size_t end_point, std::int32_t from, std::int32_t to) {
          const Cost cost = view.roads().cost(arc, from, to);
          const auto covers = [&](const Stretch& stretch) { return stretch.from <= from && to <= stretch.to; };
          pieces.push_back({nodes[start_point], nodes[end_point], to_seconds(cost.duration), to_metres(cost.distance),
                            profile.network().reported(cost.weight), std::ranges::any_of(live, covers)});
        });
  }
  if (pieces.empty()) {
    const std::size_t point = profile.shapes().points.first[index(start.segment)] + start.piece;
    pieces.push_back({.from_node = nodes[point], .to_node = nodes[point + 1]});
  }
  return pieces;
}

Breakdown break_down(const Network& network, std::span<const LegPath> legs) {
  std::int64_t toll = 0;
  std::array<std::int64_t, kRoadClasses.size()> by_class{};
  for (const LegPath& leg : legs) {
    for (std::size_t i = 0; i < leg.arcs.size(); ++i) {
      const Arc& arc = network.arcs[leg.arcs[i]];
      const std::int32_t driven =
          (i + 1 == leg.arcs.size() ? leg.end_offset : arc.cost.distance) - (i == 0 ? leg.start_offset : 0);
      by_class.at(index(arc.road_class)) += driven;
      if (arc.has(Arc::kToll)) toll += driven;
    }
  }
  Breakdown breakdown = {.toll_m = to_metres(toll)};
  for (std::size_t i = 0; i < by_class.size(); ++i) {
    if (by_class[i] > 0) breakdown.by_road_class_m.emplace(kRoadClasses[i], to_metres(by_class[i]));
  }
  return breakdown;
}

}  // namespace waymark
