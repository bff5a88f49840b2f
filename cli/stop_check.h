#pragma once

#include <cmath>
#include <span>
#include <stdexcept>

#include "cli/stop_list.h"
#include "waymark/router.h"

// Holds the places of a list against the map.
namespace waymark::cli {

inline bool is_on_earth(Coordinate place) { return std::abs(place.lon) <= 180 && std::abs(place.lat) <= 90; }

struct RoadFinder {
  // Infinitely far if there is none.
  Waypoint road_for(const Point& point) const;
  bool is_near(Coordinate place) const { return road_for(place).distance_m <= radius_m; }
  std::string why_far(Coordinate place) const;

  // As they are, and with longitude and latitude swapped.
  std::pair<std::size_t, std::size_t> count_near(std::span<const Coordinate> places) const;
  static std::string_view order_note(bool were_swapped);

  const Router& router;
  NearestRequest request;  // But for its point.
  double radius_m;
};

std::runtime_error swapped_columns();

void print_remarks(const std::string& file, std::span<const Remark> notes, std::span<const Remark> faults);

// The map decides the order of the coordinates where the file does not tell it. Prints every note, every fault and
// every stop that has to move far. Throws if there are more than notes, or fewer stops than `fewest`.
void check_stops(const RoadFinder& roads, const std::string& file, std::size_t fewest, StopList& list);

}  // namespace waymark::cli
