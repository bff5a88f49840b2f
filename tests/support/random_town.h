#pragma once

#include <cmath>
#include <map>
#include <optional>
#include <random>
#include <string>
#include <vector>

#include "waymark/event.h"
#include "waymark/point.h"

namespace waymark::test {

// A seeded street grid with one-ways, restricted roads, bollards, signals and turn restrictions, as raw roads.
class RandomTown {
 public:
  // Of each day, in minutes after 08:00. None if they are equal.
  struct Hours {
    int from = 0;
    int to = 0;

    bool hold_at(double seconds) const { return seconds >= 60 * from && seconds < 60 * to; }
    std::string text() const;
  };

  enum class Timed { kBan, kBanAbove3t, kDestination, kOneway, kLimitOf10, kEventCloses, kEventSlowsTo10 };

  // Two spots lie between any two corners. They are places to stop at, which the OSM file does not have.
  struct Spot {
    Coordinate place;
    bool is_corner = false;
    bool has_bollard = false;
    bool has_signal = false;
    double max_height_m = INFINITY;
    std::map<int, int> ways{};  // The way to each neighbouring spot.
    Hours gate_is_shut{};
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
    Timed timed = Timed::kBan;
    Hours hours{};
    Hours rush{};
    int rush_kmh = 0;  // Its typical speed in those hours.

    bool is_truck_route() const { return limit_kmh == 40; }
    bool is(Timed kind, double seconds) const { return timed == kind && hours.hold_at(seconds); }
  };

  struct Restriction {
    bool is_only;
    std::vector<int> ways;         // From, any via ways, to.
    std::vector<int> spots;        // From the last step before the first junction to the first step after the last.
    std::optional<Hours> hours{};  // None: always.
  };

  RandomTown(unsigned seed, int side);

  void add_limits_and_tolls();
  void add_timed_rules();
  void add_rush_hours();

  std::string xml() const;
  std::string speeds_csv() const;
  std::vector<Event> events(std::chrono::sys_seconds eight_o_clock) const;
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
