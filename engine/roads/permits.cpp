#include "engine/roads/permits.h"

namespace waymark {
namespace {

using Turn = Permits::Turn;

IdArray<ArcId, std::uint8_t> permit_arcs(const Network& network, const Signs& signs, const VehicleKind& vehicle) {
  IdArray<ArcId, std::uint8_t> flags(network.arcs.size());
  for (const ArcId id : flags.ids()) {
    const Arc& arc = network.arcs[id];
    const bool is_barred = !arc.is_open() || (arc.flags & vehicle.excluded) != 0;
    flags[id] = static_cast<std::uint8_t>(is_barred ? unsigned{Permits::kBarred} : arc.zone());
  }
  for (const auto [arc, limits] : signs.on_arcs) {
    const Access access = signs.limits[limits].access(vehicle.size);
    if (access == Access::kClosed) flags[arc] = Permits::kBarred;
    if (access == Access::kDestination && flags[arc] == 0) flags[arc] = Permits::kDestination;
  }
  return flags;
}

// `node` is what the junction's own limits say.
void permit_turns(const Network& network, VertexId vertex, ArcId in, Access node, Permits& permits) {
  bool leads_on = false;
  Turn* way_back = nullptr;
  for (const Move& move : network.moves[vertex]) {
    const Access passage = move.arc == opposite(in) ? Access::kOpen : node;
    const bool enters_zone = permits.zone(move.arc) != 0 && permits.zone(move.arc) != permits.zone(in);
    Turn& turn = permits.turns[network.position(move)];
    turn = enters_zone || move.has(Move::kIntrudes) || passage != Access::kOpen ? Turn::kPenalised : Turn::kFree;
    if (passage == Access::kClosed || permits.has(move.arc, Permits::kBarred)) turn = Turn::kBarred;
    if (move.has(Move::kOnlyIfStuck)) {
      way_back = &turn;
    } else {
      leads_on |= turn == Turn::kFree && !network.arcs[move.arc].has(Arc::kFerry);
    }
  }
  if (leads_on && way_back != nullptr) *way_back = Turn::kBarred;
}

}  // namespace

Permits permits_for(const Network& network, const Signs& signs, const VehicleKind& vehicle) {
  Permits permits = {permit_arcs(network, signs, vehicle), Array<Turn>(network.moves.items.size())};
  auto sign = signs.at_vertices.begin();
  for (const VertexId vertex : network.moves.ids()) {
    const bool has_sign = sign != signs.at_vertices.end() && sign->vertex == vertex;
    const Access node = has_sign ? signs.limits[sign++->limits].access(vehicle.size) : Access::kOpen;
    permit_turns(network, vertex, signs.arrivals[vertex], node, permits);
  }
  return permits;
}

}  // namespace waymark
