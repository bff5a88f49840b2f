#include "engine/search/straight_line.h"

namespace waymark {

StraightLine::StraightLine(const Network& network, const Shapes& shapes, const Graph& graph) : places_(graph.size()) {
  for (const JunctionId junction : network.exits.ids()) {
    const SpacePoint place = to_space(shapes.start_of(network.exits[junction].front()).degrees());
    for (const VertexId vertex : network.vertices_at(junction)) places_[vertex] = place;
  }
  for (const VertexId tail : graph.ids()) {
    for (const Edge& edge : graph[tail]) {
      const double metres = chord_m(places_[tail], places_[edge.head]);
      if (metres > 0) weight_per_metre_ = std::min(weight_per_metre_, edge.cost / metres);
    }
  }
  weight_per_metre_ *= 1 - 1e-6;  // Rounding must never lift an estimate above the truth.
}

}  // namespace waymark
