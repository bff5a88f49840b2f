#pragma once

#include "preprocess/network/turn_automaton.h"
#include "preprocess/network/turn_costs.h"

namespace waymark {

// Adds the ways to turn round in too little room: through a gap in a median, round an island, or where two
// carriageways join. A roundabout is none, nor is a bend of the main road. Plain U-turns are TurnCosts' own.
void find_turn_rounds(const Segments& segments, const TurnCosts& costs, const TurnTimes::Round& rules,
                      const Workers& workers, std::vector<PenalisedSequence>& found);

}  // namespace waymark
