#include "engine/search/landmark_rows.h"

#include <string_view>

#include "engine/search/graph_query.h"

namespace waymark {

LandmarkRows::LandmarkRows(std::size_t row_size, std::size_t vertex_count) : size_(row_size) {
  rows_.reserve((vertex_count + 1) * row_size);  // What stays untouched takes no memory.
}

std::size_t LandmarkRows::ByContent::operator()(std::uint32_t row) const {
  const auto bytes = std::as_bytes((*rows)[row]);
  return std::hash<std::string_view>()({reinterpret_cast<const char*>(bytes.data()), bytes.size()});
}

bool LandmarkRows::ByContent::operator()(std::uint32_t one, std::uint32_t other) const {
  return std::ranges::equal((*rows)[one], (*rows)[other]);
}

Landmarks::Entry LandmarkRows::entry_for(std::span<const Weight> weights) {
  const Weight offset = std::ranges::min(weights) < kInfinity ? std::ranges::min(weights) : 0;
  for (const Weight weight : weights) rows_.push_back(weight < kInfinity ? weight - offset : kInfinity);
  const auto [row, is_new] = known_.insert(static_cast<std::uint32_t>(known_.size()));
  if (!is_new) rows_.resize(rows_.size() - size_);
  return {*row, offset};
}

Landmarks::Table tabulate(std::size_t landmark_count, std::size_t vertex_count,
                          const std::function<Weight(std::size_t, VertexId)>& weight_of) {
  std::vector<Weight> weights(Landmarks::row_size(landmark_count), kInfinity);
  LandmarkRows rows(weights.size(), vertex_count);
  Array<Landmarks::Entry> entries(vertex_count);
  for (const VertexId vertex : IdRange<VertexId>(vertex_count)) {
    for (std::size_t i = 0; i < landmark_count; ++i) weights[i] = weight_of(i, vertex);
    entries[index(vertex)] = rows.entry_for(weights);
  }
  return {Stored<VertexId, Landmarks::Entry>(std::move(entries)), Stored<std::size_t, Weight>(std::move(rows).take())};
}

bool bounds_hold(const Landmarks& landmarks, const Weighting& weighting, VertexId tail) {
  return std::ranges::all_of(weighting.network().moves[tail], [&](const Move& move) {
    Weight bound = 0;
    for (std::size_t i = 0; i < landmarks.vertices.size(); ++i) {
      const auto rise = [&](Direction direction) {
        return landmarks.weight(i, move.head, direction) - landmarks.weight(i, tail, direction);
      };
      bound = std::max({bound, rise(Direction::kForward), -rise(Direction::kBackward)});
    }
    return bound <= weighting.cost(move).weight;
  });
}

Landmarks measure_landmarks(std::span<const VertexId> vertices, const Graph& graph, const Graph& reverse,
                            const Workers& workers) {
  Landmarks landmarks = {.vertices = {vertices.begin(), vertices.end()}};
  for (const Direction direction : {Direction::kForward, Direction::kBackward}) {
    std::vector<IdArray<VertexId, Weight>> columns(vertices.size());
    workers.for_blocks(vertices.size(), 1, [&](std::size_t landmark, std::size_t /*end*/) {
      GraphSearch search(graph.size());
      search.offer(vertices[landmark], 0);
      while (!search.done()) {
        const VertexId vertex = search.pop();
        search.relax(vertex, (direction == Direction::kForward ? graph : reverse)[vertex]);
      }
      columns[landmark].resize(graph.size());
      for (const VertexId vertex : graph.ids()) columns[landmark][vertex] = search.weight(vertex);
    });
    landmarks.tables[index(direction)] =
        tabulate(vertices.size(), graph.size(),
                 [&](std::size_t landmark, VertexId vertex) { return columns[landmark][vertex]; });
  }
  return landmarks;
}

}  // namespace waymark
