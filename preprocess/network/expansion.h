#pragma once

#include "preprocess/network/turn_automaton.h"
#include "preprocess/network/turn_costs.h"

namespace waymark {

// Gives `segments` its vertices and moves. Ways of arriving share a vertex if their moves are the same for every
// vehicle at all times. A U-turn is a move at a turning place, and wherever some vehicle may find no public road that
// leads on.
void expand_turns(Segments& segments, const TurnAutomaton& automaton, const TurnCosts& turn_costs,
                  bool u_turns_anywhere);

}  // namespace waymark
