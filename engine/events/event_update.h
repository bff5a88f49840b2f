#pragma once

#include "engine/events/event_set.h"

namespace waymark {

// Binds each, on all threads. Throws kTooBig as soon as they bind too many roads.
std::vector<SharedEvent> bind_events(Profiles profiles, std::vector<Event> events);

// What an update does to a set.
struct EventChanges {
  std::vector<SharedEvent> added;    // In the update's order.
  std::vector<std::string> removed;  // Only ids that the set has, and that are not added again.
};

// Throws kInvalidValue for a new place that does not fit the map, unless it `keeps_misfits`.
EventChanges changes_of(EventUpdate update, const EventSet& before, Profiles profiles, bool keeps_misfits);

}  // namespace waymark
