#pragma once

#include <cstdint>
#include <map>
#include <memory>

#include "engine/weighting/stretch.h"

namespace waymark {

class ProfileData;

// Shared and never changed, so two graphs have the same traffic if they have the same pointer.
using LiveStretches = std::shared_ptr<const Stretches>;

// One version of the live traffic, as it lies on the roads of every profile.
struct TrafficState {
  std::uint64_t version = 0;
  std::map<const ProfileData*, LiveStretches> stretches;
};

}  // namespace waymark
