#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <utility>

#include "engine/base/cost.h"
#include "engine/base/packed.h"
#include "engine/graph/direction.h"
#include "engine/graph/graph.h"

namespace waymark {

// A vertex's place in the hierarchy. Every edge is kept at its less important end and names a smaller rank.
enum class Rank : std::uint32_t {};

struct ChEdge {
  Rank head;  // The more important end, whichever way the edge is travelled.
  Cost cost;
};

// A vertex that an upward search has settled.
struct Hub {
  Rank rank;
  Cost cost;
};

// An edge, by the word at which its record begins and its number there.
struct EdgeId {
  std::uint32_t record;
  std::uint32_t number;
};

// The edges of one vertex: those that leave it, then those that enter it, each by rising head. Most vertices have a few
// short edges, so every field takes only the bits that this vertex needs.
//
// Its bits are the header's widths; the numbers of edges that leave and that enter; each edge's head, weight, slack and
// distance; and then each edge's via. The slack is the weight less the duration, and is signed. From its lowest bit, a
// via is 1 and an arc, or else 0, the numbers of its second and first half, and how many words earlier their record is.
class Record {
 public:
  // The header's fields, which hold one less than a width.
  enum Width : unsigned { kHead, kWeight, kSlack, kDistance, kVia, kHalf, kCount, kWidths };
  static constexpr std::array<unsigned, kWidths> kBitsOfWidth = {5, 5, 5, 5, 6, 4, 4};
  static constexpr unsigned kBitsOfWidths = 34;
  static constexpr unsigned kWidestCount = 15;

  // Either an edge of the graph, or two other edges in the order travelled. Both lie at the vertex between them.
  struct Halves {
    bool is_original;
    std::uint32_t payload;
    EdgeId first;
    EdgeId second;
  };

  Record(const Stored<std::size_t, std::uint32_t>& records, std::uint32_t address) : address_(address) {
    std::uint64_t header = bits_at(records.span(address, kSpareWords).data(), 0);
    const auto take = [&](unsigned bits) {
      return static_cast<std::uint32_t>(std::exchange(header, header >> bits) & mask_of(bits));
    };
#pragma GCC unroll kWidths
    for (unsigned i = 0; i < kWidths; ++i) widths_[i] = take(kBitsOfWidth[i]) + 1;
    leaving_ = take(widths_[kCount]);
    size_ = leaving_ + take(widths_[kCount]);
    first_bit_ = kBitsOfWidths + 2 * widths_[kCount];
    stride_ = widths_[kHead] + widths_[kWeight] + widths_[kSlack] + widths_[kDistance];
    words_ = records.span(address, (first_bit_ + size_ * (stride_ + widths_[kVia]) + 31) / 32 + kSpareWords).data();
  }

  std::uint32_t size() const { return size_; }

  // The edges that a search in `direction` climbs.
  IdRange<std::uint32_t> numbers(Direction direction) const {
    return direction == Direction::kForward ? IdRange<std::uint32_t>(0, leaving_)
                                            : IdRange<std::uint32_t>(leaving_, size_);
  }

  // All that most steps of a search need of an edge. `own` is the rank of its vertex.
  std::pair<Rank, Weight> head_and_weight(std::uint32_t number, Rank own) const {
    const std::uint64_t bits = bits_at(words_, first_bit_ + std::size_t{number} * stride_);
    const auto head = static_cast<std::uint32_t>(bits & mask_of(widths_[kHead]));
    // A head that is near is counted from its own rank, and so is negative.
    return {id_at<Rank>((index(own) & -(head & 1U)) + with_sign(head)),
            static_cast<Weight>(bits >> widths_[kHead] & mask_of(widths_[kWeight]))};
  }

  ChEdge edge(std::uint32_t number, Rank own) const {
    const auto [head, weight] = head_and_weight(number, own);
    const std::size_t bit = first_bit_ + std::size_t{number} * stride_ + widths_[kHead] + widths_[kWeight];
    const auto slack = static_cast<std::uint32_t>(bits_at(words_, bit) & mask_of(widths_[kSlack]));
    return {head,
            {weight, static_cast<std::int32_t>(static_cast<std::uint32_t>(weight) - with_sign(slack)),
             static_cast<std::int32_t>(bits_at(words_, bit + widths_[kSlack]) & mask_of(widths_[kDistance]))}};
  }

