#pragma once

namespace waymark {

// How far a point's place may be from the nearest road, for the sake of a better one.
struct SnapRules {
  // A point this near to the middle of a tunnel is in it. Houses stand right above tunnels, so it is tight.
  double in_tunnel_m = 3;
  // The same for a motorway or a slip road.
  double on_motorway_m = 8;
  // Any other point beside one of those takes a street that is at most this much further away.
  double to_street_m = 150;
  // Likewise for the street that a point names.
  double to_named_street_m = 200;
  // A minor road's tunnel of up to this length is a passage through a building, and counts as a street.
  double passage_m = 50;
};

}  // namespace waymark
