#pragma once

#include <memory>

#include "engine/clock/timetable.h"
#include "engine/events/binding.h"

namespace waymark {

// An event on the roads of one dataset.
struct BoundEvent {
  Event event;  // With its binding.
  Timetable timetable;
  MultiLine roads;
  std::string misfit;
  std::vector<Stretches> stretches;  // By profile.
};

using SharedEvent = std::shared_ptr<const BoundEvent>;

// An event that was bound before is looked for where it was then, and any other by its place. Its profiles must have
// their own names, not aliases.
SharedEvent bind_event(Profiles profiles, Event event);

}  // namespace waymark
