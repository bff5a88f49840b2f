#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include "waymark/vehicle.h"

namespace waymark {

// A square of the Web Mercator map.
struct TileRequest {
  std::string profile{};
  std::uint32_t x = 0;
  std::uint32_t y = 0;
  std::uint32_t zoom = 0;  // Up to 24.
  Vehicle vehicle{};
};

// A line of road that the vehicle may use, or could if it were not closed.
struct TileRoad {
  static constexpr std::int32_t kExtent = 4096;

  // East and south from the tile's corner, which is kExtent from the next. Lines reach a little past the edges.
  std::vector<std::array<std::int32_t, 2>> line;
  std::string name;
  std::string road_class;   // As in a Breakdown.
  double speed_kmh = 0;     // 0 if it is closed or avoided.
  bool is_two_way = false;  // Otherwise all this holds along the line, and the other direction may have its own.
  bool is_live = false;
  bool is_scrap = false;     // It lies in a small component.
  bool is_by_event = false;  // An event closes or slows it, and the live speeds do not.
};

}  // namespace waymark
