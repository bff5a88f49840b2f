#pragma once

#include <optional>

#include "engine/services/profile_data.h"
#include "waymark/route.h"

namespace waymark {

std::optional<Route> find_route(const ProfileData& profile, const RouteRequest& request, const Workers& workers);

}  // namespace waymark
