#pragma once

#include "engine/runtime/view.h"
#include "waymark/compare.h"

namespace waymark {

Comparison compare_algorithms(const View& view, const CompareRequest& request);

}  // namespace waymark
