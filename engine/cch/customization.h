#pragma once

#include "engine/base/workers.h"
#include "engine/cch/metric.h"
#include "engine/weighting/weighting.h"

namespace waymark {

// The result depends on the roads' costs alone: not on the threads, nor on the metric that it was derived from.
Metric customize(const Dissection& dissection, const Weighting& weighting, const Workers& workers);

// Only the blocks that are cells. That is all that HPA* needs, and serves as a base.
Metric customize_cells(const Dissection& dissection, const Weighting& weighting, const Workers& workers);

// Like `customize`, but works only on the blocks that `base` lacks, on those in which `roads` differ from those that it
// was made for, and on those above.
Metric customize(const Dissection& dissection, const Weighting& weighting, const Metric& base,
                 const Weighting& base_weighting, const Workers& workers);

}  // namespace waymark