  // Calls `visit(edge)` for each that a search in `direction` climbs.
  template <class Visit>
  void for_each_edge(Rank own, Direction direction, const Visit& visit) const {
    for (const std::uint32_t number : numbers(direction)) visit(edge(number, own));
  }

  // The edge to or from `head`, which must exist.
  EdgeId edge_to(Rank head, Rank own, Direction direction) const {
    std::uint32_t number = *numbers(direction).begin();
    while (number + 1 < size_ && head_and_weight(number, own).first != head) ++number;
    return {address_, number};
  }

  Halves halves(std::uint32_t number) const {
    const std::uint64_t via =
        bits_at(words_, first_bit_ + size_ * stride_ + number * widths_[kVia]) & mask_of(widths_[kVia]);
    const unsigned half = widths_[kHalf];
    const auto middle = static_cast<std::uint32_t>(address_ - (via >> (1 + 2 * half)));
    return {(via & 1U) != 0,
            static_cast<std::uint32_t>(via >> 1U),
            {middle, static_cast<std::uint32_t>(via >> (1 + half) & mask_of(half))},
            {middle, static_cast<std::uint32_t>(via >> 1U & mask_of(half))}};
  }

  // 0, -1, 1, -2 and so on are written as 0, 1, 2, 3.
  static constexpr std::uint32_t without_sign(std::uint32_t value) { return value << 1U ^ -(value >> 31U); }
  static constexpr std::uint32_t with_sign(std::uint32_t code) { return code >> 1U ^ -(code & 1U); }

 private:
  const std::uint32_t* words_;
  std::uint32_t address_;
  std::array<unsigned, kWidths> widths_;
  std::uint32_t leaving_;
  std::uint32_t size_;
  std::uint32_t first_bit_;
  std::uint32_t stride_;  // Of the fields that searches read. The vias follow after all those.
};

// A contraction hierarchy: between any two vertices, some lightest path first climbs and then descends.
// The smallest ranks are its top, where a table holds the weight between every pair.
struct Hierarchy {
  Packed<VertexId, Rank> rank_of;
  Stored<Rank, std::uint32_t> addresses;       // Of their records.
  Stored<std::size_t, std::uint32_t> records;  // From the greatest rank to the smallest.
  std::uint32_t top_size = 0;
  std::uint32_t top_width = 0;                     // The bits of a weight, of which all are set for kInfinity.
  Stored<std::size_t, std::uint32_t> top_weights;  // Row after row.

  Record record(Rank rank) const { return {records, addresses[rank]}; }

  bool in_top(Rank rank) const { return index(rank) < top_size; }

  Weight top_weight(Rank from, Rank to) const {
    const std::size_t bit = (std::size_t{index(from)} * top_size + index(to)) * top_width;
    const std::uint64_t weight =
        bits_at(top_weights.span(bit / 32, 1 + kSpareWords).data(), bit % 32) & mask_of(top_width);
    return weight == mask_of(top_width) ? kInfinity : static_cast<Weight>(weight);
  }

  // The weight from `near` to `far` as a search in `direction` sees it.
  Weight top_weight(Rank near, Rank far, Direction direction) const {
    return direction == Direction::kForward ? top_weight(near, far) : top_weight(far, near);
  }
};

// The top's edges as plain lists, two for each rank as in a Record. Tables sweep over them again and again.
struct TopEdges {
  explicit TopEdges(const Hierarchy& hierarchy) {
    for (const Rank rank : IdRange<Rank>(hierarchy.top_size)) {
      for (const Direction direction : {Direction::kForward, Direction::kBackward}) {
        hierarchy.record(rank).for_each_edge(rank, direction, [&](const ChEdge& edge) { lists.items.push_back(edge); });
        lists.close_list("edges in the top");
      }
    }
  }

  std::span<const ChEdge> up(Rank rank, Direction direction) const { return lists[2 * index(rank) + index(direction)]; }

  Lists<std::uint32_t, ChEdge> lists;
};

}  // namespace waymark
