#include "engine/services/front_ends.h"

#include "engine/services/browse_service.h"
#include "engine/services/explore_service.h"
#include "engine/services/match_service.h"
#include "engine/services/router_impl.h"

namespace waymark {

EventSummary summarize_events(const Router& router) {
  const std::shared_ptr<const EventSet> set = RouterAccess::of(router).current()->events();
  EventSummary summary;
  for (const EventSet::Entry& entry : set->entries()) {
    ++summary.by_state.at(static_cast<std::size_t>(entry.phase.state));
    if (!entry.bound->misfit.empty() && entry.phase.state != EventState::kEnded)
      summary.misfits.emplace_back(entry.id(), entry.bound->misfit);
  }
  return summary;
}

TrafficReport update_from_file(const Router& router, const TrafficUpdate& update, FileSource& file) {
  return RouterAccess::of(router).dataset->update(update, &file);
}

EventReport update_from_file(const Router& router, const EventUpdate& update, FileSource& file) {
  return RouterAccess::of(router).dataset->update(update, &file);
}

Router with_admission(const Router& router, Admission admit) {
  return RouterAccess::with_admission(router, std::move(admit));
}

Readiness readiness(const Router& router, std::string_view profile, const Vehicle& vehicle) {
  const std::shared_ptr<Dataset> dataset = RouterAccess::of(router).current();
  return dataset->readiness(dataset->resolve(profile, vehicle));
}

Context context_of(const Router& router, const MatchRequest& request) {
  return RouterAccess::of(router).context_of(request);
}

std::string dataset_version(const Router& router) { return RouterAccess::of(router).current()->info().version; }

void check_unchanged(const Router& router) { RouterAccess::of(router).current()->check_unchanged(); }

bool is_from_osm(const Router& router) {
  return !RouterAccess::of(router).current()->resolve({}, {}).profile->settings().definition.empty();
}

Box extent(const Router& router, std::string_view profile) {
  return find_extent(*RouterAccess::of(router).current()->resolve(profile, {}).profile);
}

std::size_t closed_ways(const Router& router, std::string_view profile) {
  const std::shared_ptr<Dataset> dataset = RouterAccess::of(router).current();
  return count_closed_ways(*dataset->resolve(profile, {}).profile, *dataset->feed(profile));
}

std::vector<FoundStreet> find_streets(const Router& router, std::string_view profile, std::string_view text,
                                      Coordinate near) {
  return streets_named(*RouterAccess::of(router).current()->resolve(profile, {}).profile, text, near);
}

std::vector<RestrictedPlace> restrictions_within(const Router& router, const Box& box, const TableRequest& request,
                                                 std::size_t most) {
  return find_restrictions(RouterAccess::of(router).current()->resolve(request.profile, request.vehicle), box,
                           request.timing.depart_at, most);
}

std::vector<EventStatus> events_within(const Router& router, const Box& box, const std::optional<Time>& time) {
  return find_events(*RouterAccess::of(router).current(), box, time);
}

Exploration explore(const Router& router, const ExploreRequest& request, const Budget& budget) {
  return RouterAccess::of(router).answer(request, budget, explore_searches);
}

}  // namespace waymark
