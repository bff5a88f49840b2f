#pragma once

#include <map>
#include <optional>
#include <vector>

#include "engine/graph/network.h"
#include "preprocess/profiles/rules.h"

namespace waymark {

using ArcSequence = std::vector<ArcId>;

// Two or more arcs in a row that a driver would rather not take.
struct PenalisedSequence {
  ArcSequence arcs;
  double seconds;
};

struct TimedBan {
  TimedRuleId rule;
  bool binds_without_time;
};

// Two or more arcs in a row that no vehicle may take, or none at times.
struct ForbiddenSequence {
  ArcSequence arcs;
  std::optional<TimedBan> only_at{};
};

// Forbidden and penalised sequences of arcs, as an automaton. Its state is the longest end of a vehicle's path that
// begins some sequence, or else just the last arc. Via ways and overlapping sequences need nothing more.
class TurnAutomaton {
 public:
  // Below the number of arcs, a state is that arc alone. The rest are histories of two or more arcs.
  enum class State : std::uint32_t {};

  struct Step {
    State next;
    double penalty_s = 0;  // The largest of the sequences that it completes.
    std::vector<TimedBan> bans{};
  };

  TurnAutomaton(std::size_t arc_count, const std::vector<ForbiddenSequence>& forbidden,
                const std::vector<PenalisedSequence>& penalised);

  std::size_t state_count() const { return nodes_.size(); }
  static State after(ArcId arc) { return id_at<State>(index(arc)); }
  ArcId last_arc(State state) const { return nodes_[state].last_arc; }
  // Nothing if taking `arc` completes a sequence that is always forbidden.
  std::optional<Step> step(State state, ArcId arc) const;

 private:
  // A trie, with Aho and Corasick's links to suffixes.
  struct Node {
    ArcId last_arc;
    State suffix = kNone<State>;  // The longest shorter end of it that is a state.
    bool has_edges = false;
  };
  struct Edge {
    State next = kNone<State>;  // None if no sequence goes on from there.
    double penalty_s = 0;       // Infinite if it is always forbidden.
    std::vector<TimedBan> bans{};
  };

  // Returns its last edge.
  Edge& add(const ArcSequence& arcs);
  void link_suffixes(std::size_t arc_count);
  Step follow(State state, ArcId arc) const;

  IdArray<State, Node> nodes_;
  std::map<std::pair<State, ArcId>, Edge> edges_;
};

}  // namespace waymark
