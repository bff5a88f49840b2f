#pragma once

#include "engine/runtime/context.h"
#include "waymark/compare.h"

namespace waymark {

Comparison compare_algorithms(const Context& context, const CompareRequest& request);

}  // namespace waymark
