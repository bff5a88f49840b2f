#include "preprocess/ch/assembly.h"

#include <algorithm>

namespace waymark {
namespace {

class Assembly {
 public:
  explicit Assembly(Contraction contraction)
      : contraction_(std::move(contraction)), position_of_(contraction_.order.size()) {
    for (std::uint32_t position = 0; position < contraction_.order.size(); ++position)
      position_of_[contraction_.order[position]] = position;
  }

  Hierarchy run(const FindOriginal& find_original) && {
    assign_ranks();
    reorder_top();
    copy_edges();
    release(contraction_);
    release(position_of_);
    // A shortcut's halves lie at a greater rank than itself.
    for (std::size_t rank = vertex_of_.size(); rank-- > 0;) {
      resolve_edges(id_at<Rank>(rank), Direction::kForward, find_original);
      resolve_edges(id_at<Rank>(rank), Direction::kBackward, find_original);
    }
    check_weights_fit();
    return std::move(hierarchy_);
  }

 private:
  std::span<const Contraction::UpEdge> up_edges(VertexId vertex, Direction direction) const {
    return contraction_.edges[2 * position_of_[vertex] + index(direction)];
  }

  // Ranks each vertex right after all that lie above it, which puts a search's vertices close together in memory.
  void assign_ranks() {
    hierarchy_.rank_of.assign(position_of_.size(), kNone<Rank>);
    vertex_of_.reserve(position_of_.size());
    for (const VertexId vertex : contraction_.top) rank_with_ancestors(vertex);
    for (const VertexId vertex : position_of_.ids()) rank_with_ancestors(vertex);
  }

  void rank_with_ancestors(VertexId root) {
    const auto enter = [&](VertexId vertex) {
      if (hierarchy_.rank_of[vertex] == kNone<Rank>)
        path_.emplace_back(vertex, contraction_.edges.first[2 * std::size_t{position_of_[vertex]}]);
    };
    for (enter(root); !path_.empty();) {
      auto& [vertex, next_edge] = path_.back();
      if (next_edge < contraction_.edges.first[2 * std::size_t{position_of_[vertex]} + 2]) {
        enter(contraction_.edges.items[next_edge++].head);
        continue;
      }
      hierarchy_.rank_of[vertex] = id_at<Rank>(vertex_of_.size());
      vertex_of_.push_back(vertex);
      path_.pop_back();
    }
  }

  void reorder_top() {
    const std::size_t size = contraction_.top.size();
    std::vector<std::uint32_t> positions(size);  // By rank.
    for (std::uint32_t position = 0; position < size; ++position)
      positions[index(hierarchy_.rank_of[contraction_.top[position]])] = position;
    hierarchy_.top_size = static_cast<std::uint32_t>(size);
    hierarchy_.top_weights.reserve(size * size);
    for (const std::size_t row : positions) {
      for (const std::size_t column : positions)
        hierarchy_.top_weights.push_back(contraction_.top_weights[row * size + column]);
    }
    release(contraction_.top_weights);
  }

  // An edge's weight holds its middle's rank until `resolve_edges`, which saves memory at the build's peak.
  void copy_edges() {
    hierarchy_.edges.first.reserve(2 * vertex_of_.size() + 1);
    hierarchy_.edges.items.reserve(contraction_.edges.items.size());
    for (const VertexId vertex : vertex_of_) {
      for (const Direction direction : {Direction::kForward, Direction::kBackward}) {
        for (const auto& [head, middle] : up_edges(vertex, direction)) {
          const Rank middle_rank = middle == kNone<VertexId> ? kNone<Rank> : hierarchy_.rank_of[middle];
          hierarchy_.edges.items.push_back({hierarchy_.rank_of[head], {static_cast<Weight>(middle_rank), 0, 0}});
        }
        // With the edges into the top together, a search's test for them is easy to predict.
        std::ranges::sort(hierarchy_.edges.items.begin() + hierarchy_.edges.first.back(), hierarchy_.edges.items.end(),
                          {}, &ChEdge::head);
        hierarchy_.edges.close_list("shortcuts");
      }
    }
    hierarchy_.halves.resize(hierarchy_.edges.items.size());
  }

  void resolve_edges(Rank rank, Direction direction, const FindOriginal& find_original) {
    auto& edges = hierarchy_.edges;
    const std::size_t list = 2 * std::size_t{index(rank)} + index(direction);
    for (std::uint32_t position = edges.first[list]; position < edges.first[list + 1]; ++position) {
      ChEdge& edge = edges.items[position];
      const auto [from, to] =
          direction == Direction::kForward ? std::pair(rank, edge.head) : std::pair(edge.head, rank);
      if (const auto middle = static_cast<Rank>(edge.cost.weight); middle == kNone<Rank>) {
        const OriginalEdge original = find_original(vertex_of_[from], vertex_of_[to]);
        edge.cost = original.cost;
        hierarchy_.halves[position] = Halves::original(original.payload);
      } else {
        const std::uint32_t first = hierarchy_.edge_between(middle, from, Direction::kBackward);
        const std::uint32_t second = hierarchy_.edge_between(middle, to, Direction::kForward);
        if (first - second > Halves::kLargestGap)
          throw Error(ErrorCode::kTooBig, "the graph is too dense for a hierarchy");
        edge.cost = edges.items[first].cost + edges.items[second].cost;
        hierarchy_.halves[position] = {first, second};
      }
    }
  }

  // A route too heavy for a weight would pass for no route. None is heavier than two climbs and the top between them.
  void check_weights_fit() const {
    std::int64_t bound = 0;
    for (const Weight weight : hierarchy_.top_weights)
      bound = std::max<std::int64_t>(bound, weight < kInfinity ? weight : 0);
    for (const Direction direction : {Direction::kForward, Direction::kBackward}) {
      IdArray<Rank, Weight> heaviest_climb(vertex_of_.size(), 0);
      Weight heaviest = 0;
      for (const Rank rank : heaviest_climb.ids()) {
        Weight own = 0;
        for (const ChEdge& edge : hierarchy_.up(rank, direction))
          own = std::max(own, heaviest_climb[edge.head] + edge.cost.weight);
        // An edge within the top counts once, because the table leaves out what it could not hold.
        if (!hierarchy_.in_top(rank)) heaviest_climb[rank] = std::min(own, kInfinity);
        heaviest = std::max(heaviest, own);
      }
      bound += heaviest;
    }
    if (bound >= kInfinity) throw too_heavy();
  }

  Contraction contraction_;
  IdArray<VertexId, std::uint32_t> position_of_;
  IdArray<Rank, VertexId> vertex_of_;
  std::vector<std::pair<VertexId, std::uint32_t>> path_;  // A depth-first search's vertices, with their next edges.
  Hierarchy hierarchy_;
};

}  // namespace

Hierarchy assemble_hierarchy(Contraction contraction, const FindOriginal& find_original) {
  checked_count(2 * contraction.order.size(), "edge lists");
  return Assembly(std::move(contraction)).run(find_original);
}

}  // namespace waymark
