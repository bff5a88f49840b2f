#include "engine/weighting/access_flags.h"

namespace waymark {
namespace {

using Turn = AccessFlags::Turn;

IdArray<ArcId, std::uint8_t> arc_access(const Network& network, const VehicleLimits& vehicle_limits,
                                        const VehicleKind& vehicle) {
  IdArray<ArcId, std::uint8_t> flags(network.arcs.size());
  const auto by_tags = [&](ArcId id, unsigned excluded) {
    const Arc& arc = network.arcs[id];
    const bool is_barred = !arc.is_open() || (arc.flags & excluded) != 0;
    return static_cast<std::uint8_t>(is_barred ? unsigned{AccessFlags::kBarred} : arc.zone());
  };
  for (const ArcId arc : flags.ids()) flags[arc] = by_tags(arc, vehicle.excluded);
  const auto is_spared = [&](const VehicleLimits::Toll& toll) { return !toll.payers.holds(vehicle.size); };
  for (const auto& toll : vehicle_limits.tolls) {
    if (is_spared(toll)) flags[toll.arc] = by_tags(toll.arc, vehicle.excluded & ~unsigned{Arc::kToll});
  }
  for (const auto [arc, limits] : vehicle_limits.on_arcs) {
    const Access allowed = vehicle_limits.limits[limits].access(vehicle.size);
    if (allowed == Access::kClosed) flags[arc] = AccessFlags::kBarred;
    if (allowed == Access::kDestination && flags[arc] == 0) flags[arc] = AccessFlags::kDestination;
  }
  for (const auto& toll : vehicle_limits.tolls) {
    if (is_spared(toll)) flags[toll.arc] |= AccessFlags::kTollFree;
  }
  return flags;
}

// `node` is what the junction's own limits say.
void turn_access(const Network& network, VertexId vertex, ArcId in, Access node, AccessFlags& access) {
  bool leads_on = false;
  Turn* way_back = nullptr;
  for (const Move& move : network.moves[vertex]) {
    const Access passage = move.arc == opposite(in) ? Access::kOpen : node;
    const bool enters_zone = access.zone(move.arc) != 0 && access.zone(move.arc) != access.zone(in);
    Turn& turn = access.turns[network.position(move)];
    turn = enters_zone || move.has(Move::kIntrudes) || passage != Access::kOpen ? Turn::kPenalised : Turn::kFree;
    if (passage == Access::kClosed || access.has(move.arc, AccessFlags::kBarred)) turn = Turn::kBarred;
    if (move.has(Move::kOnlyIfStuck)) {
      way_back = &turn;
    } else {
      leads_on |= turn == Turn::kFree && !network.arcs[move.arc].has(Arc::kFerry);
    }
  }
  if (leads_on && way_back != nullptr) *way_back = Turn::kBarred;
}

}  // namespace

AccessFlags access_for(const Network& network, const VehicleLimits& vehicle_limits, const VehicleKind& vehicle) {
  AccessFlags access = {arc_access(network, vehicle_limits, vehicle), Array<Turn>(network.moves.items.size())};
  auto sign = vehicle_limits.at_vertices.begin();
  for (const VertexId vertex : network.moves.ids()) {
    const bool has_sign = sign != vehicle_limits.at_vertices.end() && sign->vertex == vertex;
    const Access node = has_sign ? vehicle_limits.limits[sign++->limits].access(vehicle.size) : Access::kOpen;
    turn_access(network, vertex, vehicle_limits.arrivals[vertex], node, access);
  }
  return access;
}

}  // namespace waymark
