#pragma once

#include <compare>
#include <optional>
#include <string>
#include <vector>

#include "engine/routing/profile_data.h"
#include "engine/routing/traffic_state.h"
#include "engine/search/meter.h"
#include "engine/weighting/weighting.h"
#include "waymark/vehicle.h"

namespace waymark {

// `base` with the changes that `over` asks for.
Vehicle combined(Vehicle base, const Vehicle& over);

// Throws for a size that cannot be.
Size size_of(const ProfileData& profile, const Vehicle& vehicle);

// The options of a Vehicle that change weights alone.
struct Wishes {
  std::map<std::string, double> factors;
  std::vector<AreaFactor> area_factors;
  std::vector<Polygon> destination_only;

  bool empty() const { return factors.empty() && area_factors.empty() && destination_only.empty(); }
  bool operator==(const Wishes& other) const;
};

// Equal for vehicles to which the roads of one profile cost the same.
struct VehicleKey {
  std::optional<VehicleKind> kind;  // None for the profile's own.
  std::vector<Polygon> avoid;
  std::optional<Size> live_class;  // By the limits of the traffic in force: see ProfileTraffic. GraphProvider sets it.
  std::string conditions{};        // Their key, for a request with a time.
  Pace pace{};
  Wishes wishes{};
  std::vector<SharedLayer> zones{};  // The Dataset sets them.

  // Throws for a size, a factor or a polygon that cannot be.
  static VehicleKey of(const ProfileData& profile, const Vehicle& vehicle);

  // The vehicle itself, without areas, zones and preferences.
  VehicleKey bare() const { return {.kind = kind, .live_class = live_class, .pace = pace}; }
  bool is_bare() const { return avoid.empty() && wishes.empty() && zones.empty(); }

  // The same roads are open to it.
  VehicleKey without_preferences() const;

  bool is_own() const { return !kind && !live_class && conditions.empty() && pace.is_usual() && is_bare(); }
  bool operator==(const VehicleKey& other) const;

  // Whatever the traffic and the time.
  bool is_like(const VehicleKey& other) const;

  AccessFlags access(const ProfileData& profile) const;

  // These take time for the roads in its areas, and throw for one that was given latitude first.
  Preferences preferences(const ProfileData& profile, Meter meter) const;
  Tailoring tailoring(const ProfileData& profile, Meter meter) const;
};

// What a request's profile, preset and vehicle come to.
struct ResolvedVehicle {
  const ProfileData* profile;
  VehicleKey key;
  Size size;
  // The graphs of profiles and presets are never dropped, and each traffic update makes them anew.
  bool is_pinned = false;
  Approach approach = Approach::kUnrestricted;  // For the points without their own.
  SpeedBasis speeds = SpeedBasis::kFree;
  const Preset* preset = nullptr;
  std::span<const NamedZone* const> zones{};
  bool can_be_guided = false;  // Its request needs paths alone, which a search can find without a hierarchy of its own.
  std::weak_ptr<const TrafficState> traffic{};       // While that lives, it counts in place of the traffic in force.
  std::shared_ptr<const VehicleKey> without_pass{};  // If it has a pass. Their graphs differ little.
};

inline ResolvedVehicle own_vehicle(const ProfileData& profile) { return {&profile, {}, {profile.settings().vehicle}}; }

}  // namespace waymark
