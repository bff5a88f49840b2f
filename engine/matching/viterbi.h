#pragma once

#include <span>
#include <vector>

#include "engine/matching/transitions.h"
#include "waymark/match.h"

namespace waymark {

// An observation, and where the vehicle most likely was.
struct Fix {
  std::size_t point;
  Position at;
  LegPath leg_path;  // From the fix before, with its cost and turns.
  std::size_t alternatives;
};

// Newson and Krumm's hidden Markov model. Observations that no likely path joins are left out, or if there are more
// than a few in a row, begin another chain.
std::vector<std::vector<Fix>> find_chains(const RoutingGraph& graph, const MatchRequest& request,
                                          std::span<const std::size_t> observations, Meter meter, SearchStats& stats);

}  // namespace waymark
