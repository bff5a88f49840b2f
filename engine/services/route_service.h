#pragma once

#include <optional>

#include "engine/runtime/context.h"
#include "waymark/route.h"

namespace waymark {

std::optional<Route> find_route(const Context& context, const RouteRequest& request);

}  // namespace waymark
