#pragma once

#include <array>
#include <optional>
#include <string_view>

// Coordinates as people type and paste them.
namespace waymark {

enum class Axis { kUnknown, kLongitude, kLatitude };

struct Angle {
  double degrees = 0;
  Axis axis = Axis::kUnknown;  // Known from a letter such as N.
  bool is_whole = false;       // A bare integer, which could as well be a count or half of a number.
};

// "-8.61", "8,61°", "W 8.61", "8°36.6'W", "8° 36' 36\" W". Not checked for range.
std::optional<Angle> parse_angle(std::string_view cell);

// "41.15, -8.61", "(41,15; -8,61)", "41°09'N 8°36'W", "POINT (-8.61 41.15)". Neither may be whole.
std::optional<std::array<Angle, 2>> parse_angle_pair(std::string_view cell);

}  // namespace waymark
