#pragma once

#include "engine/guidance/leg_path.h"
#include "engine/routing/profile_data.h"
#include "waymark/route.h"

namespace waymark {

// Those on the paths that make a difference to a vehicle of that size. No `append` may have made the paths.
std::vector<TimedRestriction> timed_restrictions_on(const ProfileData& profile, const Size& vehicle,
                                                    std::span<const LegPath> leg_paths);

}  // namespace waymark
