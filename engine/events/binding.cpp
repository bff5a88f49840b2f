#include "engine/events/binding.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>

#include "engine/events/event_json.h"

namespace waymark {
namespace {

// A road authority's centre line may be that of a whole street with several carriageways.
constexpr LineRules kDrawnLine = {.tolerance_m = 20, .overshoot_m = 10};
// A line along a street with its pavements means the street.
constexpr double kPavementDoubtM = 8;
// A way that has kept its id may have moved by 20 m. Another must lie within 8 m, or it may be the road beside it.
constexpr LineRules kFormerRoad = {.tolerance_m = 20, .overshoot_m = 3, .stranger_m = 12};
constexpr LineRules kOtherCarriageway = {
    .tolerance_m = 15, .overshoot_m = 3, .path_doubt_m = INFINITY, .needs_direction = true};
constexpr double kSameLengthM = 3;

// A seal is the place's checksum, one of these, and the metres of one-way road.
constexpr char kOnRoads = 'r';
constexpr char kOnPaths = 'p';
constexpr char kOnBoth = 'b';
constexpr std::size_t kChecksumDigits = 16;

char kind_of(std::span<const RoadPiece> pieces) {
  if (std::ranges::none_of(pieces, &RoadPiece::is_path)) return kOnRoads;
  return std::ranges::all_of(pieces, &RoadPiece::is_path) ? kOnPaths : kOnBoth;
}

bool drives(const ProfileData* profile) { return profile->settings().mode == "driving"; }

std::int64_t one_way_metres(Profiles profiles, const Place& place) {
  const auto driver = std::ranges::find_if(profiles, drives);
  if (driver == profiles.end()) return 0;
  std::int64_t length = 0;
  for (const Stretch& stretch : stretches_of(**driver, place.pieces, true)) {
    const Arc& back = (*driver)->network().arcs[opposite(stretch.arc)];
    if (!back.is_usually_open() && !back.has(Arc::kBanned)) length += stretch.to - stretch.from;
  }
  return std::llround(to_metres(length));
}

double length_m(std::span<const Coordinate> line) {
  double metres = 0;
  for (std::size_t i = 1; i < line.size(); ++i) metres += great_circle_m(line[i - 1], line[i]);
  return metres;
}

// The same ways, neither cut short nor extended, though they may have moved a little.
bool is_as_before(const Place& given, const detail::EventBinding& before) {
  return given.misfit.empty() && given.ways() == before.ways &&
         std::ranges::equal(given.roads, before.roads, [](const auto& now, const auto& then) {
           return std::abs(length_m(now) - length_m(then)) <= kSameLengthM &&
                  std::max(great_circle_m(now.front(), then.front()), great_circle_m(now.back(), then.back())) <=
                      kFormerRoad.tolerance_m;
         });
}

Place along_former_roads(Profiles profiles, const Event& event, const Place& given) {
  LineRules rules = kFormerRoad;
  rules.has_direction = !event.both_directions;
  rules.known_ways = event.binding.ways;
  // A path that is gone must not be mistaken for the street beside it.
  if (event.binding.seal[kChecksumDigits] == kOnRoads) rules.path_doubt_m = INFINITY;
  if (event.binding.seal[kChecksumDigits] == kOnPaths) rules.road_doubt_m = INFINITY;
  Place found = place_of_lines(profiles, event.binding.roads, rules);
  if (event.nodes.size() == 1)
    found.misfit = fmt::format("node {} is not where it was, or joins other roads", event.nodes.front());
  if (found.misfit.empty() && event.line.empty() && !std::ranges::includes(found.ways(), given.ways()))
    found.misfit = "its ids name a road that is not where it was";
  if (!found.misfit.empty()) found.add(given);
  return found;
}

// A road that was drawn as one line may be two now, and only one of them is found.
void add_other_carriageway(Profiles profiles, const Event& event, Place& place) {
  constexpr std::int64_t kSplitterIslandM = 30;
  const std::string& seal = event.binding.seal;
  std::int64_t before = 0;
  std::from_chars(seal.data() + kChecksumDigits + 1, seal.data() + seal.size(), before);
  if (one_way_metres(profiles, place) - kSplitterIslandM <= before) return;
  if (place.misfit.empty()) place.misfit = "its road has become one-way, or a dual carriageway";
  const auto driver = std::ranges::find_if(profiles, drives);
  if (driver == profiles.end()) return;
  MultiLine lines = event.binding.roads;
  place.add(place_of_lines({driver, 1}, lines, kOtherCarriageway));
  for (std::vector<Coordinate>& line : lines) std::ranges::reverse(line);
  if (event.both_directions) place.add(place_of_lines({driver, 1}, lines, kOtherCarriageway));
}

}  // namespace

Place place_as_given(Profiles profiles, const Event& event) {
  if (!event.ways.empty()) return place_of_ways(profiles, event.ways);
  if (!event.nodes.empty()) return place_of_nodes(profiles, event.nodes);
  LineRules rules = kDrawnLine;
  rules.has_direction = !event.both_directions;
  if (std::ranges::any_of(profiles, drives)) rules.path_doubt_m = kPavementDoubtM;
  return place_of_lines(profiles, event.line, rules);
}

detail::EventBinding binding_to(const Place& place, Profiles all_profiles, const Event& event) {
  return {place.roads, place.ways(),
          fmt::format("{}{}{}", place_checksum(event), kind_of(place.pieces), one_way_metres(all_profiles, place))};
}

bool is_bound(const Event& event) {
  const detail::EventBinding& binding = event.binding;
  return binding.seal.size() > kChecksumDigits && (!binding.roads.empty() || !event.area.empty()) &&
         std::ranges::is_sorted(binding.ways) && binding.seal.starts_with(place_checksum(event));
}

Place place_as_before(Profiles profiles, Profiles all_profiles, const Event& event) {
  Place place = place_as_given(profiles, event);
  if (!is_as_before(place, event.binding)) place = along_former_roads(profiles, event, place);
  add_other_carriageway(all_profiles, event, place);
  if (!place.misfit.empty()) place.misfit.insert(0, "the map has changed: ");
  return place;
}

}  // namespace waymark
