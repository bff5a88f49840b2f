#pragma once

#include "engine/graph/markings.h"
#include "preprocess/network/segments.h"

namespace waymark {

Markings find_markings(const MapRules& rules, const Segments& segments);

}  // namespace waymark
