#pragma once

#include "engine/routing/profile_data.h"
#include "preprocess/learning/totals.h"

namespace waymark {

// How many times the profile's duration a road takes: its class's figure, times its own, times its group's in that
// hour.
struct SpeedModel {
  static constexpr std::size_t kKinds = 2 * kRoadClasses.size();

  // A class, or its links.
  static std::size_t kind_of(const Arc& arc) { return 2 * std::size_t{index(arc.road_class)} + (arc.is_link ? 1 : 0); }

  std::array<double, kKinds> of_kind{};
  IdArray<ArcId, float> of_arc;
  std::array<std::array<double, kHoursOfWeek>, kRoadGroups> of_hour{};

  double slowness(const Network& network, ArcId arc, std::size_t hour_of_week) const {
    const Arc& road = network.arcs[arc];
    return road.has(Arc::kFerry)
               ? 1
               : of_kind[kind_of(road)] * of_arc[arc] * of_hour[group_of(road.road_class)][hour_of_week % kHoursOfWeek];
  }
};

// Each figure is drawn towards those of the wider sets that it belongs to, the more the less was seen of it.
SpeedModel estimate_speeds(const ProfileData& profile, const Totals& totals);

}  // namespace waymark
