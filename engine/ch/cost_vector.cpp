#include "engine/ch/cost_vector.h"

// Highway compiles this file once for each instruction set, and picks one at run time.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engine/ch/cost_vector.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace waymark::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

using Tag = hn::CappedTag<std::int32_t, CostVector::kSize / 2>;
using Vector = hn::Vec<Tag>;

// Lowers the three best values to those of `from` plus `edge`, from `slot` on, wherever that cost is smaller.
template <bool kWithDistances, Ties kTies>
HWY_INLINE void improve(Vector& weight, Vector& duration, Vector& distance, const CostVector& from, std::size_t slot,
                        const Cost& edge) {
  const Tag tag;
  const Vector new_weight = hn::Add(hn::Load(tag, &from.weight[slot]), hn::Set(tag, edge.weight));
  const Vector new_duration = hn::Add(hn::Load(tag, &from.duration[slot]), hn::Set(tag, edge.duration));
  const Vector new_distance = hn::Add(hn::Load(tag, &from.distance[slot]), hn::Set(tag, edge.distance));
  // Compares like a long subtraction: a smaller minor part borrows one, as -1, from the next.
  Vector borrow = kWithDistances ? hn::VecFromMask(tag, hn::Lt(new_distance, distance)) : hn::Zero(tag);
  borrow = hn::VecFromMask(tag, hn::Lt(hn::Add(new_duration, borrow), duration));
  const auto better = hn::Lt(kTies == Ties::kCheapest ? hn::Add(new_weight, borrow) : new_weight, weight);
  weight = hn::Min(weight, new_weight);
  duration = hn::IfThenElse(better, new_duration, duration);
  if constexpr (kWithDistances) distance = hn::IfThenElse(better, new_distance, distance);
}

HWY_INLINE void load(const CostVector& costs, std::size_t slot, Vector& weight, Vector& duration, Vector& distance) {
  weight = hn::Load(Tag(), &costs.weight[slot]);
  duration = hn::Load(Tag(), &costs.duration[slot]);
  distance = hn::Load(Tag(), &costs.distance[slot]);
}

template <bool kWithDistances>
HWY_INLINE void store(CostVector& costs, std::size_t slot, Vector weight, Vector duration, Vector distance) {
  hn::Store(weight, Tag(), &costs.weight[slot]);
  hn::Store(duration, Tag(), &costs.duration[slot]);
  if constexpr (kWithDistances) hn::Store(distance, Tag(), &costs.distance[slot]);
}

template <bool kWithDistances, Ties kTies>
void push(const CostVector& from, std::span<const ChEdge> edges, CostVector* rows) {
  for (const ChEdge edge : edges) {
    CostVector& to = rows[index(edge.head)];
    for (std::size_t slot = 0; slot < CostVector::kSize; slot += hn::Lanes(Tag())) {
      Vector weight, duration, distance;  // NOLINT(readability-isolate-declaration)
      load(to, slot, weight, duration, distance);
      improve<kWithDistances, kTies>(weight, duration, distance, from, slot, edge.cost);
      store<kWithDistances>(to, slot, weight, duration, distance);
    }
  }
}

// Works on two vectors at a time, because each edge's comparison has to wait for the last one's.
template <bool kWithDistances, Ties kTies>
void pull(CostVector& to, std::span<const ChEdge> edges, const CostVector* rows) {
  for (std::size_t low = 0; low < CostVector::kSize / 2; low += hn::Lanes(Tag())) {
    const std::size_t high = low + CostVector::kSize / 2;
    Vector low_weight, low_duration, low_distance;     // NOLINT(readability-isolate-declaration)
    Vector high_weight, high_duration, high_distance;  // NOLINT(readability-isolate-declaration)
    load(to, low, low_weight, low_duration, low_distance);
    load(to, high, high_weight, high_duration, high_distance);
    for (const ChEdge& edge : edges) {
      const CostVector& from = rows[index(edge.head)];
      improve<kWithDistances, kTies>(low_weight, low_duration, low_distance, from, low, edge.cost);
      improve<kWithDistances, kTies>(high_weight, high_duration, high_distance, from, high, edge.cost);
    }
    store<kWithDistances>(to, low, low_weight, low_duration, low_distance);
    store<kWithDistances>(to, high, high_weight, high_duration, high_distance);
  }
}

template <Ties kTies>
VectorKernels kernels_for(bool with_distances) {
  return with_distances ? VectorKernels{&push<true, kTies>, &pull<true, kTies>}
                        : VectorKernels{&push<false, kTies>, &pull<false, kTies>};
}

VectorKernels vector_kernels(bool with_distances, Ties ties) {
  return ties == Ties::kCheapest ? kernels_for<Ties::kCheapest>(with_distances)
                                 : kernels_for<Ties::kFirst>(with_distances);
}

}  // namespace waymark::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace waymark {

HWY_EXPORT(vector_kernels);

VectorKernels VectorKernels::choose(bool with_distances, Ties ties) {
  return HWY_DYNAMIC_DISPATCH(vector_kernels)(with_distances, ties);
}

}  // namespace waymark
#endif
