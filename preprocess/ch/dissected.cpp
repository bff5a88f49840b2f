#include "preprocess/ch/dissected.h"

#include <algorithm>
#include <ranges>

namespace waymark {
namespace {

// For each vertex. Real cities have 17 to 25, and a plain grid of 40 x 40 junctions has 44.
constexpr std::size_t kLeastRoomInGrids = 35;

// Searches in a grid are dear, so it gets the top of a graph with so many times its vertices.
constexpr std::size_t kTopAsFor = 9;

class DissectedContractor {
 public:
  DissectedContractor(const Dissection& dissection, const Metric& metric)
      : dissection_(dissection), metric_(metric), position_of_(dissection.order.size()) {
    // Edges lead to a lesser depth, so this order is as good as the dissection's own. It has the top at its end.
    result_.order.assign(dissection.order.begin(), dissection.order.end());
    std::ranges::stable_sort(result_.order, std::greater(), std::bind_front(&Dissection::depth_of, &dissection));
    for (std::uint32_t i = 0; i < result_.order.size(); ++i) position_of_[result_.order[i]] = i;
    const std::size_t top_size = std::min(result_.order.size(), top_size_for(kTopAsFor * result_.order.size()));
    result_.top.assign(result_.order.rbegin(), result_.order.rbegin() + static_cast<std::ptrdiff_t>(top_size));
  }

  Contraction run() && {
    measure_top();
    for (const VertexId vertex : result_.order) {
      add_edges(vertex, Direction::kForward);
      add_edges(vertex, Direction::kBackward);
    }
    return std::move(result_);
  }

 private:
  std::size_t row_of(VertexId vertex) const { return position_of_.size() - 1 - position_of_[vertex]; }

  // A lightest path to a vertex above starts with an edge upwards, and the rows above are complete by then.
  void measure_top() {
    const std::size_t size = result_.top.size();
    std::array<Array<Weight>, 2> tables;  // By Direction: each is the other's transpose.
    for (Array<Weight>& table : tables) table.assign(size * size, kInfinity);
    for (std::size_t row = 0; row < size; ++row) {
      for (const Direction direction : {Direction::kForward, Direction::kBackward}) {
        Weight* const own = &tables[index(direction)][row * size];
        for_each_edge_up(dissection_, metric_, result_.top[row], direction, [&](const MetricEdge& edge) {
          const Weight* const above = &tables[index(direction)][row_of(dissection_.order[edge.position]) * size];
          for (std::size_t i = 0; i < row; ++i) own[i] = std::min(own[i], above[i] + edge.weight);
        });
        own[row] = 0;
        for (std::size_t i = 0; i < row; ++i) tables[index(opposite(direction))][i * size + row] = own[i];
      }
    }
    result_.top_weights = std::move(tables[index(Direction::kForward)]);
  }

  bool has_edge(VertexId vertex, Direction direction, VertexId head) const {
    return std::ranges::binary_search(result_.edges[2 * position_of_[vertex] + index(direction)], position_of_[head],
                                      {}, [&](const Contraction::UpEdge& edge) { return position_of_[edge.head]; });
  }

  // An edge that has lost a half is on no lightest path.
  void add_edges(VertexId vertex, Direction direction) {
    const std::size_t top_size = result_.top.size();
    for_each_edge_up(dissection_, metric_, vertex, direction, [&](const MetricEdge& edge) {
      const VertexId head = dissection_.order[edge.position];
      const auto [from, to] = direction == Direction::kForward ? std::pair(vertex, head) : std::pair(head, vertex);
      if (row_of(vertex) < top_size && edge.weight > result_.top_weights[row_of(from) * top_size + row_of(to)]) return;
      if (const Via via = edge.via(); via.is_arc()) {
        result_.edges.items.push_back({head, kNone<VertexId>});
      } else if (has_edge(via.middle(), Direction::kBackward, from) &&
                 has_edge(via.middle(), Direction::kForward, to)) {
        result_.edges.items.push_back({head, via.middle()});
      }
    });
    result_.edges.close_list("shortcuts");
  }

  const Dissection& dissection_;
  const Metric& metric_;
  IdArray<VertexId, std::uint32_t> position_of_;
  Contraction result_;
};

}  // namespace

// It counts the edges that the fronts have room for.
bool is_grid_like(const Dissection& dissection) {
  std::size_t room = 0;
  for (const FrontId front : IdRange<FrontId>(dissection.fronts.size())) {
    const std::size_t size = dissection.fronts[front].size;
    room += size * (size + dissection.entrances[front].size() + dissection.exits[front].size());
  }
  return room >= kLeastRoomInGrids * dissection.order.size();
}

Contraction contract_as_dissected(const Dissection& dissection, const Metric& metric) {
  return DissectedContractor(dissection, metric).run();
}

}  // namespace waymark
