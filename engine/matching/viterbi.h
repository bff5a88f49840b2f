#pragma once

#include <span>
#include <vector>

#include "engine/guidance/leg_path.h"
#include "engine/runtime/context.h"
#include "engine/snap/snap.h"
#include "waymark/match.h"

namespace waymark {

// An observation, and where the vehicle most likely was.
struct Fix {
  std::size_t point;
  Position at;
  LegPath leg_path;  // From the fix before, with its cost and turns.
  std::size_t alternatives;
  std::vector<Contradiction> contradictions{};  // On that path.
};

using Chain = std::vector<Fix>;

// Newson and Krumm's hidden Markov model. Observations that no likely path joins are left out, or if there are more
// than a few in a row, begin another chain. So does a gap in time, if the request says so.
std::vector<Chain> find_chains(const Context& context, const MatchRequest& request, SearchStats& stats);

// Whether a vehicle that was not seen for so long, and then so far away, may have done anything meanwhile.
bool is_gap(double seconds, double metres);

}  // namespace waymark
