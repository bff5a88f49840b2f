#include "engine/services/map_queries.h"

#include "engine/services/browse_service.h"
#include "engine/services/explore_service.h"
#include "engine/services/router_impl.h"

namespace waymark {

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

std::vector<std::string> events_with_limits_met(const Router& router, const Box& box, const TableRequest& request) {
  const std::shared_ptr<Dataset> dataset = RouterAccess::of(router).current();
  const Size size = dataset->resolve(request.profile, request.vehicle).size;
  std::vector<std::string> ids;
  for (const EventStatus& status : find_events(*dataset, box, {})) {
    if (const auto [kmh, largest] = effect_of(status.event); std::isinf(kmh) && size.fits(largest))
      ids.push_back(status.event.id);
  }
  return ids;
}

Exploration explore(const Router& router, const ExploreRequest& request, const Budget& budget) {
  return RouterAccess::of(router).answer(request, budget, explore_searches);
}

}  // namespace waymark
