#pragma once

#include <cstddef>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "waymark/coordinate.h"
#include "waymark/vehicle.h"

// Turn-by-turn instructions, in OSRM's terms. Bearings are whole degrees, clockwise from north.
namespace waymark {

// Later releases may add types. Treat an unknown one as a turn.
enum class ManeuverType {
  kDepart,
  kArrive,
  kTurn,
  kContinue,  // Turn to stay on the same road.
  kNewName,
  kFork,
  kMerge,
  kOnRamp,
  kOffRamp,
  kEndOfRoad,
  kRoundabout,
  kExitRoundabout,
  kRotary,  // A roundabout with a name of its own.
  kExitRotary,
  kNotification,    // The mode changes.
  kRoundaboutTurn,  // Onto and off a roundabout at one node, as at a mini-roundabout. It has an exit.
};

enum class Modifier { kUturn, kSharpRight, kRight, kSlightRight, kStraight, kSlightLeft, kLeft, kSharpLeft };

// As OSRM spells them.
std::string_view to_string(ManeuverType type);
std::string_view to_string(Modifier modifier);

struct Maneuver {
  ManeuverType type = ManeuverType::kDepart;
  // To depart or arrive: the side that the point lies on, if it is off the road. All other types have one.
  std::optional<Modifier> modifier;
  Coordinate location;
  int bearing_before = 0;
  int bearing_after = 0;
  std::optional<int> exit;  // From 1. None if the leg starts or ends on the roundabout.
};

struct Intersection {
  struct Road {
    int bearing = 0;  // Away from the intersection.
    bool may_enter = false;
  };

  struct Lane {
    std::vector<Modifier> indications;  // Its arrows, if any.
    bool is_valid = false;              // For the route.
  };

  Coordinate location;
  std::vector<Road> roads;        // By rising bearing.
  std::optional<std::size_t> in;  // Which of them the route takes.
  std::optional<std::size_t> out;
  std::set<Exclude> kinds;    // Of the road out.
  std::vector<Lane> lanes{};  // Of the road in, from left to right. Empty unless the map has their arrows.
};

// A maneuver, and the way to the next.
struct Step {
  Maneuver maneuver;
  double duration_s = 0;
  double distance_m = 0;
  double weight = 0;
  std::string name;
  std::string ref;
  std::string destinations;
  std::string exits;
  std::string rotary_name;
  std::string mode;  // "ferry", "pushing bike", or the profile's: "driving", "cycling" or "walking".
  bool drives_on_left = false;
  std::vector<Coordinate> geometry;
  std::vector<Intersection> intersections;  // The maneuver's, and those passed.
};

}  // namespace waymark
