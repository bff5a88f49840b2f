#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/guidance/crossing.h"
#include "engine/snap/snap.h"
#include "waymark/step.h"

namespace waymark {

// Gives the cost of each part of a leg, with its turn. It is asked for them in order.
using PartCosts = std::function<Cost(const Traversal&)>;

// From a depart to an arrive; their costs add up to the path's. It must have had `find_turns`.
// `mode` is the profile's.
std::vector<Step> steps_of(const Weighting& weighting, const Roadside& roadside, std::string_view mode,
                           const LegPath& leg_path, const Snap& start, const Snap& end, const PartCosts& costs);

// The two roads that the steps follow longest, in order.
std::string summary_of(std::span<const Step> steps);

}  // namespace waymark
