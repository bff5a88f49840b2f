#include "engine/events/bound_event.h"

#include <algorithm>

#include "waymark/error.h"

namespace waymark {
namespace {

Stretches stretches_for(const ProfileData& profile, const Event& event, Place& place) {
  if (event.area.empty()) return stretches_of(profile, place.pieces, event.both_directions);
  try {
    return stretches_in(profile, event.area);
  } catch (const Error& error) {
    if (error.code() != ErrorCode::kInvalidValue) throw;
    place.misfit = error.what();
    return {};
  }
}

}  // namespace

SharedEvent bind_event(Profiles profiles, Event event) {
  const auto binds = [&](const ProfileData* profile) {
    return event.profiles.empty() || std::ranges::count(event.profiles, profile->info().name) > 0;
  };
  std::vector<const ProfileData*> named;
  std::ranges::copy_if(profiles, std::back_inserter(named), binds);
  Timetable timetable(event, profiles.front()->holidays());
  const bool was_bound = is_bound(event);
  Place place;
  if (event.area.empty()) place = was_bound ? place_as_before(named, profiles, event) : place_as_given(named, event);

  std::vector<Stretches> stretches(profiles.size());
  for (std::size_t i = 0; i < profiles.size(); ++i) {
    if (!binds(profiles[i])) continue;
    stretches[i] = stretches_for(*profiles[i], event, place);
  }
  if (named.size() < event.profiles.size()) place.misfit = "this dataset lacks one of its profiles";
  if (place.misfit.empty() && std::ranges::all_of(stretches, &Stretches::empty))
    place.misfit = event.area.empty() ? "its roads are not driven in that direction" : "its area holds no road";
  if (!was_bound) event.binding = place.misfit.empty() ? binding_to(place, profiles, event) : detail::EventBinding();
  return std::make_shared<BoundEvent>(BoundEvent{std::move(event), std::move(timetable), std::move(place.roads),
                                                 std::move(place.misfit), std::move(stretches)});
}

}  // namespace waymark
