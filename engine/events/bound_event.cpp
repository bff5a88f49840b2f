#include "engine/events/bound_event.h"

#include <algorithm>

#include "engine/events/event_json.h"
#include "waymark/error.h"

namespace waymark {
namespace {

// A road authority's centre line may be that of a whole street with several carriageways.
constexpr LineRules kDrawnLine = {.tolerance_m = 20, .overshoot_m = 10};
// A line along a street with its pavements means the street.
constexpr double kPavementDoubtM = 8;
// What an older map had. A road that lies further off may be the one beside it.
constexpr LineRules kFormerRoad = {.tolerance_m = 8, .overshoot_m = 3};

// A seal ends in one of these, so that a path that is gone is not mistaken for the street beside it.
constexpr char kOnRoads = 'r';
constexpr char kOnPaths = 'p';
constexpr char kOnBoth = 'b';

char kind_of(std::span<const RoadPiece> pieces) {
  if (std::ranges::none_of(pieces, &RoadPiece::is_path)) return kOnRoads;
  return std::ranges::all_of(pieces, &RoadPiece::is_path) ? kOnPaths : kOnBoth;
}

Place place_as_given(Profiles profiles, const Event& event) {
  if (!event.ways.empty()) return place_of_ways(profiles, event.ways);
  if (!event.nodes.empty()) return place_of_nodes(profiles, event.nodes);
  LineRules rules = kDrawnLine;
  rules.has_direction = !event.both_directions;
  if (std::ranges::any_of(profiles, [](const ProfileData* profile) { return profile->settings().mode == "driving"; }))
    rules.path_doubt_m = kPavementDoubtM;
  return place_of_lines(profiles, event.line, rules);
}

Place place_as_before(Profiles profiles, const Event& event) {
  Place given = place_as_given(profiles, event);
  if (given.misfit.empty() && given.roads == event.binding.roads) return given;
  LineRules rules = kFormerRoad;
  rules.has_direction = !event.both_directions;
  if (event.binding.seal.back() == kOnRoads) rules.path_doubt_m = INFINITY;
  if (event.binding.seal.back() == kOnPaths) rules.road_doubt_m = INFINITY;
  Place found = place_of_lines(profiles, event.binding.roads, rules);
  if (found.misfit.empty()) return found;
  // In doubt, a road stays closed.
  found.misfit = "the map has changed: " + found.misfit;
  found.pieces.insert(found.pieces.end(), given.pieces.begin(), given.pieces.end());
  found.roads.insert(found.roads.end(), given.roads.begin(), given.roads.end());
  return found;
}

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

bool is_bound(const Event& event) {
  const std::string& seal = event.binding.seal;
  return !seal.empty() && (!event.binding.roads.empty() || !event.area.empty()) &&
         seal.substr(0, seal.size() - 1) == place_checksum(event);
}

SharedEvent bind_event(Profiles profiles, Event event) {
  const auto binds = [&](const ProfileData* profile) {
    return event.profiles.empty() || std::ranges::count(event.profiles, profile->info().name) > 0;
  };
  std::vector<const ProfileData*> named;
  std::ranges::copy_if(profiles, std::back_inserter(named), binds);
  Timetable timetable(event);
  const bool was_bound = is_bound(event);
  Place place;
  if (event.area.empty()) place = was_bound ? place_as_before(named, event) : place_as_given(named, event);

  std::vector<Stretches> stretches(profiles.size());
  for (std::size_t i = 0; i < profiles.size(); ++i) {
    if (!binds(profiles[i])) continue;
    stretches[i] = stretches_for(*profiles[i], event, place);
  }
  if (named.size() < event.profiles.size()) place.misfit = "this dataset lacks one of its profiles";
  if (place.misfit.empty() && std::ranges::all_of(stretches, &Stretches::empty))
    place.misfit = event.area.empty() ? "its roads are not driven in that direction" : "its area holds no road";
  if (!was_bound)
    event.binding = place.misfit.empty() ? Event::Binding{place.roads, place_checksum(event) + kind_of(place.pieces)}
                                         : Event::Binding();
  return std::make_shared<BoundEvent>(BoundEvent{std::move(event), std::move(timetable), std::move(place.roads),
                                                 std::move(place.misfit), std::move(stretches)});
}

}  // namespace waymark
