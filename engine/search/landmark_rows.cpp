#include "engine/search/landmark_rows.h"

#include "engine/search/graph_query.h"

namespace waymark {

bool bounds_hold(const Landmarks& landmarks, const Weighting& weighting, VertexId tail) {
  const std::size_t size = Landmarks::row_size(landmarks.vertices.size());
  return std::ranges::all_of(weighting.network().moves[tail], [&](const Move& move) {
    Weight bound = 0;
    for (std::size_t i = 0; i < size; ++i)
      bound = std::max(bound, landmarks.rows[index(tail) * size + i] - landmarks.rows[index(move.head) * size + i]);
    return std::min(bound, kInfinity) <= weighting.cost(move).weight;
  });
}

Landmarks measure_landmarks(std::span<const VertexId> vertices, const Graph& graph, const Graph& reverse,
                            const Workers& workers) {
  const std::size_t size = Landmarks::row_size(vertices.size());
  Landmarks landmarks = {{vertices.begin(), vertices.end()}, Array<Weight>(size * graph.size(), 0)};
  workers.for_blocks(2 * vertices.size(), 1, [&](std::size_t column, std::size_t /*end*/) {
    const bool towards = column % 2 == 0;
    GraphSearch search(graph.size());
    search.offer(vertices[column / 2], 0);
    while (!search.done()) {
      const VertexId vertex = search.pop();
      search.relax(vertex, (towards ? reverse : graph)[vertex]);
    }
    for (const VertexId vertex : graph.ids())
      landmarks.rows[index(vertex) * size + column] = towards ? search.weight(vertex) : -search.weight(vertex);
  });
  return landmarks;
}

}  // namespace waymark
