#pragma once

#include "engine/base/workers.h"
#include "engine/cch/metric.h"
#include "engine/roads/roads.h"

namespace waymark {

// The result depends on the roads' costs alone: not on the threads, nor on the metric that it was derived from.
Metric customize(const Dissection& dissection, const Roads& roads, const Workers& workers);

// The same, but works only on the blocks in which `roads` differ from those that `base` was made for, and those above.
Metric customize(const Dissection& dissection, const Roads& roads, const Metric& base, const Roads& base_roads,
                 const Workers& workers);

}  // namespace waymark
