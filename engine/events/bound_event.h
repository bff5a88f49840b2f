#pragma once

#include <memory>

#include "engine/events/place.h"
#include "engine/events/timetable.h"

namespace waymark {

// An event on the roads of one dataset.
struct BoundEvent {
  Event event;  // With its binding.
  Timetable timetable;
  Lines roads;
  std::string misfit;
  std::vector<Stretches> stretches;  // By profile.
};

using SharedEvent = std::shared_ptr<const BoundEvent>;

// Whether the event's binding is that of its place.
bool is_bound(const Event& event);

// An event that was bound before is looked for where it was then, and any other by its place. Its profiles must have
// their own names, not aliases.
SharedEvent bind_event(Profiles profiles, Event event);

}  // namespace waymark
