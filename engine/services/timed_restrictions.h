#pragma once

#include "engine/guidance/leg_path.h"
#include "engine/routing/profile_data.h"
#include "engine/weighting/timed_rules.h"
#include "waymark/route.h"

namespace waymark {

// Whether the rule makes a difference to a vehicle of that size.
bool concerns(const TimedMap& map, RuleId rule, const Size& vehicle);

// As they are met at that offset on the arc.
std::vector<TimedRestriction> tags_of(const ProfileData& profile, RuleId rule, ArcId arc, std::int32_t offset);

// Those on the paths that make a difference to a vehicle of that size. No `append` may have made the paths.
std::vector<TimedRestriction> timed_restrictions_on(const ProfileData& profile, const Size& vehicle,
                                                    std::span<const LegPath> leg_paths);

}  // namespace waymark
