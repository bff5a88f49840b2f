#pragma once

namespace waymark {

// WGS 84 degrees.
struct Coordinate {
  double lon = 0;
  double lat = 0;

  friend bool operator==(const Coordinate&, const Coordinate&) = default;
};

}  // namespace waymark
