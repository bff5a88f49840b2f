#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <memory>
#include <optional>

#include "engine/weighting/overlay.h"
#include "engine/weighting/vehicle_limits.h"

namespace waymark {

class LazyOutlook;
class ProfileData;

// A part of an arc that is closed to larger vehicles for the time being.
struct LiveLimit {
  ArcId arc;
  std::int32_t from;
  std::int32_t to;
  Size largest;

  friend auto operator<=>(const LiveLimit&, const LiveLimit&) = default;
};

// The live traffic on the roads of one profile. It never changes.
class ProfileTraffic {
 public:
  // `limits` are in the order of their arcs. It takes over the stretches of `before` if they are the same.
  ProfileTraffic(const ProfileData& profile, LiveStretches for_all, std::vector<LiveLimit> limits,
                 const ProfileTraffic* before);

  // The smallest size that is stopped by the same limits. Nothing if the profile's own vehicle is.
  std::optional<Size> class_of(const Size& size) const;

  // For a result of `class_of`.
  LiveStretches stretches(const std::optional<Size>& size_class) const {
    return size_class ? closed_for(*size_class) : for_own_;
  }

  bool is_like(const ProfileTraffic& other) const;

 private:
  Size smallest_like(Size size) const;
  LiveStretches closed_for(const Size& size) const;

  const Network& network_;
  LiveStretches for_all_;
  std::vector<LiveLimit> limits_;
  std::array<std::vector<std::int64_t>, Size::kDimensions> distinct_limits_;  // Rising.
  Size own_class_;
  LiveStretches for_own_;
};

using SharedTraffic = std::shared_ptr<const ProfileTraffic>;

// One version of the live traffic.
struct TrafficState {
  std::uint64_t version = 0;
  std::map<const ProfileData*, SharedTraffic> profiles;
  std::map<const ProfileData*, std::shared_ptr<const LazyOutlook>> outlooks;
};

}  // namespace waymark
