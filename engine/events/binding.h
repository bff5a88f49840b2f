#pragma once

#include "engine/events/place.h"

// Finding an event's place, on its first map and on later ones. `profiles` are those that it binds.
namespace waymark {

Place place_as_given(Profiles profiles, const Event& event);

// What the event is to remember of the place that it was given.
detail::EventBinding binding_to(const Place& place, Profiles all_profiles, const Event& event);

// Whether the event's binding is that of its place.
bool is_bound(const Event& event);

// It must be bound. In doubt, the result has too many roads rather than too few, and a misfit.
Place place_as_before(Profiles profiles, Profiles all_profiles, const Event& event);

}  // namespace waymark
