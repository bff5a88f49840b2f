#include "engine/search/landmarks.h"

#include <algorithm>

// Highway compiles this file once for each instruction set, and picks one at run time.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engine/search/landmarks.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace waymark::HWY_NAMESPACE {

Bounds best_bounds(const Weight* row, const Weight* source_row, const Weight* target_row, std::size_t size) {
  namespace hn = hwy::HWY_NAMESPACE;
  const hn::CappedTag<Weight, Landmarks::kRowAlignment> tag;
  auto from_sources = hn::Zero(tag);
  auto to_targets = hn::Zero(tag);
  for (std::size_t i = 0; i < size; i += hn::Lanes(tag)) {
    const auto own = hn::Load(tag, row + i);
    from_sources = hn::Max(from_sources, hn::Sub(hn::Load(tag, source_row + i), own));
    to_targets = hn::Max(to_targets, hn::Sub(own, hn::Load(tag, target_row + i)));
  }
  return {std::min(kInfinity, hn::GetLane(hn::MaxOfLanes(tag, from_sources))),
          std::min(kInfinity, hn::GetLane(hn::MaxOfLanes(tag, to_targets)))};
}

auto* best_bounds_kernel() { return &best_bounds; }

}  // namespace waymark::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace waymark {

HWY_EXPORT(best_bounds_kernel);

// Several seeds act as one vertex: its row holds, in each column, the value that is safe for all of them.
LandmarkBounds::LandmarkBounds(const Landmarks& landmarks, Seeds sources, Seeds targets)
    : rows_(landmarks.rows.data()),
      row_size_(Landmarks::row_size(landmarks.vertices.size())),
      source_row_(row_size_, kInfinity),
      target_row_(row_size_, -kInfinity),
      kernel_(HWY_DYNAMIC_DISPATCH(best_bounds_kernel)()) {
  for (std::size_t i = 0; i < row_size_; ++i) {
    for (const Seed& source : sources) {
      source_row_[i] = std::min(source_row_[i], rows_[index(source.vertex) * row_size_ + i] + source.cost.weight);
    }
    for (const Seed& target : targets) {
      target_row_[i] = std::max(target_row_[i], rows_[index(target.vertex) * row_size_ + i] - target.cost.weight);
    }
  }
}

}  // namespace waymark
#endif
