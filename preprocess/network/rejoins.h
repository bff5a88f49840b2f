#pragma once

#include "preprocess/network/turn_automaton.h"
#include "preprocess/profiles/profile.h"

namespace waymark {

// Adds the ways to leave a carriageway of a motorway or trunk road by slip roads that lead back onto it.
void find_rejoins(const Network& network, const TurnTimes::Rejoin& rules, std::vector<PenalisedSequence>& found);

}  // namespace waymark
