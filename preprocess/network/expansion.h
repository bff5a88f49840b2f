#pragma once

#include "preprocess/network/bans.h"
#include "preprocess/network/turn_costs.h"

namespace waymark {

// Gives `segments.network` its vertices and moves. Ways of arriving that have the same moves share a vertex.
// A U-turn is a move at a turning place, and wherever no public road leads on.
void expand_turns(Segments& segments, const Bans& bans, const TurnCosts& turn_costs, bool u_turns_anywhere);

// Sets Arc::kConnected on the arcs of each strongly connected piece that is too large to be a scrap.
void mark_connected_arcs(Network& network, const Components& components);

}  // namespace waymark
