#pragma once

#include "engine/runtime/context.h"
#include "engine/services/route_assembly.h"
#include "waymark/route.h"

namespace waymark {

// For a request whose clock runs, and that has been checked. Adds its effort to `stats`.
std::optional<Route> find_running_route(const Context& context, const RouteRequest& request, SearchStats& stats);

}  // namespace waymark
