#pragma once

#include <functional>
#include <span>
#include <unordered_set>

#include "engine/base/workers.h"
#include "engine/search/landmarks.h"
#include "engine/weighting/weighting.h"

namespace waymark {

// Collects the distinct rows of one table.
class LandmarkRows {
 public:
  LandmarkRows(std::size_t row_size, std::size_t vertex_count);
  LandmarkRows(const LandmarkRows&) = delete;
  LandmarkRows& operator=(const LandmarkRows&) = delete;

  // For a vertex with these weights, which fill a row.
  Landmarks::Entry entry_for(std::span<const Weight> weights);

  std::span<const Weight> operator[](std::uint32_t row) const { return {rows_.data() + row * size_, size_}; }

  Array<Weight> take() && {
    release(known_);
    return std::move(rows_);
  }

 private:
  // Hashes and compares rows by their numbers.
  struct ByContent {
    const LandmarkRows* rows;

    std::size_t operator()(std::uint32_t row) const;
    bool operator()(std::uint32_t one, std::uint32_t other) const;
  };

  std::size_t size_;
  Array<Weight> rows_;
  std::unordered_set<std::uint32_t, ByContent, ByContent> known_{0, ByContent{this}, ByContent{this}};
};

Landmarks::Table tabulate(std::size_t landmark_count, std::size_t vertex_count,
                          const std::function<Weight(std::size_t landmark, VertexId vertex)>& weight_of);

// Whether no move from `tail` is lighter than the bound that the landmarks give for it. If that is so for every vertex,
// all their bounds hold.
bool bounds_hold(const Landmarks& landmarks, const Weighting& weighting, VertexId tail);

// Fills in the tables by Dijkstra's algorithm.
Landmarks measure_landmarks(std::span<const VertexId> vertices, const Graph& graph, const Graph& reverse,
                            const Workers& workers);

}  // namespace waymark
