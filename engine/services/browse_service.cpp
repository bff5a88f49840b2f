#include "engine/services/browse_service.h"

#include <algorithm>
#include <map>
#include <set>

#include "engine/services/timed_restrictions.h"
#include "engine/snap/road_index.h"
#include "engine/snap/streets.h"
#include "engine/timed/timed_map.h"
#include "engine/traffic/speed_matcher.h"
#include "engine/weighting/connectivity.h"

namespace waymark {
namespace {

// Without the far outliers, by Tukey's fences, and without half a per cent at each end of the rest.
std::pair<double, double> usual_range(std::vector<double> values) {
  std::ranges::sort(values);
  const double lower = values[values.size() / 4];
  const double upper = values[values.size() * 3 / 4];
  constexpr std::size_t kFewValues = 200;
  if (values.size() > kFewValues)
    std::erase_if(values, [&](double value) {
      return value < lower - 3 * (upper - lower) || value > upper + 3 * (upper - lower);
    });
  return {values[values.size() / kFewValues], values[values.size() - 1 - values.size() / kFewValues]};
}

// Tells the roads that trips can use from the scraps that the edge of an extract leaves.
class WiderNetwork {
 public:
  explicit WiderNetwork(const ProfileData& profile) : connectivity_(profile.read_connectivity()) {
    for (const ArcId arc : profile.network().arcs.ids()) joining_ += joins(arc) ? 1 : 0;
  }

  // On a map that has only small pieces, every road counts.
  bool has(ArcId arc) const { return joining_ == 0 || joins(arc); }
  std::size_t arc_count() const { return joining_ == 0 ? connectivity_.arcs.size() : joining_; }

 private:
  bool joins(ArcId arc) const {
    const auto either_has = [&](Connectivity::Flag flag) {
      return connectivity_.has(arc, flag) || connectivity_.has(opposite(arc), flag);
    };
    return either_has(Connectivity::kEnterable) && either_has(Connectivity::kEscapes);
  }

  Connectivity connectivity_;
  std::size_t joining_ = 0;
};

// Whether the rectangle around the line meets the box.
bool meets(const Box& box, std::span<const Coordinate> line) {
  if (line.empty()) return false;
  const double middle = (box[0].lon + box[1].lon) / 2;
  const auto lon_of = [&](Coordinate place) { return middle + std::remainder(place.lon - middle, 360); };
  const auto [west, east] = std::ranges::minmax(line, {}, lon_of);
  const auto [south, north] = std::ranges::minmax(line, {}, &Coordinate::lat);
  return lon_of(east) >= box[0].lon && lon_of(west) <= box[1].lon && north.lat >= box[0].lat && south.lat <= box[1].lat;
}

// By the clocks of each zone.
class ZonedTime {
 public:
  ZonedTime(const Calendar& calendar, const std::optional<Time>& time)
      : time_(time.value_or(Time::at(std::chrono::system_clock::now()))), calendar_(calendar.suited_to(time_)) {}

  Instant instant(ZoneId zone) const {
    return calendar_.instant_of(time_, zone,
                                std::chrono::floor<std::chrono::seconds>(std::chrono::system_clock::now()));
  }

  bool is_within(const OpeningHours& hours, ZoneId zone) const {
    const LocalTime local = calendar_.local(instant(zone), zone);
    return hours.between(local, local, calendar_.holidays()) == InForce::kAlways;
  }

