#pragma once

#include "engine/view/view.h"
#include "waymark/compare.h"

namespace waymark {

Comparison compare_algorithms(const View& view, const CompareRequest& request);

}  // namespace waymark
