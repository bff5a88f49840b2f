#pragma once

#include "engine/runtime/context.h"
#include "engine/services/map_queries.h"

namespace waymark {

Exploration explore_searches(const Context& context, const ExploreRequest& request);

}  // namespace waymark
