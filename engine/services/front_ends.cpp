#include "engine/services/front_ends.h"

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

}  // namespace waymark
