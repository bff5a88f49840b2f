#include "engine/ch/buckets.h"

namespace waymark {

void Buckets::Batch::clear() {
  rows.clear();
  bucket_of_row.clear();
  row_of_bucket.clear();
}

Buckets::Buckets(std::span<const std::vector<Hub>> hubs_by_target) {
  std::uint32_t bucket_count = 0;
  Array<std::uint32_t> bucket_of_entry;
  for (const std::vector<Hub>& hubs : hubs_by_target) {
    for (const Hub& hub : hubs) {
      const auto [bucket, added] = bucket_of_.find_or_add(hub.rank);
      if (added) bucket = bucket_count++;
      bucket_of_entry.push_back(bucket);
    }
  }
  buckets_ = group_into_lists<std::uint32_t, ChEdge>(bucket_count, [&](const auto& add) {
    auto bucket = bucket_of_entry.begin();
    for (std::size_t target = 0; target < hubs_by_target.size(); ++target) {
      for (const Hub& hub : hubs_by_target[target]) add(*bucket++, ChEdge{id_at<Rank>(target), hub.cost});
    }
  });
}

void Buckets::enter_source(std::size_t slot, std::span<const Hub> hubs, Batch& batch) const {
  for (const Hub& hub : hubs) {
    const std::uint32_t* bucket = bucket_of_.find(hub.rank);
    if (bucket == nullptr) continue;
    const auto [row, added] = batch.row_of_bucket.find_or_add(*bucket);
    if (added) {
      row = static_cast<std::uint32_t>(batch.rows.size());
      batch.rows.push_back(CostVector::unreachable());
      batch.bucket_of_row.push_back(*bucket);
    }
    batch.rows[row].set(slot, hub.cost);
  }
}

void Buckets::join(const Batch& batch, const VectorKernels& kernels, std::span<CostVector> columns) const {
  for (std::size_t row = 0; row < batch.rows.size(); ++row)
    kernels.push(batch.rows[row], buckets_[batch.bucket_of_row[row]], columns.data());
}

}  // namespace waymark
