#pragma once

#include "engine/runtime/context.h"
#include "engine/services/front_ends.h"

namespace waymark {

Exploration explore_searches(const Context& context, const ExploreRequest& request);

}  // namespace waymark
