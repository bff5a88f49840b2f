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
  explicit Timetable(const Event& event);

  Phase at(UnixMs time) const;

 private:
  struct Schedule {
    OpeningHours hours;
    TimeZone zone;
  };

  UnixMs starts_;
  UnixMs ends_;
  std::optional<Schedule> schedule_;
};

}  // namespace waymark
