#include "preprocess/network/expansion.h"
#include "waymark/error.h"

#include <fmt/format.h>

#include <algorithm>

namespace waymark {
namespace {

using State = TurnAutomaton::State;

// Those of 64 two-way roads. Contraction takes time for the square of a junction's turns.
constexpr std::size_t kMostTurns = 4096;

class Expansion {
 public:
  Expansion(Segments& segments, const TurnAutomaton& automaton, const TurnCosts& turn_costs, bool u_turns_anywhere)
      : segments_(segments),
        network_(segments.network),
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
    // Room that is never touched takes no memory, and growing would take twice.
    all_moves_.items.reserve(3 * automaton_.state_count());
    for (const JunctionId junction : states_at.ids()) {
      const std::size_t moves_before = all_moves_.items.size();
      for (const State state : states_at[junction]) {
        vertex_of_[state] = find_or_add_vertex(state, junction_rules_[junction]);
        // A junction of one vertex has no turns, however many roads leave it.
        if (all_moves_.first[all_moves_.size() - 1] > moves_before + kMostTurns) throw too_many_turns(junction);
      }
      first_vertex_.push_back(id_at<VertexId>(all_moves_.size()));
    }
    for (Move& move : all_moves_.items) move.head = vertex_of_[id_at<State>(index(move.head))];
    for (const ArcId arc : network_.arcs.ids()) {
      network_.arcs.own()[arc].head = vertex_of_[TurnAutomaton::after(arc)];
      if (turn_costs_.side(segment_of(arc)) == DrivingSide::kLeft) network_.arcs.own()[arc].flags |= Arc::kLeftHand;
    }
    network_.first_vertex = Packed<std::size_t, VertexId>(first_vertex_);
    network_.moves = StoredLists(std::move(all_moves_));
    vehicle_limits_.arrivals = Packed<VertexId, ArcId>(arrivals_);
  }

 private:
  Error too_many_turns(JunctionId junction) const {
    const auto exits = network_.exits[junction];
    const std::int64_t node = segments_.osm_ids->nodes[ArcPoints(segments_.shapes, exits.front()).point(0)];
    return {ErrorCode::kTooBig,
            fmt::format(
                "{} roads meet at node {}, which makes more than the limit of {} turns; look for copies of a way there",
                exits.size(), node, kMostTurns)};
  }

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
    const auto fresh = id_at<VertexId>(all_moves_.size());
    for (const VertexId vertex : IdRange(is_timed_ ? fresh : first_vertex_.back(), fresh)) {
      // At a node with limits, the arc also tells which move turns back.
      const ArcId other = arrivals_[vertex];
      if (std::ranges::equal(all_moves_[vertex], moves_) &&
          (other == in || (!node.has_limits() && zone_of(other) == zone_of(in))))
        return vertex;
    }
    if (timed_at(node, in) != kNone<TimedRuleId>) timed_.vertices.emplace_back(fresh, timed_at(node, in));
    for (const auto& [position, rule] : bans_) timed_.moves.emplace_back(all_moves_.items.size() + position, rule);
    all_moves_.items.insert(all_moves_.items.end(), moves_.begin(), moves_.end());
    all_moves_.close_list("edges");
    arrivals_.push_back(in);
    if (limits_at(node, in) != kNone<LimitsId>) vehicle_limits_.at_vertices.push_back({fresh, limits_at(node, in)});
    return fresh;
  }

  const Segments& segments_;
  Network& network_;
  VehicleLimits& vehicle_limits_;
  TimedPlaces& timed_;
  const JunctionRules& junction_rules_;
  const TurnAutomaton& automaton_;
  const TurnCosts& turn_costs_;
  bool u_turns_anywhere_;
  IdArray<State, VertexId> vertex_of_;
  IdArray<ArcId, LimitsId> limits_of_;
  Array<VertexId> first_vertex_ = {VertexId{}};
  Lists<VertexId, Move> all_moves_;
  IdArray<VertexId, ArcId> arrivals_;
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
