#pragma once

#include <cstddef>
#include <cstdint>

#include "waymark/budget.h"

namespace waymark {

// Holds one call's searches to its budget. Each method may throw. For one thread, but for `check_in`.
class Meter {
 public:
  Meter() = default;
  explicit Meter(const Budget& budget) : budget_(&budget) {}

  void check_in() const {
    if (budget_->checkpoint) budget_->checkpoint();
  }

  // After each vertex of a search, with the number that it has settled.
  void count_settled(std::uint64_t settled) const {
    if (settled % kVerticesBetweenCheckpoints == 0 || settled > budget_->max_settled) [[unlikely]]
      check_settled(settled);
  }

  // After a search too short to count along.
  void check_settled(std::uint64_t settled) const;

  void add_segments(std::size_t count);

 private:
  static constexpr std::uint64_t kVerticesBetweenCheckpoints = 4096;
  static const Budget kUnlimited;

  const Budget* budget_ = &kUnlimited;
  std::uint64_t segments_ = 0;
};

}  // namespace waymark
