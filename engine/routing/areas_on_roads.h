#pragma once

#include "engine/routing/profile_data.h"
#include "engine/search/meter.h"
#include "engine/weighting/area_layer.h"
#include "waymark/vehicle.h"

// Each of these throws for an area that was given latitude first, as far as the map tells.
namespace waymark {

// As closed stretches.
Stretches covered_by(const ProfileData& profile, std::span<const Polygon> areas, Meter meter);

SharedLayer lay_areas(const ProfileData& profile, std::span<const Polygon> destination_only,
                      std::span<const AreaFactor> area_factors, Meter meter);

// Throws too for one that is malformed.
NamedZone lay_zone(const ProfileData& profile, const Zone& zone);

}  // namespace waymark
