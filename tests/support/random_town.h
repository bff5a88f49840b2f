#pragma once

#include <cmath>
#include <map>
#include <random>
#include <string>
#include <vector>

#include "waymark/point.h"

namespace waymark::test {

// A seeded street grid with one-ways, restricted roads, bollards, signals and turn restrictions, as raw roads.
class RandomTown {
 public:
  // Two spots lie between any two corners. They are places to stop at, which the OSM file does not have.
  struct Spot {
    Coordinate place;
    bool is_corner = false;
    bool has_bollard = false;
    bool has_signal = false;
    double max_height_m = INFINITY;
    std::map<int, int> ways{};  // The way to each neighbouring spot.
  };

  struct Way {
    std::vector<int> spots;
    bool is_oneway;
    int restriction;  // 0 if it is public, 1 if it is for destinations, 2 if it is private.
    int limit_kmh;
    double max_height_m = INFINITY;
    double max_weight_t = INFINITY;
    bool exempts_deliveries = false;  // From the weight limit.
    double toll_above_t = INFINITY;   // 0, 3.5 or 12, if it has a toll.
    char tunnel_category = 'A';
    bool limit_names_cars = false;  // Then it also caps live speeds.
  };

  struct Restriction {
    bool is_only;
    std::vector<int> ways;   // From, any via ways, to.
    std::vector<int> spots;  // From the last step before the first junction to the first step after the last.
  };

  RandomTown(unsigned seed, int side);

  void add_limits_and_tolls();

  std::string xml() const;
  int random_spot();

  std::vector<Spot> spots;
  std::vector<Way> ways;
  std::vector<Restriction> restrictions;

 private:
  int below(std::size_t limit) { return static_cast<int>(random_() % limit); }
  void add_way(int side);
  void extend(Way& way, int corner);
  void add_restriction();

  std::mt19937 random_;
  std::map<std::pair<int, int>, bool> is_paved_;
};

}  // namespace waymark::test
