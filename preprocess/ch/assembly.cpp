#include "preprocess/ch/assembly.h"
#include "engine/ch/hierarchy_writer.h"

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

  Hierarchy run(const OriginalEdges& originals) && {
    assign_ranks();
    HierarchyWriter writer(hierarchy_, rank_of_, contraction_.edges.items.size());
    write_top(writer);
    for (std::size_t rank = vertex_of_.size(); rank-- > 0;)
      write_edges(vertex_of_[id_at<Rank>(rank)], originals, writer);
    release(contraction_);
    check_weights_fit();
    return std::move(hierarchy_);
  }

 private:
  std::span<const Contraction::UpEdge> up_edges(VertexId vertex, Direction direction) const {
    return contraction_.edges[2 * position_of_[vertex] + index(direction)];
  }

  // Ranks each vertex right after all that lie above it, which puts a search's vertices close together in memory.
  void assign_ranks() {
    rank_of_.assign(position_of_.size(), kNone<Rank>);
    vertex_of_.reserve(position_of_.size());
    for (const VertexId vertex : contraction_.top) rank_with_ancestors(vertex);
    for (const VertexId vertex : position_of_.ids()) rank_with_ancestors(vertex);
  }

  void rank_with_ancestors(VertexId root) {
    const auto enter = [&](VertexId vertex) {
      if (rank_of_[vertex] == kNone<Rank>)
        path_.emplace_back(vertex, contraction_.edges.first[2 * std::size_t{position_of_[vertex]}]);
    };
    for (enter(root); !path_.empty();) {
      auto& [vertex, next_edge] = path_.back();
      if (next_edge < contraction_.edges.first[2 * std::size_t{position_of_[vertex]} + 2]) {
        enter(contraction_.edges.items[next_edge++].head);
        continue;
      }
      rank_of_[vertex] = id_at<Rank>(vertex_of_.size());
      vertex_of_.push_back(vertex);
      path_.pop_back();
    }
  }

  void write_top(HierarchyWriter& writer) {
    const std::size_t size = contraction_.top.size();
    IdArray<Rank, std::uint32_t> positions(size);
    for (std::uint32_t position = 0; position < size; ++position)
      positions[rank_of_[contraction_.top[position]]] = position;
    writer.write_top(static_cast<std::uint32_t>(size), [&](Rank from, Rank to) {
      const Weight weight = contraction_.top_weights[positions[from] * size + positions[to]];
      heaviest_in_top_ = std::max(heaviest_in_top_, weight < kInfinity ? weight : 0);
      return weight;
    });
    release(contraction_.top_weights);
  }

  void write_edges(VertexId vertex, const OriginalEdges& originals, HierarchyWriter& writer) const {
    for (const Direction direction : {Direction::kForward, Direction::kBackward}) {
      for (const auto& [head, middle] : up_edges(vertex, direction)) {
        if (middle != kNone<VertexId>) {
          writer.add_shortcut(direction, rank_of_[head], rank_of_[middle]);
          continue;
        }
        const auto [cost, arc] =
            direction == Direction::kForward ? originals.between(vertex, head) : originals.between(head, vertex);
        writer.add_original(direction, {rank_of_[head], cost}, index(arc));
      }
    }
    writer.close_record();
  }

  // A route too heavy for a weight would pass for no route. None is heavier than two climbs and the top between them.
  void check_weights_fit() const {
    std::int64_t bound = heaviest_in_top_;
    for (const Direction direction : {Direction::kForward, Direction::kBackward}) {
      IdArray<Rank, Weight> heaviest_climb(vertex_of_.size(), 0);
      Weight heaviest = 0;
      for (const Rank rank : heaviest_climb.ids()) {
        Weight own = 0;
        hierarchy_.record(rank).for_each_edge(rank, direction, [&](const ChEdge& edge) {
          own = std::max(own, heaviest_climb[edge.head] + edge.cost.weight);
        });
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
  IdArray<VertexId, Rank> rank_of_;
  IdArray<Rank, VertexId> vertex_of_;
  std::vector<std::pair<VertexId, std::uint32_t>> path_;  // A depth-first search's vertices, with their next edges.
  Weight heaviest_in_top_ = 0;
  Hierarchy hierarchy_;
};

}  // namespace

Hierarchy assemble_hierarchy(Contraction contraction, const OriginalEdges& originals) {
  checked_count(2 * contraction.order.size(), "edge lists");
  return Assembly(std::move(contraction)).run(originals);
}

}  // namespace waymark
