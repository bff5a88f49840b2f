#include "engine/ch/lanes.h"

// Highway compiles this file once for each instruction set, and picks one at run time.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engine/ch/lanes.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace waymark::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

using Tag = hn::CappedTag<std::int32_t, Lanes::kCount / 2>;
using Vector = hn::Vec<Tag>;

// Lowers the three best values to those of `from` plus `edge`, from `lane` on, wherever that cost is smaller.
template <bool kWithDistances>
HWY_INLINE void improve(Vector& weight, Vector& duration, Vector& distance, const Lanes& from, std::size_t lane,
                        const Cost& edge) {
  const Tag tag;
  const Vector new_weight = hn::Add(hn::Load(tag, &from.weight[lane]), hn::Set(tag, edge.weight));
  const Vector new_duration = hn::Add(hn::Load(tag, &from.duration[lane]), hn::Set(tag, edge.duration));
  const Vector new_distance = hn::Add(hn::Load(tag, &from.distance[lane]), hn::Set(tag, edge.distance));
  // Compares like a long subtraction: a smaller minor part borrows one, as -1, from the next.
  Vector borrow = kWithDistances ? hn::VecFromMask(tag, hn::Lt(new_distance, distance)) : hn::Zero(tag);
  borrow = hn::VecFromMask(tag, hn::Lt(hn::Add(new_duration, borrow), duration));
  const auto better = hn::Lt(hn::Add(new_weight, borrow), weight);
  weight = hn::Min(weight, new_weight);
  duration = hn::IfThenElse(better, new_duration, duration);
  if constexpr (kWithDistances) distance = hn::IfThenElse(better, new_distance, distance);
}

HWY_INLINE void load(const Lanes& lanes, std::size_t lane, Vector& weight, Vector& duration, Vector& distance) {
  weight = hn::Load(Tag(), &lanes.weight[lane]);
  duration = hn::Load(Tag(), &lanes.duration[lane]);
  distance = hn::Load(Tag(), &lanes.distance[lane]);
}

template <bool kWithDistances>
HWY_INLINE void store(Lanes& lanes, std::size_t lane, Vector weight, Vector duration, Vector distance) {
  hn::Store(weight, Tag(), &lanes.weight[lane]);
  hn::Store(duration, Tag(), &lanes.duration[lane]);
  if constexpr (kWithDistances) hn::Store(distance, Tag(), &lanes.distance[lane]);
}

template <bool kWithDistances>
void push(const Lanes& from, std::span<const ChEdge> edges, Lanes* rows) {
  for (const ChEdge edge : edges) {
    Lanes& to = rows[index(edge.head)];
    for (std::size_t lane = 0; lane < Lanes::kCount; lane += hn::Lanes(Tag())) {
      Vector weight, duration, distance;  // NOLINT(readability-isolate-declaration)
      load(to, lane, weight, duration, distance);
      improve<kWithDistances>(weight, duration, distance, from, lane, edge.cost);
      store<kWithDistances>(to, lane, weight, duration, distance);
    }
  }
}

// Works on two vectors at a time, because each edge's comparison has to wait for the last one's.
template <bool kWithDistances>
void pull(Lanes& to, std::span<const ChEdge> edges, const Lanes* rows) {
  for (std::size_t low = 0; low < Lanes::kCount / 2; low += hn::Lanes(Tag())) {
    const std::size_t high = low + Lanes::kCount / 2;
    Vector low_weight, low_duration, low_distance;     // NOLINT(readability-isolate-declaration)
    Vector high_weight, high_duration, high_distance;  // NOLINT(readability-isolate-declaration)
    load(to, low, low_weight, low_duration, low_distance);
    load(to, high, high_weight, high_duration, high_distance);
    for (const ChEdge& edge : edges) {
      const Lanes& from = rows[index(edge.head)];
      improve<kWithDistances>(low_weight, low_duration, low_distance, from, low, edge.cost);
      improve<kWithDistances>(high_weight, high_duration, high_distance, from, high, edge.cost);
    }
    store<kWithDistances>(to, low, low_weight, low_duration, low_distance);
    store<kWithDistances>(to, high, high_weight, high_duration, high_distance);
  }
}

LaneKernels lane_kernels(bool with_distances) {
  return with_distances ? LaneKernels{&push<true>, &pull<true>} : LaneKernels{&push<false>, &pull<false>};
}

}  // namespace waymark::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace waymark {

HWY_EXPORT(lane_kernels);

LaneKernels LaneKernels::choose(bool with_distances) { return HWY_DYNAMIC_DISPATCH(lane_kernels)(with_distances); }

}  // namespace waymark
#endif
