#include "engine/search/meter.h"

#include <fmt/format.h>

#include "waymark/error.h"

namespace waymark {

const Budget Meter::kUnlimited;

void Meter::check_settled(std::uint64_t settled) const {
  if (settled > budget_->max_settled) {
    throw Error(ErrorCode::kTooBig,
                fmt::format("A search settled more than the limit of {} vertices.", budget_->max_settled));
  }
  check_in();
}

void Meter::add_segments(std::size_t count) {
  segments_ += count;
  if (segments_ > budget_->max_segments) {
    throw Error(ErrorCode::kTooBig,
                fmt::format("The route is longer than the limit of {} road segments.", budget_->max_segments));
  }
}

}  // namespace waymark
