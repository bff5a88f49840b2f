#pragma once

#include <compare>
#include <optional>
#include <string>
#include <vector>

#include "engine/routing/profile_data.h"
#include "engine/search/meter.h"
#include "engine/weighting/stretch.h"
#include "waymark/vehicle.h"

namespace waymark {

// `base` with the changes that `over` asks for.
Vehicle combined(Vehicle base, const Vehicle& over);

// Throws for a size that cannot be.
Size size_of(const ProfileData& profile, const Vehicle& vehicle);

// Closed stretches. Throws for an area that was given latitude first, as far as the map tells.
Stretches covered_by(const ProfileData& profile, std::span<const Polygon> areas, Meter meter);

// Equal for vehicles that may use the same roads of one profile.
struct VehicleKey {
  std::optional<VehicleKind> kind;  // None for the profile's own.
  std::vector<Polygon> avoid;
  std::optional<Size> live_class;  // By the limits of the traffic in force: see ProfileTraffic. GraphProvider sets it.
  std::string conditions{};        // Their key, for a request with a time.

  // Throws for a size or a polygon that cannot be.
  static VehicleKey of(const ProfileData& profile, const Vehicle& vehicle);

  bool is_own() const { return !kind && avoid.empty() && !live_class && conditions.empty(); }
  bool operator==(const VehicleKey& other) const;

  // Whatever the traffic and the time.
  bool is_like(const VehicleKey& other) const;

  AccessFlags access(const ProfileData& profile) const;
};

// What a request's profile, preset and vehicle come to.
struct ResolvedVehicle {
  const ProfileData* profile;
  VehicleKey key;
  Size size;
  // The graphs of profiles and presets are never dropped, and each traffic update makes them anew.
  bool is_pinned = false;
  Approach approach = Approach::kUnrestricted;  // For the points without their own.
  Speeds speeds = Speeds::kFree;
};

inline ResolvedVehicle own_vehicle(const ProfileData& profile) { return {&profile, {}, {profile.settings().vehicle}}; }

}  // namespace waymark
