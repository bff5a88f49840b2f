#pragma once

#include "engine/events/event_set.h"
#include "engine/timed/outlook.h"
#include "engine/traffic/feed.h"

namespace waymark {

// `number` is the profile's position among those of the events.
Outlook outlook_of(const ProfileData& profile, std::size_t number, const Feed& feed, const EventSet& events);

}  // namespace waymark
