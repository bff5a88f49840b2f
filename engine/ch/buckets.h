#pragma once

#include <span>
#include <vector>

#include "engine/base/id_map.h"
#include "engine/ch/cost_vector.h"

namespace waymark {

// The targets of a table, filed under each vertex that their searches reached.
class Buckets {
 public:
  // One batch's costs to the vertices that have a bucket.
  struct Batch {
    Array<CostVector> rows;
    std::vector<std::uint32_t> bucket_of_row;
    SparseMap<std::uint32_t, std::uint32_t> row_of_bucket;

    void clear();
  };

  Buckets() = default;
  explicit Buckets(std::span<const std::vector<Hub>> hubs_by_target);

  void enter_source(std::size_t slot, std::span<const Hub> hubs, Batch& batch) const;

  // Improves each target's column with the paths through its hubs.
  void join(const Batch& batch, const VectorKernels& kernels, std::span<CostVector> columns) const;

 private:
  Lists<std::uint32_t, ChEdge> buckets_;  // A head is a target's index.
  SparseMap<Rank, std::uint32_t> bucket_of_;
};

}  // namespace waymark
