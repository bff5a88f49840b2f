#pragma once

#include "engine/cch/metric.h"
#include "preprocess/ch/contraction.h"

namespace waymark {

// Whether the graph is like a street grid. So many paths are then nearly equal that witness searches explode.
bool is_grid_like(const Dissection& dissection);

// Contracts in the dissection's order, without any search: the shortcuts are the metric's.
Contraction contract_as_dissected(const Dissection& dissection, const Metric& metric);

}  // namespace waymark
