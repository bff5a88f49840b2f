#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "engine/snap/snap_rules.h"
#include "engine/weighting/vehicle_limits.h"

namespace waymark {

using Words = std::set<std::string, std::less<>>;
using NumberByWord = std::map<std::string, double, std::less<>>;
using TagSet = std::map<std::string, Words, std::less<>>;              // Values by key.
using NumberByTag = std::map<std::string, NumberByWord, std::less<>>;  // By key, then value.

enum class DrivingSide : std::uint8_t { kUnknown, kRight, kLeft };

struct TurnTimes {
  using ByAngle = std::array<double, 5>;  // Seconds at 0, 45, 90, 135 and 180 degrees.

  DrivingSide side = DrivingSide::kRight;
  ByAngle with_traffic{};
  ByAngle across_traffic{};
  double u_turn_s = 0;
  bool u_turns_anywhere = false;
  double one_junction_m = 0;

  // These add to the weight alone.
  struct Round {
    double degrees = 150;
    double room_m = 0;
    double seconds = 0;  // Without any room, on a road without speed.
    double doubles_at_kmh = 50;
    double share_at_turning_places = 0;
  };
  struct Rejoin {
    double seconds = 0;
    double within_m = 0;
    double other_roads_m = 0;  // On the road or roundabout between two slip roads.
  };
  Round round;
  Rejoin rejoin;
  double into_driveway_s = 0;
};

// How a road's own width limits a vehicle's, in metres.
struct WidthRules {
  double up_to = 0;
  double slack = 0;
  double least = 0;
};

// One country's for one vehicle, in km/h. data/truck_speeds.toml explains the kinds of road.
struct LegalLimits {
  std::optional<double> motorway;
  std::optional<double> expressway;
  std::optional<double> dual;
  std::optional<double> other;
};

// Where a rider may walk the vehicle.
struct Pushing {
  Words kinds;
  double speed_kmh = 0;
  double dislike = 1;
  TagSet signs;
};

struct DeliveryWays {
  Words kinds;
  TagSet paved;
  double dislike = 1;
};

// A profile file, parsed. The files in data/profiles explain each field.
struct Profile {
  std::string name;
  std::string definition;
  bool continue_straight = false;
  std::string mode = "driving";
  bool minimises_distance = false;
  Size vehicle;
  Words traits;

  std::vector<std::string> classes;
  Words lighter_classes;
  NumberByWord classes_by_weight;
  bool is_passenger = false;
  Words open_values;
  Words destination_values;
  Words private_values;
  Words closed_values;
  TagSet closed_ways;
  TagSet permission_ways;
  TagSet own_permission_ways;
  DeliveryWays for_deliveries;
  NumberByWord toll_classes;
  bool reads_lanes = false;
  WidthRules width;
  bool obeys_oneway = true;
  TagSet binding_oneway;
  TagSet implied_oneway;
  TagSet contraflow;
  TagSet opens_forward;
  TagSet opens_backward;
  TagSet separate_tracks;
  Pushing pushing;

  double top_speed_kmh = 0;
  double share_of_limit = 1;
  bool follows_limit = true;
  NumberByWord highway_speeds;
  NumberByWord permission_speeds;
  NumberByTag other_speeds;
  NumberByWord route_speeds;
  NumberByWord zone_limits;
  NumberByTag speed_caps;
  NumberByTag two_way_caps;
  std::map<std::string, LegalLimits, std::less<>> legal_limits;  // By country, in lower case.
  std::string country;                                           // The build's, in lower case, or empty.
  double share_of_interval = 0;
  double longest_wait_s = 0;
  NumberByTag dislikes;

  Words passable_barriers;
  Words known_barriers;
  Words barriers_beside_crossings;
  TagSet blocking_barriers;
  TagSet main_roads;
  TagSet toll_points;
  NumberByWord barrier_heights;
  NumberByTag delays;
  bool obeys_restrictions = true;
  TagSet turning_places;
  TagSet signals;
  TurnTimes turns;
  SnapRules snapping;
  TagSet no_stopping;
};

// Takes a built-in profile's name or a file's path. Throws kBadInput, with the line of a mistake.
Profile load_profile(const std::string& name_or_path);

}  // namespace waymark
