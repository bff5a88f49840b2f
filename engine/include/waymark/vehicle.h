#pragma once

#include <map>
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

enum class SpeedBasis {
  kFree,     // The profile's own, on empty roads.
  kWeekday,  // The dataset's typical ones, averaged from Monday to Friday between 07:00 and 19:00.
};

// A ring need not end where it starts. Its sides are straight in longitude and latitude, and do not cross the
// antimeridian.
struct Polygon {
  std::vector<Coordinate> outline{};
  std::vector<std::vector<Coordinate>> holes{};
};

// Multiplies the weight of the roads in an area.
struct AreaFactor {
  std::vector<Polygon> area{};
  double factor = 1;
};

// How one request's vehicle differs from its profile's or preset's. A number replaces theirs; the rest adds to theirs.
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
  std::optional<SpeedBasis> speeds{};       // For a request without a time.

  // These three change the choice of route, and never a road's duration. A factor is from 0.01 to 100.
  // The keys are road classes such as "residential", and "toll", "tunnel", "unpaved" and "truck_route".
  std::map<std::string, double> factors{};
  std::vector<AreaFactor> area_factors{};
  std::vector<Polygon> destination_only{};  // Only legs that start or end in one may enter it.

  // Neither binds a ferry.
  std::optional<double> top_speed_kmh{};
  std::optional<double> duration_factor{};  // From 0.1 to 10.
};

enum class Snapping {
  // Passes over ferries, and over small components when the wider network is near. A point without a bearing goes to a
  // tunnel, a motorway or a slip road only if it lies on it or no street is near. A preset may choose otherwise.
  kDefault,
  kAny,   // Takes whatever is nearest.
  kStop,  // For places to stop at. As kDefault, but never takes a tunnel, a motorway or a slip road.
};

// A vehicle under a name that requests give in place of a profile's.
struct Preset {
  std::string name{};
  std::string profile{};  // Empty: the dataset's first.
  Vehicle vehicle{};
  Timing timing{};  // For the requests that take a time and give none. It cannot have `arrive_by`.

  // These serve the requests and points that have none of their own. Matching takes none of them.
  Snapping snapping = Snapping::kDefault;
  std::optional<bool> continue_straight{};
  std::optional<double> radius_m{};
};

enum class ZoneRule { kNone, kAvoid, kDestinationOnly };

// An area that binds every request, and that a breakdown reports by its name.
struct Zone {
  std::string name{};
  std::vector<Polygon> area{};  // They count as one: a leg with an end in any may enter all.
  ZoneRule rule = ZoneRule::kNone;
  double factor = 1;  // On the weight of its roads.
  // When the rule and the factor hold, in OSM's opening-hours syntax. Without a time, they always do.
  std::string hours{};
  std::vector<std::string> profiles{};  // Or presets. A profile includes its presets. Empty: all.
};

}  // namespace waymark
