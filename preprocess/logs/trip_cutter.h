#pragma once

#include <span>
#include <vector>

#include "preprocess/logs/logged_fix.h"

namespace waymark {

// The fixes from `first` to `last` of a trip, in which the vehicle stayed in one place.
struct Halt {
  std::size_t first;
  std::size_t last;
};

// All of two fixes or more, however short.
std::vector<Halt> find_halts(std::span<const LoggedFix> fixes, double accuracy_m);

inline double seconds_of(Halt halt, std::span<const LoggedFix> fixes) {
  return fixes[halt.last].seconds() - fixes[halt.first].seconds();
}

// Cuts sorted fixes into trips, at long stands and at gaps.
class TripCutter {
 public:
  using OnTrip = std::function<void(std::vector<LoggedFix>)>;

  TripCutter(double accuracy_m, OnTrip on_trip) : accuracy_m_(accuracy_m), on_trip_(std::move(on_trip)) {}

  // False if it passes over the fix, because the vehicle has one at that time.
  bool add(const LoggedFix& fix);
  void finish() { cut(true); }

  // How often a vehicle has got further than it can.
  std::uint64_t jumps() const { return jumps_; }

 private:
  void cut(bool is_end);
  void hand_over(std::span<const LoggedFix> trip) const;

  double accuracy_m_;
  OnTrip on_trip_;
  std::vector<LoggedFix> fixes_;
  std::uint64_t jumps_ = 0;
};

}  // namespace waymark
