#pragma once

#include <functional>
#include <span>
#include <vector>

#include "engine/base/lazy.h"
#include "engine/clock/timetable.h"
#include "engine/weighting/stretch.h"
#include "engine/weighting/vehicle_limits.h"

namespace waymark {

// What an event, or a closure from the feed, does to its roads, and when.
struct Plan {
  Timetable timetable;
  float kmh = INFINITY;  // 0 closes.
  Size largest = Size::unlimited();

  // Infinite if it does nothing to that vehicle.
  float kmh_for(const Size& vehicle) const { return vehicle.fits(largest) ? kmh : 0; }
};

struct PlannedStretch {
  ArcId arc;
  std::int32_t from;
  std::int32_t to;
  std::uint32_t plan;

  friend auto operator<=>(const PlannedStretch&, const PlannedStretch&) = default;
};

// The live traffic of one profile, with all that is planned or over.
struct Outlook {
  Stretches speeds;  // None is closed.
  std::vector<Plan> plans;
  std::vector<PlannedStretch> planned;  // Sorted.

  std::span<const PlannedStretch> planned_on(ArcId arc) const {
    return std::ranges::equal_range(planned, arc, {}, &PlannedStretch::arc);
  }
};

// Only requests with a time need an outlook, so the first of them makes it.
class LazyOutlook {
 public:
  explicit LazyOutlook(std::function<Outlook()> make = [] { return Outlook(); }) : make_(std::move(make)) {}

  const Outlook& get() const { return outlook_.get(make_); }

 private:
  std::function<Outlook()> make_;
  Lazy<Outlook> outlook_;
};

using SharedOutlook = std::shared_ptr<const LazyOutlook>;

}  // namespace waymark
