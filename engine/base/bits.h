#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>

#include "engine/base/array.h"

namespace waymark {

// A stream of bits lies in 32-bit words, lowest bit first. Reading may look at two words past its end.
inline constexpr std::size_t kSpareWords = 2;

// What one load can hold, wherever it starts within a byte.
inline constexpr unsigned kWidestField = 57;

// The bits that it takes to write any value up to `largest`. Never 0.
constexpr unsigned width_for(std::uint64_t largest) { return static_cast<unsigned>(std::bit_width(largest | 1U)); }

constexpr std::uint64_t mask_of(unsigned width) { return UINT64_MAX >> (64 - width); }

// The stream from `bit` on. At least kWidestField bits of the result are right, and all at the start of a byte.
inline std::uint64_t bits_at(const std::uint32_t* words, std::size_t bit) {
  std::uint64_t bits = 0;
  std::memcpy(&bits, reinterpret_cast<const std::byte*>(words) + bit / 8, sizeof bits);
  return bits >> (bit % 8);
}

// Appends to a stream. Its spare words are there at all times, so it can be read meanwhile.
class BitWriter {
 public:
  explicit BitWriter(Array<std::uint32_t>& words) : words_(words) { words_.assign(kSpareWords, 0); }

  void append(std::uint64_t value, unsigned width) {
    if (width > 32) {
      append(value & UINT32_MAX, 32);
      return append(value >> 32U, width - 32);
    }
    const std::uint64_t shifted = value << (size_ % 32);
    words_[size_ / 32] |= static_cast<std::uint32_t>(shifted);
    words_[size_ / 32 + 1] = static_cast<std::uint32_t>(shifted >> 32U);
    size_ += width;
    if (words_.size() < word_count() + kSpareWords) words_.push_back(0);
  }

  // Goes on at the next whole word, and returns its position.
  std::uint32_t align(std::string_view what) {
    size_ = 32 * word_count();
    return checked_count(word_count(), what);
  }

 private:
  std::size_t word_count() const { return (size_ + 31) / 32; }

  Array<std::uint32_t>& words_;
  std::size_t size_ = 0;
};

}  // namespace waymark
