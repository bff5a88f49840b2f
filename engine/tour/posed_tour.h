#pragma once

#include <cstdint>
#include <vector>

#include "engine/base/cost.h"
#include "engine/tour/tour.h"

// The order of stops where the way in decides the ways out. Each stop is passed in one of its poses.
namespace waymark {

// Of the ways through the stops in some order, the vehicle takes the lightest. The order is judged by that way's
// length.
struct PosedTrip {
  struct Leg {
    Weight weight;  // kInfinity if there is none.
    std::int32_t length;
  };

  std::vector<std::size_t> first_pose;  // By stop, and one more.
  // A column for each pose. A row for each pose, and then one for starting at each stop.
  std::vector<Leg> legs;
  Weight most_behind;  // A pose is given up if the way to it is so much heavier than to another of its stop.
  bool keeps_first;
  bool keeps_last;
  bool returns;  // To the first stop, which it must then keep.
};

// The shortest order, or `order` itself if none beats that. For up to kLargestExactTour stops. In the rare case that
// weights and lengths disagree widely, the search ends early with the best so far.
Tour best_posed_tour(const PosedTrip& trip, Tour order, Meter meter = {});

}  // namespace waymark
