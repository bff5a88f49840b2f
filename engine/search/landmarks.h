#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "engine/base/array.h"
#include "engine/search/seed.h"

namespace waymark {

// Weights between every vertex and a few landmarks, which bound all other weights by the triangle inequality.
struct Landmarks {
  // Rows are padded with zeros to a multiple of this, which vector code then reads whole.
  static constexpr std::size_t kRowAlignment = 8;

  Array<VertexId> vertices;
  // One row for each vertex v: weight(v, L) and -weight(L, v) for each landmark L in turn. With that sign,
  // row(a)[i] - row(b)[i] is a lower bound on weight(a, b) in every column.
  Array<Weight> rows;

  static std::size_t row_size(std::size_t count) {
    return (2 * count + kRowAlignment - 1) / kRowAlignment * kRowAlignment;
  }
};

// ALT's lower bounds for one query: a guide for BothEnds.
class LandmarkBounds {
 public:
  // The largest value of `potential`.
  static constexpr Weight kSpan = kInfinity;

  // Needs at least one source and one target. Without landmarks, all bounds are 0.
  LandmarkBounds(const Landmarks& landmarks, Seeds sources, Seeds targets);

  Bounds bounds(VertexId vertex) const {
    return kernel_(rows_ + index(vertex) * row_size_, source_row_.data(), target_row_.data(), row_size_);
  }

  // The average of the two bounds' potentials, which is consistent for both directions at once.
  Weight potential(VertexId vertex) const {
    const auto [from_sources, to_targets] = bounds(vertex);
    return (kSpan + to_targets - from_sources) / 2;
  }

  void prefetch(VertexId vertex) const {
    constexpr std::size_t kWeightsPerCacheLine = 16;
    for (std::size_t i = 0; i < row_size_; i += kWeightsPerCacheLine)
      __builtin_prefetch(rows_ + index(vertex) * row_size_ + i);
  }

 private:
  const Weight* rows_;
  std::size_t row_size_;
  Array<Weight> source_row_;
  Array<Weight> target_row_;
  Bounds (*kernel_)(const Weight* row, const Weight* source_row, const Weight* target_row, std::size_t size);
};

}  // namespace waymark
