#pragma once

#include <map>
#include <optional>
#include <set>
#include <span>
#include <vector>

#include "engine/graph/network.h"

namespace waymark {

using ArcSequence = std::vector<ArcId>;

// Forbidden sequences of arcs, as an automaton. Its state is the longest end of a vehicle's path that begins some
// sequence, or else just the last arc. Via ways and overlapping bans need nothing more.
class Bans {
 public:
  // Below the number of arcs, a state is that arc alone. The rest are histories of two or more arcs.
  enum class State : std::uint32_t {};

  Bans(std::size_t arc_count, const std::vector<ArcSequence>& forbidden);

  std::size_t state_count() const { return begins_ban_.size() + histories_.size(); }
  static State after(ArcId arc) { return id_at<State>(index(arc)); }
  ArcId last_arc(State state) const { return is_history(state) ? history(state).back() : id_at<ArcId>(index(state)); }

  // Nothing if taking `arc` completes a forbidden sequence.
  std::optional<State> step(State state, ArcId arc) const {
    return is_history(state) || begins_ban_[index(state)] ? step_near_ban(state, arc) : after(arc);
  }

 private:
  bool is_history(State state) const { return index(state) >= begins_ban_.size(); }
  const ArcSequence& history(State state) const { return histories_[index(state) - begins_ban_.size()]; }
  std::optional<State> step_near_ban(State state, ArcId arc) const;

  std::vector<bool> begins_ban_;  // By arc.
  std::set<ArcSequence> forbidden_;
  std::vector<ArcSequence> histories_;
  std::map<ArcSequence, State> state_of_;
};

}  // namespace waymark
