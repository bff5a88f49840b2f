#pragma once

#include "engine/services/profile_data.h"
#include "waymark/compare.h"

namespace waymark {

Comparison compare_algorithms(const ProfileData& profile, const CompareRequest& request);

}  // namespace waymark
