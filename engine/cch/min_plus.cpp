#include "engine/cch/min_plus.h"

#include <algorithm>

// Highway compiles this file once for each instruction set, and picks one at run time.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engine/cch/min_plus.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace waymark::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

using RowTag = hn::CappedTag<std::int32_t, MinPlus::kVectorBytes / sizeof(std::int32_t)>;

void contract_rows(std::span<Shortest* const> rows, const Shortest* onward, std::size_t width) {
  for (Shortest* const row : rows) {
#if HWY_TARGET == HWY_SCALAR
    for (std::size_t i = 0; i < width; ++i) {
      if (const Cost cost = row[width].cost + onward[i].cost; cost.weight < row[i].cost.weight)
        row[i] = {cost, onward[i].via};
    }
#else
    // An entry is four words, of which the first decides for all.
    alignas(16) static constexpr std::array<std::int32_t, 4> kCostWords = {-1, -1, -1, 0};
    const RowTag tag;
    auto* const words = reinterpret_cast<std::int32_t*>(row);
    const auto first = hn::And(hn::LoadDup128(tag, words + 4 * width), hn::LoadDup128(tag, kCostWords.data()));
    for (std::size_t i = 0; i < 4 * width; i += hn::Lanes(tag)) {
      const auto offered = hn::Add(first, hn::Load(tag, reinterpret_cast<const std::int32_t*>(onward) + i));
      const auto known = hn::Load(tag, words + i);
      const auto is_lighter = hn::Broadcast<0>(hn::VecFromMask(tag, hn::Lt(offered, known)));
      hn::Store(hn::IfThenElse(hn::MaskFromVec(is_lighter), offered, known), tag, words + i);
    }
#endif
  }
}

void lower_weights(Weight* weights, std::span<const MinPlus::Detour> detours, std::size_t width) {
  const RowTag tag;
  for (std::size_t i = 0; i < width; i += hn::Lanes(tag)) {
    auto least = hn::Load(tag, weights + i);
    for (const auto& [row, weight] : detours)
      least = hn::Min(least, hn::Add(hn::Load(tag, row + i), hn::Set(tag, weight)));
    hn::Store(least, tag, weights + i);
  }
}

void clear_entries(std::span<Shortest> entries) {
#if HWY_TARGET == HWY_SCALAR
  std::ranges::fill(entries, kNoPath);
#else
  const RowTag tag;
  const auto no_path = hn::LoadDup128(tag, reinterpret_cast<const std::int32_t*>(&kNoPath));
  for (std::size_t i = 0; i < 4 * entries.size(); i += hn::Lanes(tag))
    hn::Store(no_path, tag, reinterpret_cast<std::int32_t*>(entries.data()) + i);
#endif
}

MinPlus min_plus_kernels() { return {&contract_rows, &lower_weights, &clear_entries}; }

}  // namespace waymark::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace waymark {

HWY_EXPORT(min_plus_kernels);

MinPlus MinPlus::choose() { return HWY_DYNAMIC_DISPATCH(min_plus_kernels)(); }

}  // namespace waymark
#endif
