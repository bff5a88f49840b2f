#include "engine/weighting/connectivity.h"

#include <algorithm>
#include <ranges>

namespace waymark {
namespace {

constexpr std::size_t kSmallestLargePiece = Connectivity::kSmallestLargePiece;
constexpr std::uint8_t kLarge = Connectivity::kEnterable | Connectivity::kEscapes;

// Every new vehicle waits for this, so nearly all moves are looked at just once after the search for the pieces.
class ConnectivityFinder {
 public:
  explicit ConnectivityFinder(const Weighting& weighting)
      : network_(weighting.network()),
        weighting_(weighting),
        graph_(open_graph()),
        pieces_(strong_components(graph_)) {}

  Connectivity run() && {
    arcs_.assign(network_.arcs.size(), 0);
    mark_huge_pieces();
    std::vector<VertexId> others;
    for (const VertexId tail : network_.moves.ids()) {
      flags_of(tail) == kLarge ? mark_entries(tail) : others.push_back(tail);
      for (const Edge& edge : graph_[tail]) {
        if (pieces_.of_vertex[edge.head] != pieces_.of_vertex[tail])
          bridges_.emplace_back(pieces_.of_vertex[tail], pieces_.of_vertex[edge.head]);
      }
    }
    mark_large_pieces(others);
    follow_bridges();
    for (const VertexId tail : others) {
      if ((flags_of(tail) & Connectivity::kEnterable) != 0) mark_entries(tail);
    }
    for (const ArcId arc : network_.arcs.ids()) {
      const VertexId head = std::min(network_.arcs[arc].head, nowhere());
      arcs_[arc] |= flags_of(head) & Connectivity::kEscapes;
    }
    return {Paged(Stored<ArcId, std::uint8_t>(std::move(arcs_)))};
  }

 private:
  VertexId nowhere() const { return id_at<VertexId>(network_.moves.size()); }
  std::uint8_t flags_of(VertexId vertex) const { return flags_[pieces_.of_vertex[vertex]]; }
  bool may_turn(const Move& move) const {
    return weighting_.access().turns[network_.position(move)] != AccessFlags::Turn::kBarred;
  }

  // One edge for each move. Those that are closed lead to an extra vertex.
  Graph open_graph() const {
    Graph graph;
    graph.first.reserve(network_.moves.size() + 2);
    graph.items.reserve(network_.moves.items.size());
    for (const VertexId tail : network_.moves.ids()) {
      for (const Move& move : network_.moves[tail])
        graph.items.push_back({weighting_.is_open(move) ? move.head : nowhere(), 0});
      graph.first.push_back(static_cast<std::uint32_t>(graph.items.size()));
    }
    graph.close_list("edges");
    return graph;
  }

  void mark_entries(VertexId tail) {
    for (const Move& move : network_.moves[tail]) arcs_[move.arc] |= may_turn(move) ? Connectivity::kEnterable : 0;
  }

  // Those with so many vertices that they must have enough junctions, and thus segments.
  void mark_huge_pieces() {
    std::size_t most_at_junction = 1;
    for (std::size_t i = 1; i < network_.first_vertex.size(); ++i)
      most_at_junction = std::max<std::size_t>(most_at_junction,
                                               index(network_.first_vertex[i]) - index(network_.first_vertex[i - 1]));
    for (const std::uint32_t size : pieces_.sizes)
      flags_.push_back(size > kSmallestLargePiece * most_at_junction ? kLarge : 0);
  }

  // A segment belongs to a piece if some move along it stays in that piece.
  void mark_large_pieces(std::span<const VertexId> vertices) {
    std::vector<std::pair<std::uint32_t, SegmentId>> members;
    for (const VertexId tail : vertices) {
      for (const Move& move : network_.moves[tail]) {
        if (pieces_.of_vertex[graph_.items[network_.position(move)].head] == pieces_.of_vertex[tail])
          members.emplace_back(pieces_.of_vertex[tail], segment_of(move.arc));
      }
    }
    for (const std::uint32_t piece : large_pieces(std::move(members))) flags_[piece] = kLarge;
  }

  void follow_bridges() {
    std::ranges::sort(bridges_);
    for (const auto& [from, to] : bridges_) flags_[from] |= flags_[to] & Connectivity::kEscapes;
    for (const auto& [from, to] : std::views::reverse(bridges_)) flags_[to] |= flags_[from] & Connectivity::kEnterable;
  }

  const Network& network_;
  const Weighting& weighting_;
  Graph graph_;
  Components pieces_;
  std::vector<std::pair<std::uint32_t, std::uint32_t>> bridges_;  // From one piece to another.
  Array<std::uint8_t> flags_;                                     // By piece.
  IdArray<ArcId, std::uint8_t> arcs_;
};

}  // namespace

std::vector<std::uint32_t> large_pieces(std::vector<std::pair<std::uint32_t, SegmentId>> members) {
  std::ranges::sort(members);
  members.erase(std::unique(members.begin(), members.end()), members.end());
  std::vector<std::uint32_t> large;
  for (std::size_t last = kSmallestLargePiece - 1; last < members.size(); ++last) {
    const std::uint32_t piece = members[last].first;
    if (members[last + 1 - kSmallestLargePiece].first == piece && (large.empty() || large.back() != piece))
      large.push_back(piece);
  }
  return large;
}

Connectivity find_connectivity(const Weighting& weighting) { return ConnectivityFinder(weighting).run(); }

}  // namespace waymark
