#pragma once

#include <algorithm>
#include <cstring>
#include <memory>
#include <vector>

#include "engine/base/stored.h"

namespace waymark {

// An array of bytes whose copies share all pages that neither has changed. So a copy, and finding where two differ,
// take time for the changes and hardly any for the size.
template <class Id, class T>
class Paged {
 public:
  Paged() = default;

  explicit Paged(Stored<Id, T> values)
      : size_(values.size()),
        pages_((size_ + kPageSize - 1) / kPageSize),
        mapped_(std::make_shared<Stored<Id, T>>(std::move(values))) {
    if (mapped_->is_mapped()) return;
    for (std::size_t page = 0; page < pages_.size(); ++page) copy_page(page);
    mapped_.reset();
  }

  std::size_t size() const { return size_; }
  IdRange<Id> ids() const { return IdRange<Id>(size_); }

  [[gnu::always_inline]] T operator[](Id id) const {
    const auto position = static_cast<std::size_t>(id);
    const T* const page = pages_[position / kPageSize].get();
    if (page == nullptr) [[unlikely]]
      return mapped(id);
    return page[position % kPageSize];
  }

  void set(Id id, T value) {
    if ((*this)[id] == value) return;
    const auto position = static_cast<std::size_t>(id);
    if (pages_[position / kPageSize].use_count() != 1) copy_page(position / kPageSize);
    pages_[position / kPageSize].get()[position % kPageSize] = value;
  }

  // Calls `visit(id)` for each that has any of the bits. It may set that element.
  template <class Visit>
  void for_each_with(unsigned bits, const Visit& visit) const {
    for (std::size_t first = 0; first < size_; first += kRun) {
      const std::size_t count = std::min(kRun, size_ - first);
      T all = 0;
      for (const T value : values_in(first / kPageSize).subspan(first % kPageSize, count)) all |= value;
      if ((all & bits) == 0) continue;
      for (const Id id : IdRange(id_at<Id>(first), id_at<Id>(first + count))) {
        if (((*this)[id] & bits) != 0) visit(id);
      }
    }
  }

  // Calls `visit(id, own, others)` wherever it differs from an array of the same size.
  template <class Visit>
  void for_each_difference(const Paged& other, const Visit& visit) const {
    for (std::size_t page = 0; page < pages_.size(); ++page) {
      if (pages_[page] == other.pages_[page] && (pages_[page] || mapped_ == other.mapped_)) continue;
      const std::span<const T> own = values_in(page);
      const std::span<const T> others = other.values_in(page);
      for (std::size_t first = 0; first < own.size(); first += kRun) {
        const std::size_t last = std::min(first + kRun, own.size());
        if (std::memcmp(&own[first], &others[first], last - first) == 0) continue;
        for (std::size_t i = first; i < last; ++i) {
          if (own[i] != others[i]) visit(id_at<Id>(page * kPageSize + i), own[i], others[i]);
        }
      }
    }
  }

  // Gives up each page that is equal to that of `other`, which has the same size.
  void share_with(const Paged& other) {
    if (!mapped_) mapped_ = other.mapped_;
    for (std::size_t page = 0; page < pages_.size(); ++page) {
      if (pages_[page] && pages_[page] != other.pages_[page] &&
          std::ranges::equal(values_in(page), other.values_in(page)))
        pages_[page] = other.pages_[page];
    }
  }

  std::size_t bytes_beyond(const Paged& other) const {
    std::size_t bytes = bytes_of(pages_);
    for (std::size_t page = 0; page < pages_.size(); ++page)
      bytes += pages_[page] && pages_[page] != other.pages_[page] ? size_of(page) : 0;
    return bytes;
  }

  Array<T> joined() const {
    Array<T> values(size_);
    for (std::size_t page = 0; page < pages_.size(); ++page)
      std::ranges::copy(values_in(page), values.data() + page * kPageSize);
    return values;
  }

 private:
  static_assert(sizeof(T) == 1);
  static constexpr std::size_t kPageSize = 16'384;
  static constexpr std::size_t kRun = 256;  // So many are looked at in one step.

  [[gnu::noinline]] T mapped(Id id) const { return (*mapped_)[id]; }

  std::size_t size_of(std::size_t page) const { return std::min(kPageSize, size_ - page * kPageSize); }

  std::span<const T> values_in(std::size_t page) const {
    return pages_[page] ? std::span<const T>(pages_[page].get(), size_of(page))
                        : mapped_->span(page * kPageSize, size_of(page));
  }

  T* renew(std::size_t page) {
    const auto values = std::make_shared<Array<T>>(size_of(page));
    pages_[page] = {values, values->data()};
    return values->data();
  }

  void copy_page(std::size_t page) {
    const std::shared_ptr<T> old = pages_[page];
    const std::span<const T> values = values_in(page);
    std::ranges::copy(values, renew(page));
  }

  std::size_t size_ = 0;
  std::vector<std::shared_ptr<T>> pages_;  // Null where it is as the dataset maps it.
  std::shared_ptr<const Stored<Id, T>> mapped_;
};

}  // namespace waymark
