#pragma once

#include <compare>
#include <cstddef>
#include <iterator>
#include <utility>

namespace waymark {

// Walks over a container by position, for those whose elements do not lie in one piece. It has `at(position)`.
template <class Container>
class PositionIterator {
 public:
  using iterator_category = std::random_access_iterator_tag;
  using value_type = Container::value_type;
  using difference_type = std::ptrdiff_t;
  using reference = decltype(std::declval<const Container&>().at(0));
  using pointer = void;

  PositionIterator() = default;
  PositionIterator(const Container* container, std::size_t position)
      : container_(container), position_(static_cast<difference_type>(position)) {}

  reference operator*() const { return (*this)[0]; }
  reference operator[](difference_type n) const { return container_->at(static_cast<std::size_t>(position_ + n)); }

  PositionIterator& operator+=(difference_type n) {
    position_ += n;
    return *this;
  }
  PositionIterator& operator-=(difference_type n) { return *this += -n; }
  PositionIterator& operator++() { return *this += 1; }
  PositionIterator& operator--() { return *this -= 1; }
  PositionIterator operator++(int) { return std::exchange(*this, *this + 1); }
  PositionIterator operator--(int) { return std::exchange(*this, *this - 1); }

  friend PositionIterator operator+(PositionIterator at, difference_type n) { return at += n; }
  friend PositionIterator operator+(difference_type n, PositionIterator at) { return at += n; }
  friend PositionIterator operator-(PositionIterator at, difference_type n) { return at -= n; }
  friend difference_type operator-(PositionIterator a, PositionIterator b) { return a.position_ - b.position_; }
  friend bool operator==(PositionIterator a, PositionIterator b) { return a.position_ == b.position_; }
  friend auto operator<=>(PositionIterator a, PositionIterator b) { return a.position_ <=> b.position_; }

 private:
  const Container* container_ = nullptr;
  difference_type position_ = 0;
};

// What std::span is to an array, for such a container.
template <class Container>
class Slice {
 public:
  Slice(const Container& container, std::size_t first, std::size_t size)
      : container_(&container), first_(first), size_(size) {}

  std::size_t size() const { return size_; }
  auto operator[](std::size_t i) const { return container_->at(first_ + i); }
  auto front() const { return (*this)[0]; }
  auto back() const { return (*this)[size_ - 1]; }

  template <class Visit>
  void for_each(const Visit& visit) const {
    container_->for_each(first_, size_, visit);
  }

  PositionIterator<Container> begin() const { return {container_, first_}; }
  PositionIterator<Container> end() const { return {container_, first_ + size_}; }

 private:
  const Container* container_;
  std::size_t first_;
  std::size_t size_;
};

}  // namespace waymark
