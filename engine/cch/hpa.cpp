#include "engine/cch/hpa.h"

namespace waymark {

Overlay::Overlay(const Dissection& dissection, const Cells& cells, const Metric& metric, const Weighting& weighting,
                 Seeds sources, Seeds targets)
    : dissection_(dissection), cells_(cells), metric_(metric), weighting_(weighting) {
  for (const Seeds seeds : {sources, targets}) {
    for (const Seed& seed : seeds) {
      if (!is_shown(cells.cell_of[seed.vertex])) shown_.push_back(cells.cell_of[seed.vertex]);
    }
  }
}

Cost Overlay::trace(std::span<const VertexId> vertices, std::vector<ArcId>* arcs) const {
  Cost cost{};
  std::vector<Hop> hops;
  for (std::size_t i = 1; i < vertices.size(); ++i) {
    Shortest best = kNoPath;
    for_each_step(vertices[i - 1], [&](VertexId head, const Shortest& step) {
      if (head == vertices[i] && step.cost < best.cost) best = step;
    });
    cost = cost + best.cost;
    hops.push_back({best.via, dissection_.depth_of(vertices[i - 1]), dissection_.depth_of(vertices[i])});
  }
  if (arcs != nullptr) *arcs = Unpacker().unpack(dissection_, metric_, hops);
  return cost;
}

}  // namespace waymark
