#pragma once

#include <algorithm>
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
  // Seconds after 08:00, and whether the clock runs from then. Long before, no timed rule holds.
  struct Start {
    double time;
    bool runs;
  };

  explicit Oracle(const RandomTown& town, Vehicle vehicle = {}, Speeds speeds = {}, Start start = {-1e9, false});

  double best_weight(const std::vector<int>& stops, bool continue_straight) const;

  // The weight of driving along a route's geometry.
  double replay(const std::vector<Coordinate>& line) const;

 private:
  using History = std::vector<int>;
  using Ends = std::pair<Coordinate, Coordinate>;

  struct Spent {
    double weight = 0;
    double seconds = 0;
    double handicap = 0;  // The part of the weight that only counts against turning round.

    Spent operator+(Spent other) const {
      return {weight + other.weight, seconds + other.seconds, handicap + other.handicap};
    }
    auto operator<=>(const Spent&) const = default;
  };
  using States = std::map<History, Spent>;

  double time_after(double seconds) const { return start_.time + (start_.runs ? seconds : 0); }
  States reach(const States& from, Ends leg) const;
  Spent step(const History& history, int next, double elapsed, Ends leg) const;
  double entrance_penalty() const { return std::min(24 * entry_penalty_, 1'342'177.0); }
  States with_turning(const States& arrivals, Ends leg, double handicap) const;
  double area_penalty(int here, int next, Ends leg) const;
  double drive_seconds(int here, int next, double elapsed) const;
  double speed_kmh(int here, int next, double time) const;
  double factor_on(int here, int next) const;
  double share_in(const Polygon& area, int here, int next) const;
  double entry_penalty() const;
  int corner_beyond(int from, int spot) const;
  bool admits(const RandomTown::Way& road, double time) const;
  int zone(const RandomTown::Way& road, double time) const;
  Spent turn(int before, int here, int next) const;
  bool is_allowed(const History& history, int next, double time) const;
  bool obeys_restrictions(const History& history, int next, double time) const;
  bool enters_private(const History& history, int next, double time) const;
  History after(History history, int next) const;
  const RandomTown::Way& way(int a, int b) const { return town_.ways[town_.spots[a].ways.at(b)]; }

  const RandomTown& town_;
  Vehicle vehicle_;
  Speeds speeds_;
  Start start_;
  double entry_penalty_;
  std::multimap<int, const RandomTown::Restriction*> restrictions_from_;  // By first spot.
};

}  // namespace waymark::test
