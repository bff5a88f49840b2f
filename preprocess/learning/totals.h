#pragma once

#include <array>
#include <map>
#include <unordered_map>

#include "engine/graph/network.h"

namespace waymark {

inline constexpr std::size_t kHoursOfWeek = 168;  // From Sunday at 00:00.

// Parts of the week in which traffic is much alike.
enum DayPart : std::size_t { kNight, kRush, kWorkingDay, kWeekend, kDayParts };

// Kinds of road that traffic slows down much alike.
enum RoadGroup : std::size_t { kFastRoads, kMainRoads, kSideRoads, kRoadGroups };

constexpr bool is_weekend(std::size_t hour_of_week) { return hour_of_week < 24 || hour_of_week >= std::size_t{6} * 24; }

constexpr DayPart day_part_of(std::size_t hour_of_week) {
  const std::size_t hour = hour_of_week % 24;
  if (hour < 7 || hour >= 21) return kNight;
  if (is_weekend(hour_of_week)) return kWeekend;
  return hour < 10 || (hour >= 16 && hour < 20) ? kRush : kWorkingDay;
}

inline RoadGroup group_of(RoadClass road_class) {
  if (road_class <= road_class_of("trunk")) return kFastRoads;
  return road_class <= road_class_of("tertiary") ? kMainRoads : kSideRoads;
}

// What some driving took, and what the profile says that it takes. In whole centiseconds, so that sums do not depend on
// their order.
struct Tally {
  std::int64_t taken = 0;
  std::int64_t usual = 0;

  void operator+=(Tally other) {
    taken += other.taken;
    usual += other.usual;
  }
};

// A trip that went straight from one place to another.
struct SampleTrip {
  Location from;
  Location to;
  std::uint32_t minute_of_week;
  std::int32_t duration;
  std::int32_t distance;
};

// All that learning keeps of some trips. Its size follows the map, and totals can be added up.
struct Totals {
  static constexpr std::size_t kMostSamples = 6000;

  std::uint64_t trips = 0;
  std::unordered_map<ArcId, std::array<Tally, kDayParts>> arcs;
  std::array<std::array<Tally, kHoursOfWeek>, kRoadGroups> hours{};
  std::map<std::uint64_t, SampleTrip> samples;  // Those with the least hashes, which is the same choice in any order.

  void add_sample(std::uint64_t hash, const SampleTrip& trip) {
    samples.emplace(hash, trip);
    if (samples.size() > kMostSamples) samples.erase(std::prev(samples.end()));
  }

  void operator+=(const Totals& other) {
    trips += other.trips;
    for (const auto& [arc, parts] : other.arcs) {
      for (std::size_t part = 0; part < kDayParts; ++part) arcs[arc][part] += parts[part];
    }
    for (std::size_t group = 0; group < kRoadGroups; ++group) {
      for (std::size_t hour = 0; hour < kHoursOfWeek; ++hour) hours[group][hour] += other.hours[group][hour];
    }
    for (const auto& [hash, trip] : other.samples) add_sample(hash, trip);
  }
};

// Of the trips that the first estimate is made from, and of those that test it.
enum Share : std::size_t { kTraining, kHeldOut };
using SplitTotals = std::array<Totals, 2>;

}  // namespace waymark
