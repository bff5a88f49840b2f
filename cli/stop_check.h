#pragma once

#include "cli/commands.h"
#include "cli/stop_list.h"
#include "waymark/router.h"

namespace waymark::cli {

// Holds a list against the map, which decides the order of the coordinates where the file does not tell it.
// Prints every note, every fault and every stop that has to move far. Throws if there are more than notes.
void check_stops(const Router& router, const TableRequest& request, const TableArguments& arguments, StopList& list);

}  // namespace waymark::cli
