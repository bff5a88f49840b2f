#include "engine/events/event_update.h"

#include <atomic>
#include <set>

#include "engine/events/event_check.h"

namespace waymark {

std::vector<SharedEvent> bind_events(Profiles profiles, std::vector<Event> events) {
  constexpr std::size_t kEventsPerBlock = 16;
  std::vector<SharedEvent> bound(events.size());
  std::atomic<std::size_t> stretches = 0;
  profiles.front()->workers().for_blocks(events.size(), kEventsPerBlock, [&](std::size_t begin, std::size_t end) {
    for (std::size_t i = begin; i < end; ++i) {
      const std::string id = events[i].id;
      try {
        bound[i] = bind_event(profiles, std::move(events[i]));
      } catch (const Error& error) {
        throw about_event(id, error);
      }
      check_bound_stretches(stretches += stretch_count(*bound[i]));
    }
  });
  return bound;
}

EventChanges changes_of(EventUpdate update, const EventSet& before, Profiles profiles, bool keeps_misfits) {
  std::set<std::string> ids;
  for (Event& event : update.events) {
    if (!ids.insert(event.id).second)
      throw about_event(event.id, {ErrorCode::kInvalidValue, "another event has that id too"});
    // The same ways may be another stretch of road by now. Who sends a flagged event anew has looked at them.
    const EventSet::Entry* const known = before.find(event.id);
    if (known != nullptr && !is_bound(event) && (update.remove_others || known->bound->misfit.empty()))
      event.binding = known->bound->event.binding;
  }

  EventChanges changes = {bind_events(profiles, std::move(update.events))};
  for (const SharedEvent& bound : changes.added) {
    if (!keeps_misfits && !is_bound(bound->event))
      throw about_event(bound->event.id, {ErrorCode::kInvalidValue, bound->misfit});
  }
  for (const std::string& id : update.remove) {
    if (before.find(id) != nullptr && ids.insert(id).second) changes.removed.push_back(id);
  }
  if (!update.remove_others) return changes;
  for (const EventSet::Entry& entry : before.entries()) {
    if (!ids.contains(entry.id())) changes.removed.push_back(entry.id());
  }
  return changes;
}

}  // namespace waymark
