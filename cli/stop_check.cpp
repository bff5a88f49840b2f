#include "cli/stop_check.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "cli/text.h"
#include "engine/base/utf8.h"

namespace waymark::cli {
namespace {

// Further than anyone carries a parcel.
constexpr double kNotableMoveM = 100;

Coordinate swapped(Coordinate place) { return {place.lat, place.lon}; }

void settle_order(const RoadFinder& roads, StopList& list) {
  const auto first = std::ranges::find_if(list.stops, &ListedStop::is_order_guessed);
  std::vector<Coordinate> guessed;
  for (const ListedStop& stop : list.stops) {
    if (stop.is_order_guessed) guessed.push_back(stop.place);
  }
  const auto [near, near_if_swapped] = roads.count_near(guessed);
  if (near_if_swapped == 0 || near_if_swapped < near) return;
  for (ListedStop& stop : list.stops) {
    if (near_if_swapped > near && stop.is_order_guessed) stop.place = swapped(stop.place);
  }
  list.notes.push_back(
      {first->line, fmt::format("read as longitude {} and latitude {}, and so are the others; {}", first->place.lon,
                                first->place.lat, RoadFinder::order_note(near_if_swapped > near))});
}

}  // namespace

Waypoint RoadFinder::road_for(const Point& point) const {
  NearestRequest own = request;
  own.point = point;
  own.point.radius_m = INFINITY;
  const auto roads = is_on_earth(point.location) ? router.nearest(own) : std::vector<NearestRoad>();
  return roads.empty() ? Waypoint{point.location, INFINITY, ""} : roads.front().waypoint;
}

std::string RoadFinder::why_far(Coordinate place) const {
  if (is_near(swapped(place))) return "on the map only if longitude and latitude are swapped";
  if (!is_on_earth(place)) return "not in degrees; is it in metres, or did it lose its decimal mark?";
  const double metres = road_for(place).distance_m;
  return (std::isfinite(metres) ? distance_text(metres) : "far") +
         " from the nearest road that the vehicle may stop on";
}

std::pair<std::size_t, std::size_t> RoadFinder::count_near(std::span<const Coordinate> places) const {
  return {std::ranges::count_if(places, [&](Coordinate place) { return is_near(place); }),
          std::ranges::count_if(places, [&](Coordinate place) { return is_near(swapped(place)); })};
}

std::string_view RoadFinder::order_note(bool were_swapped) {
  return were_swapped ? "the two were swapped to fit the map"
                      : "swapped they fit the map too, so head them lon and lat";
}

std::runtime_error swapped_columns() {
  return std::runtime_error(
      "longitude and latitude are swapped in every row; head their columns lat and lon as they really are");
}

void print_remarks(const std::string& file, std::span<const Remark> notes, std::span<const Remark> faults) {
  std::vector<Remark> remarks(notes.begin(), notes.end());
  remarks.insert(remarks.end(), faults.begin(), faults.end());
  std::ranges::stable_sort(remarks, {}, &Remark::line);
  for (const auto& [line, text] : remarks) fmt::print(stderr, "{}: line {}: {}\n", printable(file), line, text);
}

void check_stops(const RoadFinder& roads, const std::string& file, std::size_t fewest, StopList& list) {
  settle_order(roads, list);
  const std::size_t unreadable = list.faults.size();
  std::size_t swapped_stops = 0;
  for (const ListedStop& stop : list.stops) {
    if (const Waypoint road = roads.road_for(stop.point());
        road.distance_m <= roads.radius_m || roads.is_near(stop.place)) {
      if (road.distance_m > kNotableMoveM)
        list.notes.push_back({stop.line, fmt::format("{} moves {} for this vehicle, to {}", quote(stop.name),
                                                     distance_text(road.distance_m), place_text(road))});
      continue;
    }
    list.faults.push_back({stop.line, fmt::format("{} at {},{} is {}", quote(stop.name), stop.place.lon, stop.place.lat,
                                                  roads.why_far(stop.place))});
    swapped_stops += roads.is_near(swapped(stop.place)) ? 1 : 0;
  }
  print_remarks(file, list.notes, list.faults);

  if (unreadable > 0) throw std::runtime_error("not every row can be read as a stop; mend those above");
  if (list.stops.size() < fewest)
    throw std::runtime_error(file +
                             (fewest > 1 ? ": a table or a trip needs at least two stops" : ": it has no stops"));
  if (swapped_stops == list.stops.size()) throw swapped_columns();
  if (!list.faults.empty())
    throw std::runtime_error(fmt::format("{} of {} stops are more than {} from a road; mend them, or raise --radius",
                                         list.faults.size(), list.stops.size(), distance_text(roads.radius_m)));
  if (list.stops.size() > 1 &&
      std::ranges::count(list.stops, list.stops.front().place, &ListedStop::place) == std::ssize(list.stops))
    fmt::print(stderr, "All stops are at one place; are the right columns headed lon and lat?\n");
}

}  // namespace waymark::cli
