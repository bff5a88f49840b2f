#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <type_traits>

#include "engine/base/bits.h"
#include "engine/base/stored.h"

namespace waymark {

// An array of the dataset whose neighbours are much alike, in a third to a half of the bytes. An element is one 64-bit
// integer, or up to four fields of 32 bits. Each block of elements notes the least value of every field, and keeps what
// the others have beyond that in as few bits as they need. Any element is still read in constant time.
template <class Id, class T>
struct Packed {
  using value_type = T;
  using Field = std::conditional_t<std::is_same_v<T, std::int64_t>, std::int64_t, std::int32_t>;
  static constexpr std::size_t kFields = sizeof(T) / sizeof(Field);  // NOLINT(bugprone-sizeof-expression)
  using Fields = std::array<Field, kFields>;

  // A block thus takes as many words as each of its elements takes bits.
  static constexpr std::size_t kPerBlock = 32;

  struct Block {
    std::uint32_t first_word;
    std::array<std::uint8_t, 4> widths;
    Fields least;
  };

  Stored<std::size_t, Block> blocks;
  Stored<std::size_t, std::uint32_t> words;
  std::uint32_t count = 0;

  Packed() = default;

  template <class ValueAt>
  Packed(std::size_t size, const ValueAt& value_at) : count(checked_count(size, "packed values")) {
    BitWriter writer(words.own());
    std::array<Fields, kPerBlock> values{};
    for (std::size_t first = 0; first < size; first += kPerBlock) {
      for (std::size_t i = 0; i < kPerBlock; ++i)
        values[i] = std::bit_cast<Fields>(T{value_at(std::min(first + i, size - 1))});
      append_block(values, writer);
    }
  }

  explicit Packed(const Array<T>& values) : Packed(values.size(), [&](std::size_t i) { return values[i]; }) {}

  std::size_t size() const { return count; }
  IdRange<Id> ids() const { return IdRange<Id>(size()); }

  T at(std::size_t position) const { return reader_of(position / kPerBlock)(position % kPerBlock); }
  T operator[](Id id) const { return at(static_cast<std::size_t>(id)); }

  // Calls `visit(element)` for so many in a row, which is quicker than asking for each.
  template <class Visit>
  void for_each(std::size_t first, std::size_t size, const Visit& visit) const {
    for (const std::size_t last = first + size; first < last;) {
      const BlockReader read = reader_of(first / kPerBlock);
      for (const std::size_t end = std::min(last, first - first % kPerBlock + kPerBlock); first < end; ++first)
        visit(read(first % kPerBlock));
    }
  }

  // Starts to fetch the bits of an element.
  [[gnu::always_inline]] void prefetch(std::size_t position) const {
    words.prefetch(blocks[position / kPerBlock].first_word, 2);
  }

  Slice<Packed> slice(std::size_t first, std::size_t size) const { return {*this, first, size}; }
  PositionIterator<Packed> begin() const { return {this, 0}; }
  PositionIterator<Packed> end() const { return {this, size()}; }

 private:
  struct BlockReader {
    Block block;
    std::size_t width;  // Of an element.
    const std::uint32_t* stream;

    [[gnu::always_inline]] T operator()(std::size_t slot) const {
      std::size_t bit = slot * width;
      Fields fields;
      for (std::size_t i = 0; i < kFields; bit += block.widths[i++])
        fields[i] = static_cast<Field>(static_cast<std::uint64_t>(block.least[i]) +
                                       (bits_at(stream, bit) & mask_of(block.widths[i])));
      return std::bit_cast<T>(fields);
    }
  };

  [[gnu::always_inline]] BlockReader reader_of(std::size_t number) const {
    const Block& block = blocks[number];
    std::size_t width = 0;
    for (std::size_t i = 0; i < kFields; ++i) width += block.widths[i];
    return {block, width, words.span(block.first_word, width + kSpareWords).data()};
  }

  void append_block(const std::array<Fields, kPerBlock>& values, BitWriter& writer) {
    Block block = {writer.align("words of packed values"), {}, values[0]};
    const auto excess = [&](const Fields& value, std::size_t i) {
      return static_cast<std::uint64_t>(value[i]) - static_cast<std::uint64_t>(block.least[i]);
    };
    for (std::size_t i = 0; i < kFields; ++i) {
      std::uint64_t largest = 0;
      for (const Fields& value : values) block.least[i] = std::min(block.least[i], value[i]);
      for (const Fields& value : values) largest = std::max(largest, excess(value, i));
      block.widths[i] = static_cast<std::uint8_t>(width_for(largest) > kWidestField ? 64 : width_for(largest));
    }
    for (const Fields& value : values) {
      for (std::size_t i = 0; i < kFields; ++i) writer.append(excess(value, i), block.widths[i]);
    }
    blocks.own().push_back(block);
  }
};

}  // namespace waymark
