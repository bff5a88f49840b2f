#include "preprocess/network/turn_automaton.h"

#include <algorithm>
#include <cmath>
#include <deque>

namespace waymark {

TurnAutomaton::TurnAutomaton(std::size_t arc_count, const std::vector<ForbiddenSequence>& forbidden,
                             const std::vector<PenalisedSequence>& penalised) {
  nodes_.reserve(arc_count);
  for (const ArcId arc : IdRange<ArcId>(arc_count)) nodes_.push_back({arc});
  for (const auto& [arcs, only_at] : forbidden) {
    if (only_at) {
      add(arcs).bans.push_back(*only_at);
    } else {
      add(arcs).penalty_s = INFINITY;
    }
  }
  for (const auto& [arcs, seconds] : penalised) {
    Edge& last = add(arcs);
    last.penalty_s = std::max(last.penalty_s, seconds);
  }
  link_suffixes(arc_count);
}

TurnAutomaton::Edge& TurnAutomaton::add(const ArcSequence& arcs) {
  State state = after(arcs.front());
  for (std::size_t i = 1;; ++i) {
    nodes_[state].has_edges = true;
    Edge& edge = edges_[{state, arcs[i]}];
    if (i + 1 == arcs.size()) return edge;
    if (edge.next == kNone<State>) {
      edge.next = id_at<State>(checked_count(nodes_.size(), "vertices"));
      nodes_.push_back({arcs[i]});
    }
    state = edge.next;
  }
}

// Shorter histories first, as the links of longer ones follow from theirs.
void TurnAutomaton::link_suffixes(std::size_t arc_count) {
  std::deque<State> queue;
  for (const State state : IdRange<State>(arc_count)) {
    if (nodes_[state].has_edges) queue.push_back(state);
  }
  for (; !queue.empty(); queue.pop_front()) {
    const State state = queue.front();
    for (auto edge = edges_.lower_bound({state, ArcId{}}); edge != edges_.end() && edge->first.first == state; ++edge) {
      const State longer = edge->second.next;
      if (longer == kNone<State>) continue;
      nodes_[longer].suffix = follow(nodes_[state].suffix, last_arc(longer)).next;
      queue.push_back(longer);
    }
  }
}

TurnAutomaton::Step TurnAutomaton::follow(State state, ArcId arc) const {
  Step step = {kNone<State>};
  for (; state != kNone<State>; state = nodes_[state].suffix) {
    const auto edge = nodes_[state].has_edges ? edges_.find({state, arc}) : edges_.end();
    if (edge == edges_.end()) continue;
    step.penalty_s = std::max(step.penalty_s, edge->second.penalty_s);
    step.bans.insert(step.bans.end(), edge->second.bans.begin(), edge->second.bans.end());
    if (step.next == kNone<State>) step.next = edge->second.next;
  }
  if (step.next == kNone<State>) step.next = after(arc);
  return step;
}

std::optional<TurnAutomaton::Step> TurnAutomaton::step(State state, ArcId arc) const {
  Step step = follow(state, arc);
  return std::isinf(step.penalty_s) ? std::nullopt : std::optional(std::move(step));
}

}  // namespace waymark
