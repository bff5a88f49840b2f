#pragma once

#include <cstddef>
#include <memory>
#include <span>

#include "engine/base/array.h"
#include "engine/base/slice.h"

namespace waymark {

// The bytes of one array, in a file that is mapped into memory. Safe to use from many threads.
class Mapping {
 public:
  virtual ~Mapping() = default;

  virtual std::size_t size() const = 0;
  // Checks the bytes if they are read for the first time, and throws if they are damaged. They stay where they are.
  virtual const void* read(std::size_t offset, std::size_t bytes) const = 0;
  // Of a byte that `read` has given.
  virtual std::size_t offset_of(const void* byte) const = 0;
};

// An array of the dataset that grows with the map: in memory of its own, or mapped. Reading a mapped one may throw.
template <class Id, class T>
class Stored {
 public:
  using value_type = T;

  Stored() = default;
  explicit Stored(Array<T> values) { static_cast<Array<T>&>(own_) = std::move(values); }
  explicit Stored(std::shared_ptr<const Mapping> mapping) : mapping_(std::move(mapping)) {}

  bool is_mapped() const { return mapping_ != nullptr; }

  // For making it. Empty if it is mapped.
  IdArray<Id, T>& own() { return own_; }

  std::size_t size() const { return is_mapped() ? mapping_->size() / sizeof(T) : own_.size(); }
  bool empty() const { return size() == 0; }
  IdRange<Id> ids() const { return IdRange<Id>(size()); }
  bool contains(Id id) const { return static_cast<std::size_t>(id) < size(); }

  [[gnu::always_inline]] const T& at(std::size_t position) const {
    if (is_mapped()) [[unlikely]]
      return *mapped(position, 1);
    return own_[id_at<Id>(position)];
  }
  [[gnu::always_inline]] const T& operator[](Id id) const { return at(static_cast<std::size_t>(id)); }
  const T& back() const { return at(size() - 1); }

  // For a few elements: a mapping may have to copy them.
  [[gnu::always_inline]] std::span<const T> span(std::size_t first, std::size_t count) const {
    if (is_mapped()) [[unlikely]]
      return {mapped(first, count), count};
    return {own_.data() + first, count};
  }

  // It must be one of its own, not a copy.
  std::size_t position_of(const T& element) const {
    if (is_mapped()) [[unlikely]]
      return mapping_->offset_of(&element) / sizeof(T);
    return static_cast<std::size_t>(&element - own_.data());
  }

  // Starts to fetch so many cache lines from an element on. GCC drops a call that does nothing else, unless it is
  // inlined.
  [[gnu::always_inline]] void prefetch(std::size_t position, std::size_t lines = 1) const {
    constexpr std::size_t kLineBytes = 64;
    if (is_mapped()) return;
    for (std::size_t line = 0; line < lines; ++line)
      __builtin_prefetch(reinterpret_cast<const std::byte*>(own_.data() + position) + line * kLineBytes);
  }

  PositionIterator<Stored> begin() const { return {this, 0}; }
  PositionIterator<Stored> end() const { return {this, size()}; }

 private:
  [[gnu::noinline]] const T* mapped(std::size_t first, std::size_t count) const {
    return static_cast<const T*>(mapping_->read(first * sizeof(T), count * sizeof(T)));
  }

  std::shared_ptr<const Mapping> mapping_;
  IdArray<Id, T> own_;
};

// Lists of the dataset.
template <class Id, class T>
struct StoredLists {
  Stored<std::size_t, std::uint32_t> first{Array<std::uint32_t>{0}};
  Stored<std::size_t, T> items;

  StoredLists() = default;
  explicit StoredLists(Lists<Id, T> lists) : first(std::move(lists.first)), items(std::move(lists.items)) {}

  std::size_t size() const { return first.size() - 1; }
  IdRange<Id> ids() const { return IdRange<Id>(size()); }

  [[gnu::always_inline]] std::span<const T> operator[](Id id) const {
    const auto bounds = first.span(index(id), 2);
    return items.span(bounds[0], bounds[1] - bounds[0]);
  }

  [[gnu::always_inline]] void prefetch(Id id) const { items.prefetch(first[index(id)]); }
};

}  // namespace waymark
