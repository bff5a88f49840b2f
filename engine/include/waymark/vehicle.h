#pragma once

#include <optional>
#include <set>
#include <string>
#include <vector>

#include "waymark/coordinate.h"
#include "waymark/time.h"

namespace waymark {

enum class Exclude { kToll, kMotorway, kFerry, kTunnel, kUnpaved };

// The side on which a stop must lie, on a two-way road. The curb is the side that traffic keeps to.
enum class Approach { kUnrestricted, kCurb, kOpposite };

// A load's tunnel restriction code under the ADR. It bars tunnels of the same category and of those after it.
enum class TunnelCode { kB, kC, kD, kE };

enum class Speeds {
  kFree,     // The profile's own, on empty roads.
  kWeekday,  // The dataset's typical ones, averaged from Monday to Friday between 07:00 and 19:00.
};

// A ring need not end where it starts. Its sides are straight in longitude and latitude, and do not cross the
// antimeridian.
struct Polygon {
  std::vector<Coordinate> outline{};
  std::vector<std::vector<Coordinate>> holes{};
};

// How one request's vehicle differs from its profile's or preset's. A size replaces theirs; the rest adds to theirs.
struct Vehicle {
  std::optional<double> height_m{};
  std::optional<double> width_m{};
  std::optional<double> length_m{};
  std::optional<double> weight_t{};
  std::optional<double> axle_load_t{};  // Counts as no more than the weight.
  std::optional<bool> hazmat{};
  std::set<Exclude> exclude{};
  std::vector<Polygon> avoid{};             // At most 500, with 10,000 corners in all.
  std::optional<Approach> approach{};       // For the points without their own.
  std::optional<TunnelCode> tunnel_code{};  // Implies `hazmat`, which without it counts as code B.
  std::optional<Speeds> speeds{};           // For a request without a time.
};

// A vehicle under a name that requests give in place of a profile's.
struct Preset {
  std::string name{};
  std::string profile{};  // Empty: the dataset's first.
  Vehicle vehicle{};
  Timing timing{};  // For the requests that take a time and give none. It cannot have `arrive_by`.
};

}  // namespace waymark
