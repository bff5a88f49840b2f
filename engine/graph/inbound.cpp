#include "engine/graph/inbound.h"

namespace waymark {

Inbound::Inbound(const Network& network) {
  for (const JunctionId junction : network.exits.ids())
    junction_of.resize(index(network.first_vertex[index(junction) + 1]), junction);
  moves = group_into_lists<VertexId, Entry>(network.moves.size(), [&](const auto& add) {
    for (const VertexId tail : network.moves.ids()) {
      for (const Move& move : network.moves[tail])
        add(move.head, {tail, static_cast<std::uint32_t>(network.position(move))});
    }
  });
}

}  // namespace waymark
