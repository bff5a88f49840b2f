#pragma once

#include <span>
#include <vector>

#include "engine/runtime/context.h"
#include "engine/services/cost_table.h"

namespace waymark {

// Each stop once for each of its poses.
struct PosedStops {
  PosedStops(const Weighting& weighting, std::span<const Snap> stops);

  std::vector<TableEnd> ends;
  std::vector<std::size_t> first_end;  // By stop, and one more.
};

// Each stop in the pose with the lightest trips to and from a sample of the others.
std::vector<TableEnd> in_best_poses(const Context& context, std::span<const Snap> stops);

}  // namespace waymark