 private:
  Time time_;
  Calendar calendar_;
};

// 0 for the whole name, 1 for its beginning, 2 for any part. Nothing if it does not hold the text.
std::optional<int> fit_of_name(std::string_view name, const std::u32string& wanted) {
  const std::u32string letters = bare_letters(name);
  const std::size_t position = letters.find(wanted);
  if (position == std::u32string::npos) return std::nullopt;
  return (letters.size() > wanted.size() ? 1 : 0) + (position > 0 ? 1 : 0);
}

}  // namespace

Box find_extent(const ProfileData& profile) {
  constexpr std::size_t kSample = 4000;
  const WiderNetwork wider(profile);
  const std::size_t stride = (wider.arc_count() / kSample) | 1U;
  const double middle_lon = profile.info().example_trip[0].lon;
  std::vector<double> lons;
  std::vector<double> lats;
  std::size_t seen = 0;
  for (const ArcId arc : profile.network().arcs.ids()) {
    if (!wider.has(arc) || seen++ % stride != 0) continue;
    const Coordinate place = profile.shapes().start_of(arc).degrees();
    lons.push_back(middle_lon + std::remainder(place.lon - middle_lon, 360));
    lats.push_back(place.lat);
  }
  const auto [west, east] = usual_range(std::move(lons));
  const auto [south, north] = usual_range(std::move(lats));
  const double shift = west < -180 ? 360 : 0;
  return {{{west + shift, south}, {east + shift, north}}};
}

std::size_t count_closed_ways(const ProfileData& profile, const Feed& feed) {
  std::vector<ArcId> arcs;
  for (const SpeedRow& row : feed.rows.closing()) SpeedMatcher(profile).find_arcs(row, arcs);
  std::set<std::int64_t> ways;
  for (const ArcId arc : arcs) ways.insert(profile.shapes().way_id(segment_of(arc)));
  return ways.size();
}

std::vector<FoundStreet> streets_named(const ProfileData& profile, std::string_view text, Coordinate near) {
  constexpr std::size_t kMostStreets = 8;
  constexpr double kApartM = 3000;  // Nearer ones of one name are one street.
  constexpr double kCellsInADegree = 50;
  const std::u32string wanted = bare_letters(text);
  if (wanted.empty()) return {};
  const Shapes& shapes = profile.shapes();
  const Geometry& geometry = *shapes.geometry;
  std::vector<std::optional<int>> fits;
  for (const NameId name : geometry.names.ids()) {
    const std::string_view label(geometry.names[name].data(), geometry.names[name].size());
    fits.push_back(fit_of_name(label.substr(0, label.find('\0')), wanted));
  }

  // The nearest segment for each name and each cell of a grid.
  std::map<std::tuple<NameId, long, long>, std::tuple<int, double, ArcId>> nearest;
  const auto middle_of = [&](ArcId arc) { return place_on(shapes, arc, profile.network().length(arc) / 2); };
  for (const SegmentId segment : shapes.ids()) {
    const NameId name = geometry.name_ids[shapes.extents[segment].way];
    const std::optional<int> fit = fits[index(name)];
    if (!fit) continue;
    const Coordinate place = middle_of(forward_arc(segment));
    const std::tuple found(*fit, great_circle_m(near, place), forward_arc(segment));
    auto& known =
        nearest
            .try_emplace({name, std::lround(place.lon * kCellsInADegree), std::lround(place.lat * kCellsInADegree)},
                         found)
            .first->second;
    known = std::min(known, found);
  }

  std::set<std::tuple<int, double, ArcId>> ranked;
  for (const auto& [cell, found] : nearest) ranked.insert(found);
  // A square may be a scrap itself, and a point on it then snaps to the road beside it.
  const WiderNetwork wider(profile);
  const auto is_within_reach = [&](Coordinate place) {
    constexpr double kDegrees = 0.003;
    return std::ranges::any_of(profile.road_index().segments_near({place.lon - kDegrees, place.lat - kDegrees},
                                                                  {place.lon + kDegrees, place.lat + kDegrees}),
                               [&](SegmentId segment) { return wider.has(forward_arc(segment)); });
  };
  std::vector<FoundStreet> streets;
  for (const auto& [fit, distance_m, arc] : ranked) {
    const FoundStreet street = {std::string(shapes.label(arc).name), middle_of(arc), distance_m};
    const auto is_same = [&](const FoundStreet& other) {
      return other.name == street.name && great_circle_m(other.place, street.place) < kApartM;
    };
    if (std::ranges::none_of(streets, is_same) && (wider.has(arc) || is_within_reach(street.place)))
      streets.push_back(street);
    if (streets.size() == kMostStreets) break;
  }
  return streets;
}

std::vector<RestrictedPlace> find_restrictions(const ResolvedVehicle& vehicle, const Box& box,
                                               const std::optional<Time>& time, std::size_t most) {
  const ProfileData& profile = *vehicle.profile;
  std::vector<RestrictedPlace> places;
  if (profile.info().timed_rules == 0) return places;
  const TimedMap& map = profile.timed_map();
  const Shapes& shapes = profile.shapes();
  const ZonedTime then(map.calendar, time);
  const auto is_in_force = [&](ScheduleId id) { return then.is_within(map.hours[index(id)], map.rules.zones[id]); };
  const auto add = [&](RuleId rule, ArcId arc, std::vector<Coordinate> line) {
    if (places.size() == most || !meets(box, line) || !concerns(map, rule, vehicle.size)) return;
    constexpr auto kNames = std::to_array<std::string_view>({"closed", "private", "destination", "open"});
    const TimedRules::Case& ruling = map.rules.case_of(rule, is_in_force);
    const Access access = ruling.admission(map.limits, vehicle.size);
    places.push_back({tags_of(profile, rule, arc, 0), std::move(line), kNames.at(static_cast<std::size_t>(access)),
                      ruling.limit_kmh != 0});
  };
  for (const auto& [arc, rule] : map.rules.on_arcs) {
    const ArcPoints points(shapes, arc);
    std::vector<Coordinate> line(points.size());
    for (std::size_t i = 0; i < line.size(); ++i) line[i] = shapes.location(points.point(i)).degrees();
    add(rule, arc, std::move(line));
  }
  for (const auto& [vertex, rule] : map.rules.at_vertices) {
    const ArcId back = opposite(map.limits.arrivals[vertex]);
    add(rule, back, {shapes.start_of(back).degrees()});
  }
  for (const auto& [position, rule] : map.rules.on_moves) {
    const ArcId onto = map.network.moves.items[position].arc;
    add(rule, onto, {shapes.start_of(onto).degrees()});
  }
  return places;
}

std::vector<EventStatus> find_events(const Dataset& dataset, const Box& box, const std::optional<Time>& time) {
  const UnixMs then = to_unix_ms(ZonedTime(Calendar(dataset.info().timezones, nullptr), time).instant({}));
  const auto is_in_box = [&](const std::vector<Coordinate>& line) { return meets(box, line); };
  const std::shared_ptr<const EventSet> events = dataset.events();
  std::vector<EventStatus> found;
  for (const EventSet::Entry& entry : events->entries()) {
    if (std::ranges::none_of(entry.bound->roads, is_in_box) &&
        std::ranges::none_of(entry.bound->event.area, is_in_box, &Polygon::outline))
      continue;
    found.emplace_back(entry.status()).state = time ? entry.bound->timetable.at(then).state : entry.phase.state;
  }
  return found;
}

}  // namespace waymark
