#include "engine/roads/reach.h"

#include <algorithm>
#include <ranges>

namespace waymark {
namespace {

constexpr std::uint32_t kSmallestLargePiece = 1000;  // Segments.

class ReachFinder {
 public:
  explicit ReachFinder(const Roads& roads)
      : network_(roads.network()),
        permits_(roads.permits()),
        graph_(open_graph()),
        pieces_(strong_components(graph_)) {}

  Reach run() && {
    find_large_pieces();
    follow_bridges();
    Reach reach;
    reach.arcs.assign(network_.arcs.size(), 0);
    for (const ArcId arc : network_.arcs.ids()) {
      if (!permits_.has(arc, Permits::kBarred))
        reach.arcs[arc] = flags_[pieces_.of_vertex[network_.arcs[arc].head]] & Reach::kEscapes;
    }
    for (const VertexId tail : network_.moves.ids()) {
      if ((flags_[pieces_.of_vertex[tail]] & Reach::kEnterable) == 0) continue;
      for (const Move& move : network_.moves[tail]) reach.arcs[move.arc] |= may_turn(move) ? Reach::kEnterable : 0;
    }
    return reach;
  }

 private:
  bool may_turn(const Move& move) const { return permits_.turns[network_.position(move)] != Permits::Turn::kBarred; }

  // An edge's cost holds its arc.
  Graph open_graph() const {
    Graph graph;
    graph.first.resize(network_.moves.first.size());
    graph.items.resize(network_.moves.items.size() + 1);
    std::uint32_t count = 0;
    for (const VertexId tail : network_.moves.ids()) {
      for (const Move& move : network_.moves[tail]) {
        graph.items[count] = {move.head, static_cast<Weight>(move.arc)};
        count += may_turn(move) && !permits_.has(move.arc, Permits::kCut) ? 1 : 0;
      }
      graph.first[index(tail) + 1] = count;
    }
    return graph;
  }

  // An arc belongs to a piece if some move along it stays in that piece. Of several, the largest counts.
  void find_large_pieces() {
    constexpr std::uint32_t kNoPiece = UINT32_MAX;
    IdArray<ArcId, std::uint32_t> piece_of(network_.arcs.size(), kNoPiece);
    for (const VertexId tail : graph_.ids()) {
      const std::uint32_t piece = pieces_.of_vertex[tail];
      for (const Edge& edge : graph_[tail]) {
        std::uint32_t& known = piece_of[static_cast<ArcId>(edge.cost)];
        if (pieces_.of_vertex[edge.head] != piece) {
          bridges_.emplace_back(piece, pieces_.of_vertex[edge.head]);
        } else if (known == kNoPiece || pieces_.sizes[known] < pieces_.sizes[piece]) {
          known = piece;
        }
      }
    }
    Array<std::uint32_t> segment_counts(pieces_.sizes.size(), 0);
    for (const SegmentId segment : IdRange<SegmentId>(piece_of.size() / 2)) {
      const std::uint32_t forward = piece_of[forward_arc(segment)];
      const std::uint32_t backward = piece_of[backward_arc(segment)];
      if (forward != kNoPiece) ++segment_counts[forward];
      if (backward != kNoPiece && backward != forward) ++segment_counts[backward];
    }
    for (const std::uint32_t count : segment_counts)
      flags_.push_back(count >= kSmallestLargePiece ? Reach::kEnterable | Reach::kEscapes : 0);
  }

  void follow_bridges() {
    std::ranges::sort(bridges_);
    for (const auto& [from, to] : bridges_) flags_[from] |= flags_[to] & Reach::kEscapes;
    for (const auto& [from, to] : std::views::reverse(bridges_)) flags_[to] |= flags_[from] & Reach::kEnterable;
  }

  const Network& network_;
  const Permits& permits_;
  Graph graph_;
  Components pieces_;
  std::vector<std::pair<std::uint32_t, std::uint32_t>> bridges_;  // From one piece to another.
  Array<std::uint8_t> flags_;                                     // By piece.
};

}  // namespace

Reach find_reach(const Roads& roads) { return ReachFinder(roads).run(); }

}  // namespace waymark
