#pragma once

#include <optional>

#include "engine/clock/opening_hours.h"
#include "engine/clock/time_zone.h"
#include "waymark/event.h"

namespace waymark {

// When an event is in force.
class Timetable {
 public:
  struct Phase {
    EventState state;
    UnixMs until;  // It holds at least up to this moment.
  };

  // Throws kInvalidValue for a schedule that it cannot read, or that has no zone.
  Timetable(const Event& event, std::shared_ptr<const Holidays> holidays);

  Phase at(UnixMs time) const;

  // Both are included.
  InForce between(UnixMs first, UnixMs last) const;

  bool has_start() const { return starts_ != INT64_MIN || schedule_; }
  bool is_permanent() const { return starts_ == INT64_MIN && ends_ == kNeverMs && !schedule_; }

 private:
  struct Schedule {
    OpeningHours hours;
    TimeZone zone;
    std::shared_ptr<const Holidays> holidays;
  };

  UnixMs starts_;
  UnixMs ends_;
  std::optional<Schedule> schedule_;
};

}  // namespace waymark
