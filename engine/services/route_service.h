#pragma once

#include <optional>

#include "engine/runtime/view.h"
#include "waymark/route.h"

namespace waymark {

std::optional<Route> find_route(const View& view, const RouteRequest& request, const Workers& workers);

}  // namespace waymark
