#pragma once

#include "engine/timed/running_clock.h"

namespace waymark {

// Prices the parts of a leg one after another, however finely it is cut.
class LegWalk {
 public:
  // With a clock, which may be null, the leg begins at `start`.
  LegWalk(const Weighting& weighting, RunningClock* clock, Ticks start)
      : weighting_(weighting), clock_(clock), time_(start) {}

  const Weighting& weighting() const { return weighting_; }

  // With its turn.
  Cost operator()(const Traversal& part) {
    if (clock_ == nullptr) return cost_of(weighting_, {&part, 1});
    if (part.arc != so_far_.arc || part.from != so_far_.to) {
      time_ += std::exchange(cost_so_far_, {}).duration;
      so_far_ = part;
    }
    time_ += part.turn.duration;
    so_far_.to = part.to;
    const Cost before = std::exchange(cost_so_far_, clock_->drive(part.arc, so_far_.from, part.to, time_));
    return part.turn + cost_so_far_ - before;
  }

  // Whether the part that was priced last has a live speed.
  bool is_live(const Traversal& part) const {
    if (clock_ != nullptr) return clock_->is_live(part.arc, part.from, part.to, time_);
    return is_covered(weighting_.live()->on(part.arc), part.from, part.to);
  }

 private:
  const Weighting& weighting_;
  RunningClock* clock_;

  // Parts of one arc are differences, so that their rounding does not add up.
  Ticks time_;
  Traversal so_far_ = {kNone<ArcId>, 0, 0};
  Cost cost_so_far_{};
};

}  // namespace waymark
