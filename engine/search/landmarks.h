#pragma once

#include <algorithm>
#include <array>
#include <cstddef>

#include "engine/base/stored.h"
#include "engine/graph/direction.h"
#include "engine/search/seed.h"

namespace waymark {

// Weights between every vertex and a few landmarks, which bound all other weights by the triangle inequality.
//
// Most vertices reach all landmarks through one and the same neighbour, so their weights are that neighbour's plus a
// constant. Such vertices share a row, which takes the tables to a third of their size and loses nothing.
// Weights of 16 bits would save as much, but would not be exact.
struct Landmarks {
  // Rows are padded with kInfinity to a multiple of this, which vector code then reads whole.
  static constexpr std::size_t kRowAlignment = 8;

  // A vertex's weights are those of a row plus the offset, up to kInfinity.
  struct Entry {
    std::uint32_t row;
    Weight offset;
  };

  struct Table {
    Stored<VertexId, Entry> entries;
    Stored<std::size_t, Weight> rows;
  };

  Array<VertexId> vertices;
  std::array<Table, 2> tables;  // By Direction: from each landmark, and to it.

  static std::size_t row_size(std::size_t count) { return (count + kRowAlignment - 1) / kRowAlignment * kRowAlignment; }

  // Forwards, from the landmark to the vertex.
  Weight weight(std::size_t landmark, VertexId vertex, Direction direction) const {
    const Table& table = tables[index(direction)];
    const auto [row, offset] = table.entries[vertex];
    return std::min(table.rows[row * row_size(vertices.size()) + landmark] + offset, kInfinity);
  }
};

// ALT's lower bounds for one query: a guide for BothEnds.
class LandmarkBounds {
 public:
  // The largest value of `potential`.
  static constexpr Weight kSpan = kInfinity;

  struct Weights {
    const Weight* row;
    Weight offset;
  };

  // Needs at least one source and one target. Without landmarks, all bounds are 0.
  LandmarkBounds(const Landmarks& landmarks, Seeds sources, Seeds targets);

  Bounds bounds(VertexId vertex) const {
    if (row_size_ == 0) return {};
    const auto weights_in = [&](const Landmarks::Table& table) {
      const auto [row, offset] = table.entries[vertex];
      return Weights{table.rows.span(row * row_size_, row_size_).data(), offset};
    };
    return kernel_(weights_in(landmarks_->tables[0]), weights_in(landmarks_->tables[1]), ends_.data(), row_size_);
  }

  // The average of the two bounds' potentials, which is consistent for both directions at once.
  Weight potential(VertexId vertex) const {
    const auto [from_sources, to_targets] = bounds(vertex);
    return (kSpan + to_targets - from_sources) / 2;
  }

  [[gnu::always_inline]] void prefetch(VertexId vertex) const {
    if (row_size_ == 0) return;
    for (const Landmarks::Table& table : landmarks_->tables) table.rows.prefetch(table.entries[vertex].row * row_size_);
  }

 private:
  const Landmarks* landmarks_;
  std::size_t row_size_;
  Array<Weight> ends_;  // Four rows: from the landmarks to the sources and back, then the same for the targets.
  Bounds (*kernel_)(Weights from, Weights to, const Weight* ends, std::size_t size);
};

}  // namespace waymark
