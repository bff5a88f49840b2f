#pragma once

#include <cstdint>

#include "engine/base/paged.h"
#include "engine/weighting/vehicle_limits.h"

namespace waymark {

// Where one vehicle may go, at a byte for each arc and move.
struct AccessFlags {
  enum ArcFlag : std::uint8_t {
    kDestination = Arc::kDestination,
    kPrivate = Arc::kPrivate,
    kZone = kDestination | kPrivate,
    kBarred = 1U << 2U,    // By its tags, the vehicle's size or an exclusion.
    kCut = 1U << 3U,       // Part of it is closed or lies in an avoided area.
    kLive = 1U << 4U,      // Part of it has a live speed.
    kTollFree = 1U << 5U,  // Its toll is for vehicles of other weights.
    kPaced = 1U << 6U,     // Its weighting has a duration for it, in place of the network's.
    kChanging = 1U << 7U,  // A timed rule, an event or the feed binds it. Only bounds have this.
  };

  enum class Turn : std::uint8_t { kFree, kPenalised, kBarred };

  Paged<ArcId, std::uint8_t> arcs;
  Paged<std::size_t, Turn> turns;  // By move.

  // Takes away the flags of `removed`, and then gives those of `added`.
  void change(ArcId arc, unsigned removed, unsigned added) {
    arcs.set(arc, static_cast<std::uint8_t>((arcs[arc] & ~removed) | added));
  }

  void set_turns(std::size_t first_move, std::span<const Turn> values) {
    for (const Turn turn : values) turns.set(first_move++, turn);
  }

  bool has(ArcId arc, unsigned any_of_flags) const { return (arcs[arc] & any_of_flags) != 0; }

  // 0 for a public road, and the more the stricter.
  unsigned zone(ArcId arc) const { return arcs[arc] & kZone; }
};

// All that a vehicle's access flags depend on.
struct VehicleKind {
  Size size;
  std::uint32_t excluded = 0;  // Arc flags.

  friend auto operator<=>(const VehicleKind&, const VehicleKind&) = default;
};

// What is left of an arc's zone or kBarred, for a vehicle that the arc's limits allow so much.
constexpr std::uint8_t within_limits(std::uint8_t flags, Access allowed) {
  if (allowed == Access::kClosed) return AccessFlags::kBarred;
  return allowed == Access::kDestination && flags == 0 ? std::uint8_t{AccessFlags::kDestination} : flags;
}

// Sets one of `turns` for each move from a vertex that `in` leads to. `flags_of(arc)` gives an arc's flags, and
// `passage_of(move)` what the junction itself allows.
template <class FlagsOf, class PassageOf>
void settle_turns(const Network& network, VertexId vertex, ArcId in, const FlagsOf& flags_of,
                  const PassageOf& passage_of, AccessFlags::Turn* turns) {
  using Turn = AccessFlags::Turn;
  const unsigned zone_left = flags_of(in) & AccessFlags::kZone;
  bool leads_on = false;
  Turn* way_back = nullptr;
  for (const Move& move : network.moves[vertex]) {
    const Access passage = passage_of(move);
    const unsigned flags = flags_of(move.arc);
    const unsigned zone = flags & AccessFlags::kZone;
    Turn& turn = *turns++;
    turn = (zone != 0 && zone != zone_left) || passage != Access::kOpen ? Turn::kPenalised : Turn::kFree;
    if (passage == Access::kClosed || (flags & AccessFlags::kBarred) != 0) turn = Turn::kBarred;
    if (move.has(Move::kOnlyIfStuck)) {
      way_back = &turn;
    } else {
      leads_on |= turn == Turn::kFree && !network.arcs[move.arc].has(Arc::kFerry);
    }
  }
  if (leads_on && way_back != nullptr) *way_back = Turn::kBarred;
}

// Without a time. Sets the zones, kBarred, kTollFree and the turns.
AccessFlags access_for(const Network& network, const VehicleLimits& vehicle_limits, const VehicleKind& vehicle);

}  // namespace waymark
