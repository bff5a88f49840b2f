#pragma once

#include <algorithm>
#include <cstdint>
#include <utility>
#include <vector>

#include "engine/base/array.h"

namespace waymark {

// Two maps from ids to plain values, with one interface. Both are quick to clear and keep their memory.

// A place for every id, for work that may touch most of them.
template <class Id, class T>
class DenseMap {
 public:
  explicit DenseMap(std::size_t id_count) : slots_(id_count, Slot{}) {}

  void clear() {
    if (++generation_ != 0) return;
    std::ranges::fill(slots_, Slot{});
    generation_ = 1;
  }

  const T* find(Id id) const { return slots_[id].generation == generation_ ? &slots_[id].value : nullptr; }

  // The id must be present.
  T& at(Id id) { return slots_[id].value; }

  // The id's value, and whether it is new and thus holds nothing yet.
  std::pair<T&, bool> find_or_add(Id id) {
    Slot& slot = slots_[id];
    return {slot.value, std::exchange(slot.generation, generation_) != generation_};
  }

 private:
  struct Slot {
    T value;
    std::uint32_t generation;
  };

  IdArray<Id, Slot> slots_;
  std::uint32_t generation_ = 1;
};

// A hash table, for work that touches few ids. It stays in the cache whatever the graph's size.
template <class Id, class T>
class SparseMap {
 public:
  void clear() {
    for (const std::uint32_t position : used_) ids_[position] = kNone<Id>;
    used_.clear();
  }

  const T* find(Id id) const {
    const std::uint32_t position = probe(id);
    return ids_[position] == id ? &values_[position] : nullptr;
  }

  T& at(Id id) { return values_[probe(id)]; }

  // Adding a value may move the others.
  std::pair<T&, bool> find_or_add(Id id) {
    if (used_.size() * kSparseness > mask_) [[unlikely]] grow();
    const std::uint32_t position = probe(id);
    const bool added = std::exchange(ids_[position], id) != id;
    if (added) used_.push_back(position);
    return {values_[position], added};
  }

 private:
  static constexpr std::size_t kSparseness = 4;

  std::uint32_t probe(Id id) const {
    auto position = static_cast<std::uint32_t>((index(id) * 0x9E37'79B9'7F4A'7C15ULL) >> shift_);
    while (ids_[position] != id && ids_[position] != kNone<Id>) position = (position + 1) & mask_;
    return position;
  }

  [[gnu::noinline]] void grow() {
    mask_ = 2 * mask_ + 1;
    --shift_;
    const auto old_ids = std::exchange(ids_, std::vector<Id>(mask_ + 1, kNone<Id>));
    const auto old_values = std::exchange(values_, std::vector<T>(mask_ + 1));
    for (std::uint32_t& position : used_) {
      const std::uint32_t old_position = std::exchange(position, probe(old_ids[position]));
      ids_[position] = old_ids[old_position];
      values_[position] = old_values[old_position];
    }
  }

  std::size_t mask_ = 63;
  std::size_t shift_ = 58;  // Keeps as many of the hash's top bits as the mask has.
  std::vector<Id> ids_ = std::vector<Id>(mask_ + 1, kNone<Id>);
  std::vector<T> values_ = std::vector<T>(mask_ + 1);
  std::vector<std::uint32_t> used_;
};

}  // namespace waymark
