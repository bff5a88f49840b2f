#pragma once

#include <cstdint>

#include "engine/weighting/vehicle_limits.h"

namespace waymark {

// Where one vehicle may go, at a byte for each arc and move.
struct AccessFlags {
  enum ArcFlag : std::uint8_t {
    kDestination = Arc::kDestination,
    kPrivate = Arc::kPrivate,
    kBarred = 1U << 2U,    // By its tags, the vehicle's size or an exclusion.
    kCut = 1U << 3U,       // Part of it is closed or lies in an avoided area.
    kLive = 1U << 4U,      // Part of it has a live speed.
    kTollFree = 1U << 5U,  // Its toll is for vehicles of other weights.
  };

  enum class Turn : std::uint8_t { kFree, kPenalised, kBarred };

  IdArray<ArcId, std::uint8_t> arcs;
  Array<Turn> turns;  // By move.

  bool has(ArcId arc, unsigned any_of_flags) const { return (arcs[arc] & any_of_flags) != 0; }

  // 0 for a public road, and the more the stricter.
  unsigned zone(ArcId arc) const { return arcs[arc] & (kDestination | kPrivate); }
};

// All that a vehicle's access flags depend on.
struct VehicleKind {
  Size size;
  std::uint32_t excluded = 0;  // Arc flags.

  friend auto operator<=>(const VehicleKind&, const VehicleKind&) = default;
};

// Sets the zones, kBarred, kTollFree and the turns.
AccessFlags access_for(const Network& network, const VehicleLimits& vehicle_limits, const VehicleKind& vehicle);

}  // namespace waymark
