#pragma once

#include <vector>

#include "engine/guidance/drive.h"
#include "engine/view/view.h"

namespace waymark {

// Up to `count` other drives between the stops, lightest first. Each is the lightest through some vertex, and differs
// enough from `best` and the others, is not much slower, and has no detour that a driver would see through.
// `best` must have had `find_turns`, as the results have.
std::vector<Drive> find_alternatives(const View& view, const Snap& start, const Snap& end, const Drive& best,
                                     std::size_t count);

}  // namespace waymark
