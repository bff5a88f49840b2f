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

bool is_on_earth(Coordinate place) { return std::abs(place.lon) <= 180 && std::abs(place.lat) <= 90; }

struct RoadFinder {
  // Infinitely far if there is none.
  Waypoint road_for(const Point& point) const {
    const auto roads =
        is_on_earth(point.location)
            ? router.nearest({request.profile, point, request.vehicle, 1, request.snapping, request.timing})
            : std::vector<NearestRoad>();
    return roads.empty() ? Waypoint{point.location, INFINITY, ""} : roads.front().waypoint;
  }

  double distance_m(Coordinate place) const { return road_for(place).distance_m; }

  bool is_near(Coordinate place) const { return distance_m(place) <= radius_m; }

  std::string why_far(Coordinate place) const {
    if (is_near(swapped(place))) return "on the map only if longitude and latitude are swapped";
    if (!is_on_earth(place)) return "not in degrees; is it in metres, or did it lose its decimal mark?";
    const double metres = distance_m(place);
    return (std::isfinite(metres) ? distance_text(metres) : "far") +
           " from the nearest road that the vehicle may stop on";
  }

  const Router& router;
  const TableRequest& request;
  double radius_m;
};

void settle_order(const RoadFinder& roads, StopList& list) {
  const auto first = std::ranges::find_if(list.stops, &ListedStop::is_order_guessed);
  std::size_t near = 0;
  std::size_t near_if_swapped = 0;
  for (const ListedStop& stop : list.stops) {
    near += stop.is_order_guessed && roads.is_near(stop.place) ? 1 : 0;
    near_if_swapped += stop.is_order_guessed && roads.is_near(swapped(stop.place)) ? 1 : 0;
  }
  if (near_if_swapped == 0 || near_if_swapped < near) return;
  for (ListedStop& stop : list.stops) {
    if (near_if_swapped > near && stop.is_order_guessed) stop.place = swapped(stop.place);
  }
  list.notes.push_back(
      {first->line, fmt::format("read as longitude {} and latitude {}, and so are the others; {}", first->place.lon,
                                first->place.lat,
                                near_if_swapped > near ? "the two were swapped to fit the map"
                                                       : "swapped they fit the map too, so head them lon and lat")});
}

void print_remarks(const std::string& file, const StopList& list) {
  std::vector<Remark> remarks = list.notes;
  remarks.insert(remarks.end(), list.faults.begin(), list.faults.end());
  std::ranges::stable_sort(remarks, {}, &Remark::line);
  for (const auto& [line, text] : remarks) fmt::print(stderr, "{}: line {}: {}\n", printable(file), line, text);
}

}  // namespace

void check_stops(const Router& router, const TableRequest& request, const TableArguments& arguments, StopList& list) {
  const RoadFinder roads = {router, request, arguments.radius_m};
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
  print_remarks(arguments.stops_file, list);

  if (unreadable > 0) throw std::runtime_error("not every row can be read as a stop; mend those above");
  if (list.stops.size() < 2) throw std::runtime_error(arguments.stops_file + ": a table needs at least two stops");
  if (swapped_stops == list.stops.size())
    throw std::runtime_error(
        "longitude and latitude are swapped in every row; head their columns lat and lon as they really are");
  if (!list.faults.empty())
    throw std::runtime_error(fmt::format("{} of {} stops are more than {} from a road; mend them, or raise --radius",
                                         list.faults.size(), list.stops.size(), distance_text(arguments.radius_m)));
  if (std::ranges::count(list.stops, list.stops.front().place, &ListedStop::place) == std::ssize(list.stops))
    fmt::print(stderr, "All stops are at one place; are the right columns headed lon and lat?\n");
}

}  // namespace waymark::cli
