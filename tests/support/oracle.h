#pragma once

#include <map>
#include <vector>

#include "tests/support/random_town.h"

namespace waymark::test {

// The car's rules of the road, applied to a town's raw roads in floating point. It shares nothing with the engine:
// a state is simply the last spots passed. Weights are infinite where there is no legal way.
class Oracle {
 public:
  // Live speeds go by the two corners of a road, in the direction driven. Areas must be convex, and run anticlockwise.
  using Speeds = std::map<std::pair<int, int>, double>;
  explicit Oracle(const RandomTown& town, Vehicle vehicle = {}, Speeds speeds = {});

  double best_weight(const std::vector<int>& stops, bool continue_straight) const;

  // The weight of driving along a route's geometry.
  double replay(const std::vector<Coordinate>& line) const;

 private:
  using History = std::vector<int>;
  using States = std::map<History, double>;

  States reach(const States& from, int stop) const;
  double step_weight(const History& history, int next) const;
  double drive_seconds(int here, int next) const;
  int corner_beyond(int from, int spot) const;
  bool admits(const RandomTown::Way& road) const;
  int zone(const RandomTown::Way& road) const;
  double turn_seconds(int before, int here, int next) const;
  bool is_allowed(const History& history, int next) const;
  bool enters_private(const History& history, int next) const;
  History after(History history, int next) const;
  const RandomTown::Way& way(int a, int b) const { return town_.ways[town_.spots[a].ways.at(b)]; }

  const RandomTown& town_;
  Vehicle vehicle_;
  Speeds speeds_;
  std::multimap<int, const RandomTown::Restriction*> restrictions_from_;  // By first spot.
};

}  // namespace waymark::test
