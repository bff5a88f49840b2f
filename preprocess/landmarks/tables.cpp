#include "preprocess/landmarks/tables.h"

#include <algorithm>
#include <map>

#include "engine/search/landmark_rows.h"
#include "engine/search/search.h"

namespace waymark {
namespace {

using Row = std::vector<Weight>;

// The weights of the paths that only climb, for each vertex above some landmark.
std::map<Rank, Row> climb_from(const Hierarchy& hierarchy, std::span<const VertexId> landmarks, Direction direction) {
  std::map<Rank, Row> reached;
  Search<Rank, Weight, SparseMap> search;
  for (std::size_t i = 0; i < landmarks.size(); ++i) {
    search.clear();
    search.offer(hierarchy.rank_of[landmarks[i]], 0);
    while (!search.done()) {
      const Rank rank = search.pop();
      const Weight base = search.cost(rank);
      reached.try_emplace(rank, Landmarks::row_size(landmarks.size()), kInfinity).first->second[i] = base;
      hierarchy.record(rank).for_each_edge(
          rank, direction, [&](const ChEdge& edge) { search.offer(edge.head, base + edge.cost.weight); });
    }
  }
  return reached;
}

Landmarks::Table sweep(const Hierarchy& hierarchy, std::span<const VertexId> landmarks, Direction direction) {
  const std::map<Rank, Row> climbed = climb_from(hierarchy, landmarks, direction);
  auto next_climbed = climbed.begin();
  const std::size_t size = Landmarks::row_size(landmarks.size());
  LandmarkRows rows(size, hierarchy.rank_of.size());
  IdArray<Rank, Landmarks::Entry> by_rank(hierarchy.rank_of.size());
  Row least(size);
  std::vector<Landmarks::Entry> offers;
  for (const Rank rank : by_rank.ids()) {
    offers.clear();
    hierarchy.record(rank).for_each_edge(rank, opposite(direction), [&](const ChEdge& edge) {
      offers.push_back({by_rank[edge.head].row, std::min(by_rank[edge.head].offset + edge.cost.weight, kInfinity)});
    });
    std::ranges::fill(least, kInfinity);
    if (next_climbed != climbed.end() && next_climbed->first == rank) least = next_climbed++->second;
    for (const auto [row, offset] : offers) {
      const Weight* const weights = rows[row].data();
      for (std::size_t i = 0; i < size; ++i) least[i] = std::min(least[i], weights[i] + offset);
    }
    // Most have one neighbour that is best for every landmark, and need not be looked up.
    const auto gives_all = [&](const Landmarks::Entry& offer) {
      const Weight* const weights = rows[offer.row].data();
      Weight excess = 0;
      for (std::size_t i = 0; i < size; ++i) excess |= std::min(weights[i] + offer.offset, kInfinity) - least[i];
      return excess == 0;
    };
    const auto best = std::ranges::find_if(offers, gives_all);
    by_rank[rank] = best != offers.end() ? *best : rows.entry_for(least);
  }
  Array<Weight> distinct = std::move(rows).take();
  Array<Landmarks::Entry> entries(by_rank.size());
  for (const VertexId vertex : hierarchy.rank_of.ids()) entries[index(vertex)] = by_rank[hierarchy.rank_of[vertex]];
  return {Stored<VertexId, Landmarks::Entry>(std::move(entries)), Stored<std::size_t, Weight>(std::move(distinct))};
}

}  // namespace

Landmarks tabulate_landmarks(const Hierarchy& hierarchy, Array<VertexId> vertices, const Workers& workers) {
  Landmarks landmarks = {.vertices = std::move(vertices)};
  workers.for_blocks(landmarks.tables.size(), 1, [&](std::size_t direction, std::size_t /*end*/) {
    landmarks.tables.at(direction) = sweep(hierarchy, landmarks.vertices, id_at<Direction>(direction));
  });
  return landmarks;
}

}  // namespace waymark
