#include "engine/search/landmarks.h"

#include <algorithm>

// Highway compiles this file once for each instruction set, and picks one at run time.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engine/search/landmarks.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace waymark::HWY_NAMESPACE {

Bounds best_bounds(LandmarkBounds::Weights from, LandmarkBounds::Weights to, const Weight* ends, std::size_t size) {
  namespace hn = hwy::HWY_NAMESPACE;
  const hn::CappedTag<Weight, Landmarks::kRowAlignment> tag;
  const auto infinity = hn::Set(tag, kInfinity);
  auto from_sources = hn::Zero(tag);
  auto to_targets = hn::Zero(tag);
  for (std::size_t i = 0; i < size; i += hn::Lanes(tag)) {
    const auto own_from = hn::Min(hn::Add(hn::LoadU(tag, from.row + i), hn::Set(tag, from.offset)), infinity);
    const auto own_to = hn::Min(hn::Add(hn::LoadU(tag, to.row + i), hn::Set(tag, to.offset)), infinity);
    from_sources = hn::Max(from_sources, hn::Max(hn::Sub(own_from, hn::Load(tag, ends + i)),
                                                 hn::Sub(hn::Load(tag, ends + size + i), own_to)));
    to_targets = hn::Max(to_targets, hn::Max(hn::Sub(hn::Load(tag, ends + 2 * size + i), own_from),
                                             hn::Sub(own_to, hn::Load(tag, ends + 3 * size + i))));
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

// Several seeds act as one vertex, which has for each landmark the weights that are safe for all of them.
LandmarkBounds::LandmarkBounds(const Landmarks& landmarks, Seeds sources, Seeds targets)
    : landmarks_(&landmarks),
      row_size_(Landmarks::row_size(landmarks.vertices.size())),
      ends_(4 * row_size_),
      kernel_(HWY_DYNAMIC_DISPATCH(best_bounds_kernel)()) {
  Weight* end = ends_.data();
  const auto add_row = [&](Seeds seeds, Direction direction, bool is_subtracted) {
    for (std::size_t i = 0; i < row_size_; ++i, ++end) {
      *end = is_subtracted ? -kInfinity : kInfinity;
      for (const Seed& seed : seeds) {
        const Weight weight = landmarks.weight(i, seed.vertex, direction);
        *end = is_subtracted ? std::max(*end, weight - seed.cost.weight) : std::min(*end, weight + seed.cost.weight);
      }
    }
  };
  add_row(sources, Direction::kForward, true);
  add_row(sources, Direction::kBackward, false);
  add_row(targets, Direction::kForward, false);
  add_row(targets, Direction::kBackward, true);
}

}  // namespace waymark
#endif
