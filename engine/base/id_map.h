#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "engine/base/array.h"

namespace waymark {

// Two maps from ids to plain values, with one interface. Both are quick to clear and keep their memory.

// A place for every id, for work that may touch most of them. Those never touched take neither time nor memory.
template <class Id, class T>
class DenseMap {
 public:
  explicit DenseMap(std::size_t id_count) : slots_(id_count) { zero_fresh_pages(slots_.data(), bytes_of(slots_)); }

  void clear() {
    if (++generation_ != 0) return;
    std::ranges::fill(slots_, Slot{});
    generation_ = 1;
  }

  const T* find(Id id) const { return slots_[id].generation == generation_ ? &slots_[id].value : nullptr; }

  // Whether the id is present, and its value if so. Unlike `find`, this lets the caller avoid a branch.
  std::pair<bool, const T&> peek(Id id) const { return {slots_[id].generation == generation_, slots_[id].value}; }

  // The id must be present.
  T& at(Id id) { return slots_[id].value; }

  [[gnu::always_inline]] void prefetch(Id id) const { __builtin_prefetch(&slots_[id]); }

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
    for (const Entry& entry : std::span(entries_).subspan(1, size_)) slots_[entry.slot] = {};
    size_ = 0;
  }

  const T* find(Id id) const {
    const std::uint32_t entry = slots_[probe(id)].entry;
    return entry != 0 ? &entries_[entry].value : nullptr;
  }

  std::pair<bool, const T&> peek(Id id) const {
    const std::uint32_t entry = slots_[probe(id)].entry;
    return {entry != 0, entries_[entry].value};
  }

  T& at(Id id) { return entries_[slots_[probe(id)].entry].value; }

  // Adding a value may move the others.
  std::pair<T&, bool> find_or_add(Id id) {
    std::uint32_t slot = probe(id);
    if (slots_[slot].entry != 0) return {entries_[slots_[slot].entry].value, false};
    if (++size_ > mask_ / kSparseness) [[unlikely]] {
      grow();
      slot = probe(id);
    }
    slots_[slot] = {id, static_cast<std::uint32_t>(size_)};
    entries_[size_].slot = slot;
    return {entries_[size_].value, true};
  }

 private:
  static constexpr std::size_t kSparseness = 4;

  struct Slot {
    Id id = kNone<Id>;
    std::uint32_t entry = 0;  // The first entry is never used.
  };

  struct Entry {
    T value;
    std::uint32_t slot;
  };

  std::uint32_t probe(Id id) const {
    std::size_t slot = (index(id) * 0x9E37'79B9'7F4A'7C15ULL) >> shift_;
    // One branch, taken only on a collision: whether an id is present is too random to predict.
    while (std::min(index(slots_[slot].id) ^ index(id), slots_[slot].entry) != 0) slot = (slot + 1) & mask_;
    return static_cast<std::uint32_t>(slot);
  }

  [[gnu::noinline]] void grow() {
    mask_ = 2 * mask_ + 1;
    --shift_;
    entries_.resize(mask_ / kSparseness + 1);
    for (const Slot& old : std::exchange(slots_, std::vector<Slot>(mask_ + 1))) {
      if (old.entry != 0) slots_[entries_[old.entry].slot = probe(old.id)] = old;
    }
  }

  std::size_t size_ = 0;
  std::size_t mask_ = 511;
  std::size_t shift_ = 55;  // Keeps as many of the hash's top bits as the mask has.
  std::vector<Slot> slots_ = std::vector<Slot>(mask_ + 1);
  std::vector<Entry> entries_ = std::vector<Entry>(mask_ / kSparseness + 1);
};

}  // namespace waymark
