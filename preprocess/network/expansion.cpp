#include "preprocess/network/expansion.h"

#include <algorithm>

namespace waymark {
namespace {

using State = TurnAutomaton::State;

class Expansion {
 public:
  Expansion(Segments& segments, const TurnAutomaton& automaton, const TurnCosts& turn_costs, bool u_turns_anywhere)
      : network_(segments.network),
        vehicle_limits_(segments.vehicle_limits),
        timed_(segments.timed),
        junction_rules_(segments.junction_rules),
        automaton_(automaton),
        turn_costs_(turn_costs),
        u_turns_anywhere_(u_turns_anywhere),
        vertex_of_(automaton.state_count(), kNone<VertexId>),
        limits_of_(network_.arcs.size(), kNone<LimitsId>) {
    for (const auto [arc, limits] : vehicle_limits_.on_arcs) limits_of_[arc] = limits;
  }

  void run() && {
    const auto states_at = group_into_lists<JunctionId, State>(network_.exits.size(), [&](const auto& add) {
      for (const State state : vertex_of_.ids()) {
        if (const Arc& arc = network_.arcs[automaton_.last_arc(state)]; arc.is_open()) add(arc.to, state);
      }
    });
    network_.first_vertex = {VertexId{}};
    for (const JunctionId junction : states_at.ids()) {
      for (const State state : states_at[junction])
        vertex_of_[state] = find_or_add_vertex(state, junction_rules_[junction]);
      network_.first_vertex.push_back(id_at<VertexId>(network_.moves.size()));
    }
    for (Move& move : network_.moves.items) move.head = vertex_of_[id_at<State>(index(move.head))];
    for (const ArcId arc : network_.arcs.ids()) {
      network_.arcs[arc].head = vertex_of_[TurnAutomaton::after(arc)];
      if (turn_costs_.side(segment_of(arc)) == DrivingSide::kLeft) network_.arcs[arc].flags |= Arc::kLeftHand;
    }
  }

 private:
  // Until every vertex is known, a move's head holds a state.
  void find_moves(State state, const NodeRules& node) {
    const ArcId in = automaton_.last_arc(state);
    const bool may_turn_round = node.is_turning_place || u_turns_anywhere_;
    const bool opens_at_times = timed_at(node, in) != kNone<TimedRuleId>;
    moves_.clear();
    bans_.clear();
    is_timed_ = opens_at_times || network_.arcs[in].has(Arc::kTimed);
    for (const ArcId out : network_.exits[network_.arcs[in].to]) {
      const bool passes = out != opposite(in);
      const auto step = automaton_.step(state, out);
      const bool is_blocked = passes && node.access == Access::kClosed;
      if (!step || !network_.arcs[out].is_open() || (is_blocked && !opens_at_times)) continue;
      Move move = {id_at<VertexId>(index(step->next)), out, turn_costs_(in, out), 0};
      if (passes && node.access != Access::kOpen) move.flags |= Move::kIntrudes;
      if (!passes && !may_turn_round) move.flags |= Move::kOnlyIfStuck;
      if (is_blocked || std::ranges::any_of(step->bans, &TimedBan::binds_without_time)) move.flags |= Move::kTimedOnly;
      for (const TimedBan& ban : step->bans) bans_.emplace_back(moves_.size(), ban.rule);
      is_timed_ |= !step->bans.empty() || network_.arcs[out].has(Arc::kTimed);
      move.set_penalty(step->penalty_s + turn_costs_.penalty_s(in, out));
      moves_.push_back(move);
    }
    if (is_timed_) {
      for (Move& move : moves_) move.flags |= Move::kTimed;
    } else if (limits_at(node, in) == kNone<LimitsId> &&
               std::ranges::any_of(moves_, [&](const Move& move) { return is_free_for_all(in, move); })) {
      std::erase_if(moves_, [](const Move& move) { return move.has(Move::kOnlyIfStuck); });
    }
  }

  static LimitsId limits_at(const NodeRules& node, ArcId in) { return node.limits[is_forward(in) ? 0 : 1]; }

  static TimedRuleId timed_at(const NodeRules& node, ArcId in) { return node.timed[is_forward(in) ? 0 : 1]; }

  bool is_free_for_all(ArcId in, const Move& move) const {
    const Arc& out = network_.arcs[move.arc];
    // Whatever bars the road ahead would have barred the one that led here.
    const bool limits_nothing_new = limits_of_[move.arc] == kNone<LimitsId> || limits_of_[move.arc] == limits_of_[in];
    const bool is_of_no_new_kind =
        (out.flags & ~network_.arcs[in].flags & Arc::kExcludable) == 0 && !out.has(Arc::kFerry);
    const bool stays_in_zone =
        out.zone() == network_.arcs[in].zone() || (out.zone() == 0 && limits_of_[move.arc] == kNone<LimitsId>);
    return !move.has(Move::kIntrudes) && !move.has(Move::kOnlyIfStuck) && limits_nothing_new && is_of_no_new_kind &&
           stays_in_zone;
  }

  // Equal for arcs that lie in the same kind of zone for every vehicle.
  std::pair<unsigned, LimitsId> zone_of(ArcId arc) const {
    const LimitsId limits = limits_of_[arc];
    const bool has_exemption = limits != kNone<LimitsId> && vehicle_limits_.limits[limits].exempts_deliveries();
    return {network_.arcs[arc].zone(), has_exemption ? limits : kNone<LimitsId>};
  }

  VertexId find_or_add_vertex(State state, const NodeRules& node) {
    const ArcId in = automaton_.last_arc(state);
    find_moves(state, node);
    const auto fresh = id_at<VertexId>(network_.moves.size());
    for (const VertexId vertex : IdRange(is_timed_ ? fresh : network_.first_vertex.back(), fresh)) {
      // At a node with limits, the arc also tells which move turns back.
      const ArcId other = vehicle_limits_.arrivals[vertex];
      if (std::ranges::equal(network_.moves[vertex], moves_) &&
          (other == in || (!node.has_limits() && zone_of(other) == zone_of(in))))
        return vertex;
    }
    if (timed_at(node, in) != kNone<TimedRuleId>) timed_.vertices.emplace_back(fresh, timed_at(node, in));
    for (const auto& [position, rule] : bans_) timed_.moves.emplace_back(network_.moves.items.size() + position, rule);
    network_.moves.items.insert(network_.moves.items.end(), moves_.begin(), moves_.end());
    network_.moves.close_list("edges");
    vehicle_limits_.arrivals.push_back(in);
    if (limits_at(node, in) != kNone<LimitsId>) vehicle_limits_.at_vertices.push_back({fresh, limits_at(node, in)});
    return fresh;
  }

  Network& network_;
  VehicleLimits& vehicle_limits_;
  TimedPlaces& timed_;
  const IdArray<JunctionId, NodeRules>& junction_rules_;
  const TurnAutomaton& automaton_;
  const TurnCosts& turn_costs_;
  bool u_turns_anywhere_;
  IdArray<State, VertexId> vertex_of_;
  IdArray<ArcId, LimitsId> limits_of_;
  // Of the state in hand.
  std::vector<Move> moves_;
  std::vector<std::pair<std::size_t, TimedRuleId>> bans_;  // By position among those.
  bool is_timed_ = false;
};

}  // namespace

void expand_turns(Segments& segments, const TurnAutomaton& automaton, const TurnCosts& turn_costs,
                  bool u_turns_anywhere) {
  Expansion(segments, automaton, turn_costs, u_turns_anywhere).run();
}

}  // namespace waymark
