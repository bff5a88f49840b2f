#include "engine/search/straight_line.h"

namespace waymark {
namespace {

double weight_per_metre_of(const Places& places, VertexId tail, const Move& move, Weight weight) {
  constexpr double kMargin = 1 - 1e-6;  // Rounding must never lift an estimate above the truth.
  const double metres = chord_m(places.of[tail], places.of[move.head]);
  return metres > 0 && weight < kInfinity ? weight / metres * kMargin : kInfinity;
}

}  // namespace

Places::Places(const Network& network, const Shapes& shapes) : of(network.moves.size()) {
  for (const JunctionId junction : network.exits.ids()) {
    const SpacePoint place = to_space(shapes.start_of(network.exits[junction].front()).degrees());
    for (const VertexId vertex : network.vertices_at(junction)) of[vertex] = place;
  }
  for (const VertexId tail : network.moves.ids()) {
    for (const Move& move : network.moves[tail]) {
      const Cost least = network.turn_cost(move) + network.arcs[move.arc].cost;
      weight_per_metre = std::min(weight_per_metre, weight_per_metre_of(*this, tail, move, least.weight));
    }
  }
}

StraightLine::StraightLine(const Places& places, const Weighting& weighting)
    : places_(&places), weight_per_metre_(places.weight_per_metre) {
  const Network& network = weighting.network();
  const auto look_at = [&](VertexId tail) {
    for (const Move& move : network.moves[tail])
      weight_per_metre_ =
          std::min(weight_per_metre_, weight_per_metre_of(places, tail, move, weighting.cost(move).weight));
  };
  weighting.live()->for_each([&](const Stretch& stretch) {
    for (const VertexId tail : network.vertices_at(network.from(stretch.arc))) look_at(tail);
  });
  for (const VertexId tail : IdRange<VertexId>(weighting.may_be_lighter() ? network.moves.size() : 0)) look_at(tail);
}

}  // namespace waymark
