#pragma once

#include <cstddef>
#include <cstdint>
#include <new>
#include <span>
#include <string_view>
#include <utility>
#include <vector>

namespace waymark {

// Large blocks come straight from the kernel, on huge pages where it offers them. Searches then miss the TLB less,
// and a freed array really leaves the process. All blocks start on a cache line.
void* allocate_pages(std::size_t bytes);
void free_pages(void* block, std::size_t bytes) noexcept;

// Sets a block that `allocate_pages` has just given to zero. A large one is so already, and takes memory only where it
// is written.
void zero_fresh_pages(void* block, std::size_t bytes) noexcept;

// After many small blocks have been freed. The allocator would keep them, each for the thread that once took it.
void return_free_memory() noexcept;

template <class T>
struct PageAllocator {
  using value_type = T;
  static constexpr std::size_t kBytes = sizeof(T);  // NOLINT(bugprone-sizeof-expression): it may be a pointer.

  PageAllocator() = default;
  template <class U>
  explicit PageAllocator(const PageAllocator<U>& /*other*/) {}

  T* allocate(std::size_t count) { return static_cast<T*>(allocate_pages(count * kBytes)); }
  void deallocate(T* block, std::size_t count) noexcept { free_pages(block, count * kBytes); }

  template <class U>
  void construct(U* place) {
    ::new (static_cast<void*>(place)) U;
  }

  friend bool operator==(const PageAllocator&, const PageAllocator&) = default;
};

// A vector for data that grows with the map. Unlike std::vector, `resize(n)` leaves plain values uninitialised.
template <class T>
using Array = std::vector<T, PageAllocator<T>>;

template <class Id>
constexpr std::uint32_t index(Id id) {
  return static_cast<std::uint32_t>(id);
}

template <class Id>
constexpr Id id_at(std::size_t position) {
  return static_cast<Id>(position);
}

template <class Id>
inline constexpr Id kNone = static_cast<Id>(UINT32_MAX);

// Narrows a count to the 32 bits that ids have. Throws kTooBig, naming `what`, if it does not fit.
std::uint32_t checked_count(std::size_t count, std::string_view what);

// The ids from `first` up to but not including `last`, for range-based loops.
template <class Id>
class IdRange {
 public:
  struct Iterator {
    std::uint32_t position;

    Id operator*() const { return id_at<Id>(position); }
    void operator++() { ++position; }
    bool operator==(const Iterator&) const = default;
  };

  IdRange(Id first, Id last) : first_(index(first)), last_(index(last)) {}
  explicit IdRange(std::size_t count) : first_(0), last_(static_cast<std::uint32_t>(count)) {}

  Iterator begin() const { return {first_}; }
  Iterator end() const { return {last_}; }

 private:
  std::uint32_t first_;
  std::uint32_t last_;
};

// An Array that only its own kind of id can index.
template <class Id, class T>
class IdArray : public Array<T> {
 public:
  using Array<T>::Array;

  T& operator[](Id id) { return Array<T>::operator[](static_cast<std::size_t>(id)); }
  const T& operator[](Id id) const { return Array<T>::operator[](static_cast<std::size_t>(id)); }

  IdRange<Id> ids() const { return IdRange<Id>(this->size()); }
  bool contains(Id id) const { return index(id) < this->size(); }
};

// One list of items for each id, stored end to end.
template <class Id, class T>
struct Lists {
  Array<std::uint32_t> first = {0};  // One more than there are lists.
  Array<T> items;

  std::size_t size() const { return first.size() - 1; }
  IdRange<Id> ids() const { return IdRange<Id>(size()); }

  std::span<const T> operator[](Id id) const {
    return {items.data() + first[index(id)], items.data() + first[index(id) + 1]};
  }

  // Ends the list that the items pushed since the last call belong to.
  void close_list(std::string_view what) { first.push_back(checked_count(items.size(), what)); }
};

// Sorts items into `count` lists, keeping their order. `produce(add)` calls `add(id, item)` for each; it runs twice.
template <class Id, class T, class Producer>
Lists<Id, T> group_into_lists(std::size_t count, const Producer& produce) {
  Lists<Id, T> lists;
  lists.first.assign(count + 2, 0);
  std::size_t total = 0;
  produce([&](Id id, const T& /*item*/) {
    ++lists.first[std::size_t{index(id)} + 2];
    ++total;
  });
  lists.items.resize(checked_count(total, "list entries"));
  for (std::size_t i = 2; i < lists.first.size(); ++i) lists.first[i] += lists.first[i - 1];
  produce([&](Id id, const T& item) { lists.items[lists.first[index(id) + 1]++] = item; });
  lists.first.pop_back();
  return lists;
}

template <class... Vectors>
std::size_t bytes_of(const Vectors&... vectors) {
  return ((vectors.capacity() * sizeof(typename Vectors::value_type)) + ...);
}

// Frees a container's memory, which assigning `{}` to a vector does not.
template <class Container>
void release(Container& container) {
  container = Container();
}

}  // namespace waymark
