#pragma once

#include "http/protocol/option_types.h"

// The rows of the table of options that most services have: who drives, when, and from where.
namespace waymark::http::types {

using Options = std::vector<Option>;

inline constexpr Services kReplying = kRoute | kTable | kNearest | kMatch | kTrip | kIsochrone | kExplore;
inline constexpr Services kWithPoints = kReplying | kDestination;
inline constexpr Services kWithVehicle = kWithPoints | kTile | kCompare | kPreset;

void add_vehicle_options(Options& options);
void add_preference_options(Options& options);
void add_time_options(Options& options);
void add_snapping_options(Options& options);
void add_preset_options(Options& options);
void add_zone_options(Options& options);

}  // namespace waymark::http::types
