#pragma once

#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

#include <type_traits>
#include "engine/base/array.h"

namespace waymark {

// A 4-ary min-heap of vertices. It has no decrease-key: callers push again and skip the stale entry.
// Of equal keys, the smaller vertex comes first. With `kLightestFirst`, the smaller weight decides before that.
template <class Vertex, bool kLightestFirst = false>
class Queue {
 public:
  bool empty() const { return size_ == 0; }
  std::size_t size() const { return size_; }
  std::uint32_t min_key() const { return static_cast<std::uint32_t>(entries_[0] >> kKeyShift); }
  Vertex min_vertex() const { return id_at<Vertex>(static_cast<std::uint32_t>(entries_[0])); }

  void clear() {
    while (size_ > 0) entries_[--size_] = kVacant;
  }

  void push(std::uint32_t key, Vertex vertex, std::uint32_t weight = 0) {
    if (size_ + kArity >= entries_.size()) [[unlikely]]
      entries_.resize(2 * entries_.size(), kVacant);
    const Entry entry = entry_of(key, vertex, weight);
    std::size_t hole = size_++;
    for (; hole > 0 && entries_[(hole - 1) / kArity] > entry; hole = (hole - 1) / kArity) {
      entries_[hole] = entries_[(hole - 1) / kArity];
    }
    entries_[hole] = entry;
  }

  void pop() {
    const Entry last = std::exchange(entries_[--size_], kVacant);
    if (size_ > 0) sink(last);
  }

  // Quicker than `pop` and then `push`, above all for a small key.
  void replace_min(std::uint32_t key, Vertex vertex, std::uint32_t weight = 0) { sink(entry_of(key, vertex, weight)); }

 private:
  // The key above the vertex: one comparison orders both, so equal keys pop in the same order everywhere.
  using Entry = std::conditional_t<kLightestFirst, __uint128_t, std::uint64_t>;
  static constexpr unsigned kKeyShift = kLightestFirst ? 64 : 32;
  static constexpr Entry kVacant = ~Entry{0};
  static constexpr std::size_t kArity = 4;

  static Entry entry_of(std::uint32_t key, Vertex vertex, std::uint32_t weight) {
    return (Entry{key} << kKeyShift) | (Entry{kLightestFirst ? weight : 0} << 32U) | index(vertex);
  }

  // Puts it in place of the least.
  void sink(Entry entry) {
    const std::size_t size = size_;
    std::size_t hole = 0;
    for (std::size_t first = 1; first < size; first = hole * kArity + 1) {
      // Vacant places compare last, so the smallest child is found without branches.
      const std::size_t left = first + static_cast<std::size_t>(entries_[first + 1] < entries_[first]);
      const std::size_t right = first + 2 + static_cast<std::size_t>(entries_[first + 3] < entries_[first + 2]);
      const std::size_t child = entries_[right] < entries_[left] ? right : left;
      if (entries_[child] >= entry) break;
      entries_[hole] = entries_[child];
      hole = child;
    }
    entries_[hole] = entry;
  }

  std::vector<Entry> entries_ = std::vector<Entry>(64, kVacant);
  std::size_t size_ = 0;
};

}  // namespace waymark
