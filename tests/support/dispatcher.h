#pragma once

#include <gtest/gtest.h>

#include <random>

#include "tests/support/built_town.h"
#include "tests/support/oracle.h"

namespace waymark::test {

// Random vehicles, areas and traffic for a town, and what the oracle needs to know of them.
class Dispatcher {
 public:
  Dispatcher(const BuiltTown& built, unsigned seed) : built_(built), town_(built.town), random_(seed) {}

  Vehicle random_vehicle() {
    Vehicle vehicle;
    if (below(2) == 0) vehicle.height_m = 1 + below(4);
    if (below(2) == 0) vehicle.weight_t = 1 + 4 * below(4);
    if (below(3) == 0) vehicle.exclude = {Exclude::kToll};
    if (below(3) == 0) vehicle.tunnel_code = static_cast<TunnelCode>(below(4));
    for (int areas = below(4) - 1; areas > 0; --areas) vehicle.avoid.push_back(random_triangle());
    return vehicle;
  }

  // With factors, areas to deliver in, and a pace of its own.
  Vehicle with_wishes(Vehicle vehicle) {
    const auto factor = [&] { return std::array{0.3, 0.8, 1.5, 4.0}.at(below(4)); };
    for (const char* road : {"tertiary", "toll", "truck_route"}) {
      if (below(2) == 0) vehicle.factors[road] = factor();
    }
    if (below(2) == 0) vehicle.area_factors = {{{random_triangle(3)}, factor()}};
    for (int areas = below(3); areas > 0; --areas) vehicle.destination_only.push_back(random_triangle(2));
    if (below(4) == 0) vehicle.top_speed_kmh = 20 + below(30);
    if (below(4) == 0) vehicle.duration_factor = 0.7 + 0.2 * below(5);
    return vehicle;
  }

  void send_random_update(int rows) {
    TrafficUpdate update = {.mode = below(3) == 0 ? TrafficMode::kReplace : TrafficMode::kMerge};
    if (update.mode == TrafficMode::kReplace) {
      by_pair_.clear();
      by_way_.clear();
    }
    for (int i = below(rows + 1); i > 0; --i) update.speeds.push_back(random_speed());
    EXPECT_EQ(built_.router.update_traffic(update).applied, update.speeds.size());
  }

  Oracle::Speeds speeds() const {
    Oracle::Speeds all = by_pair_;
    for (const auto& [corners, kmh] : by_way_) {
      if (kmh == 0 || !all.contains(corners)) all[corners] = kmh;
    }
    return all;
  }

 private:
  int below(std::size_t limit) { return static_cast<int>(random_() % limit); }

  Polygon random_triangle(int scale = 1) {
    const Coordinate centre = town_.spots[below(town_.spots.size())].place;
    const double lon = centre.lon + (below(200) - 100) * 1.01e-5;
    const double lat = centre.lat + (below(200) - 100) * 1.01e-5;
    const auto reach = [&] { return scale * (20 + below(300)) * 1.03e-5; };
    return {{{lon + reach(), lat}, {lon, lat + reach()}, {lon - reach(), lat - reach()}}};
  }

  LiveSpeed random_speed() {
    const int id = below(town_.ways.size());
    const RandomTown::Way& way = town_.ways[id];
    const bool forward = way.is_oneway || below(2) == 0;
    const std::optional<double> kmh = std::array<std::optional<double>, 6>{0, 0, 10, 45, 150, std::nullopt}[below(6)];
    const auto note = [&](Oracle::Speeds& speeds, std::size_t step) {
      const std::pair corners(way.spots[forward ? step : step + 3], way.spots[forward ? step + 3 : step]);
      speeds.erase(corners);
      if (kmh) speeds[corners] = *kmh;
      return corners;
    };
    if (below(3) > 0) {
      const auto [from, to] = note(by_pair_, std::size_t{3} * below(way.spots.size() / 3));
      return {NodePair{from + 1, to + 1}, kmh};
    }
    for (std::size_t step = 0; step + 1 < way.spots.size(); step += 3) note(by_way_, step);
    return {Way{id + 1, forward ? Way::Direction::kForward : Way::Direction::kBackward}, kmh};
  }

  const BuiltTown& built_;
  const RandomTown& town_;
  std::mt19937 random_;
  Oracle::Speeds by_pair_;
  Oracle::Speeds by_way_;
};

}  // namespace waymark::test
