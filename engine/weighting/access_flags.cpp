#include "engine/weighting/access_flags.h"

namespace waymark {
namespace {

IdArray<ArcId, std::uint8_t> arc_access(const Network& network, const VehicleLimits& vehicle_limits,
                                        const VehicleKind& vehicle) {
  IdArray<ArcId, std::uint8_t> flags(network.arcs.size());
  const auto by_tags = [&](ArcId id, unsigned excluded) {
    const Arc& arc = network.arcs[id];
    const bool is_barred = !arc.is_usually_open() || (arc.flags & excluded) != 0;
    return static_cast<std::uint8_t>(is_barred ? unsigned{AccessFlags::kBarred} : arc.zone());
  };
  for (const ArcId arc : flags.ids()) flags[arc] = by_tags(arc, vehicle.excluded);
  const auto is_spared = [&](const VehicleLimits::Toll& toll) { return !toll.payers.holds(vehicle.size); };
  for (const auto& toll : vehicle_limits.tolls) {
    if (is_spared(toll)) flags[toll.arc] = by_tags(toll.arc, vehicle.excluded & ~unsigned{Arc::kToll});
  }
  for (const auto [arc, limits] : vehicle_limits.on_arcs)
    flags[arc] = within_limits(flags[arc], vehicle_limits.limits[limits].access(vehicle.size));
  for (const auto& toll : vehicle_limits.tolls) {
    if (is_spared(toll)) flags[toll.arc] |= AccessFlags::kTollFree;
  }
  return flags;
}

}  // namespace

AccessFlags access_for(const Network& network, const VehicleLimits& vehicle_limits, const VehicleKind& vehicle) {
  IdArray<ArcId, std::uint8_t> arcs = arc_access(network, vehicle_limits, vehicle);
  Array<AccessFlags::Turn> turns(network.moves.items.size());
  auto sign = vehicle_limits.at_vertices.begin();
  for (const VertexId vertex : network.moves.ids()) {
    const bool has_sign = sign != vehicle_limits.at_vertices.end() && sign->vertex == vertex;
    const Access node = has_sign ? vehicle_limits.limits[sign++->limits].access(vehicle.size) : Access::kOpen;
    const ArcId in = vehicle_limits.arrivals[vertex];
    const auto passage_of = [&](const Move& move) {
      if (move.has(Move::kTimedOnly)) return Access::kClosed;
      return move.arc == opposite(in) ? Access::kOpen
                                      : std::min(node, move.has(Move::kIntrudes) ? Access::kPrivate : node);
    };
    settle_turns(
        network, vertex, in, [&](ArcId arc) { return arcs[arc]; }, passage_of,
        turns.data() + network.moves.first[index(vertex)]);
  }
  return {Paged(Stored<ArcId, std::uint8_t>(std::move(arcs))),
          Paged(Stored<std::size_t, AccessFlags::Turn>(std::move(turns)))};
}

}  // namespace waymark
