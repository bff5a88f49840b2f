#pragma once

namespace waymark {

// How far a point's place may be from the nearest road, for the sake of a better one. data/profiles/car.toml explains
// each. The values here serve the profiles and datasets that give none.
struct SnapRules {
  double in_tunnel_m = 3;
  double on_motorway_m = 8;
  double to_street_m = 150;
  double to_named_street_m = 200;
  double passage_m = 50;
};

}  // namespace waymark
