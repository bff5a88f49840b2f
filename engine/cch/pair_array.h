#pragma once

#include <cstring>
#include <utility>

#include "engine/base/bits.h"

namespace waymark {

// Pairs of unsigned numbers, each in the fewest bytes that hold the largest two. Unlike a Packed, it is about as quick
// to make and to run through as a plain array.
class PairArray {
 public:
  using Pair = std::pair<std::uint32_t, std::uint32_t>;

  // Stays valid as long as its array. Loops that write keep a copy, which the compiler can hold in registers.
  struct View {
    const std::byte* bytes;
    std::uint32_t stride;
    std::uint32_t shift;
    std::uint32_t first_mask;
    std::uint32_t second_mask;

    Pair operator[](std::size_t i) const {
      std::uint64_t bits = 0;
      std::memcpy(&bits, bytes + i * stride, sizeof bits);
      return {static_cast<std::uint32_t>(bits) & first_mask, static_cast<std::uint32_t>(bits >> shift) & second_mask};
    }
    [[gnu::always_inline]] void prefetch(std::size_t i) const { __builtin_prefetch(bytes + i * stride); }
  };

  PairArray() = default;

  // No number may have more bits than that in `any`.
  template <class PairAt>
  PairArray(std::size_t size, Pair any, const PairAt& pair_at) {
    const unsigned shift = width_for(any.first);
    const unsigned stride = (shift + width_for(any.second) + 7) / 8;
    bytes_.resize(size * stride + sizeof(std::uint64_t));
    std::byte* const bytes = bytes_.data();
    for (std::size_t i = 0; i < size; ++i) {
      const std::uint64_t bits = pair_at(i).first | std::uint64_t{pair_at(i).second} << shift;
      std::memcpy(bytes + i * stride, &bits, sizeof bits);
    }
    view_ = {bytes, stride, shift, static_cast<std::uint32_t>(mask_of(shift)),
             static_cast<std::uint32_t>(mask_of(width_for(any.second)))};
  }

  PairArray(PairArray&&) = default;
  PairArray& operator=(PairArray&&) = default;

  const View& view() const { return view_; }
  std::size_t bytes() const { return bytes_of(bytes_); }

 private:
  View view_{};
  Array<std::byte> bytes_;
};

}  // namespace waymark
