#include "preprocess/network/expansion.h"

#include <algorithm>

namespace waymark {
namespace {

using State = Bans::State;

constexpr std::uint32_t kSmallestConnectedPiece = 1000;  // Segments.

class Expansion {
 public:
  Expansion(Segments& segments, const Bans& bans, const TurnCosts& turn_costs, bool u_turns_anywhere)
      : network_(segments.network),
        junction_rules_(segments.junction_rules),
        bans_(bans),
        turn_costs_(turn_costs),
        u_turns_anywhere_(u_turns_anywhere),
        vertex_of_(bans.state_count(), kNone<VertexId>) {}

  void run() && {
    const auto states_at = group_into_lists<JunctionId, State>(network_.exits.size(), [&](const auto& add) {
      for (const State state : vertex_of_.ids()) {
        if (const Arc& arc = network_.arcs[bans_.last_arc(state)]; arc.is_open()) add(arc.to, state);
      }
    });
    network_.first_vertex = {VertexId{}};
    for (const JunctionId junction : states_at.ids()) {
      for (const State state : states_at[junction]) vertex_of_[state] = find_or_add_vertex(moves_from(state, junction));
      network_.first_vertex.push_back(id_at<VertexId>(network_.moves.size()));
    }
    for (Move& move : network_.moves.items) move.head = vertex_of_[id_at<State>(index(move.head))];
    for (const ArcId arc : network_.arcs.ids()) network_.arcs[arc].head = vertex_of_[Bans::after(arc)];
  }

 private:
  // Until every vertex is known, a move's head holds a state.
  const std::vector<Move>& moves_from(State state, JunctionId junction) {
    const ArcId in = bans_.last_arc(state);
    const NodeRules& node = junction_rules_[junction];
    moves_.clear();
    for (const ArcId out : network_.exits[junction]) {
      if (!network_.arcs[out].is_open() || (node.access == Access::kClosed && out != opposite(in))) continue;
      if (const auto next = bans_.step(state, out))
        moves_.push_back({id_at<VertexId>(index(*next)), out, turn_costs_(in, out)});
    }
    const bool leads_on = std::ranges::any_of(moves_, [&](const Move& move) {
      return move.arc != opposite(in) && move.turn.penalty_s == 0 && !network_.arcs[move.arc].has(Arc::kFerry);
    });
    if (leads_on && !node.is_turning_place && !u_turns_anywhere_) {
      std::erase_if(moves_, [&](const Move& move) { return move.arc == opposite(in); });
    }
    return moves_;
  }

  VertexId find_or_add_vertex(const std::vector<Move>& moves) {
    const auto fresh = id_at<VertexId>(network_.moves.size());
    for (const VertexId vertex : IdRange(network_.first_vertex.back(), fresh)) {
      if (std::ranges::equal(network_.moves[vertex], moves)) return vertex;
    }
    network_.moves.items.insert(network_.moves.items.end(), moves.begin(), moves.end());
    network_.moves.close_list("edges");
    return fresh;
  }

  Network& network_;
  const IdArray<JunctionId, NodeRules>& junction_rules_;
  const Bans& bans_;
  const TurnCosts& turn_costs_;
  bool u_turns_anywhere_;
  IdArray<State, VertexId> vertex_of_;
  std::vector<Move> moves_;
};

}  // namespace

void expand_turns(Segments& segments, const Bans& bans, const TurnCosts& turn_costs, bool u_turns_anywhere) {
  Expansion(segments, bans, turn_costs, u_turns_anywhere).run();
}

void mark_connected_arcs(Network& network, const Components& components) {
  // An arc belongs to a piece if some move along it stays in that piece. Of several, the largest counts.
  constexpr std::uint32_t kNoPiece = UINT32_MAX;
  IdArray<ArcId, std::uint32_t> piece_of(network.arcs.size(), kNoPiece);
  for (const VertexId tail : network.moves.ids()) {
    const std::uint32_t piece = components.of_vertex[tail];
    for (const Move& move : network.moves[tail]) {
      std::uint32_t& known = piece_of[move.arc];
      if (components.of_vertex[move.head] == piece &&
          (known == kNoPiece || components.sizes[known] < components.sizes[piece]))
        known = piece;
    }
  }
  Array<std::uint32_t> segment_counts(components.sizes.size(), 0);
  for (const ArcId arc : piece_of.ids()) {
    if (piece_of[arc] != kNoPiece && (is_forward(arc) || piece_of[arc] != piece_of[opposite(arc)]))
      ++segment_counts[piece_of[arc]];
  }
  for (const ArcId arc : piece_of.ids()) {
    if (piece_of[arc] != kNoPiece && segment_counts[piece_of[arc]] >= kSmallestConnectedPiece)
      network.arcs[arc].flags |= Arc::kConnected;
  }
}

}  // namespace waymark
