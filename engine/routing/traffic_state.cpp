#include "engine/routing/traffic_state.h"

#include <set>

#include "engine/routing/profile_data.h"

namespace waymark {

ProfileTraffic::ProfileTraffic(const ProfileData& profile, LiveStretches for_all, std::vector<LiveLimit> limits,
                               const ProfileTraffic* before)
    : network_(profile.network()), for_all_(std::move(for_all)), limits_(std::move(limits)) {
  for (std::size_t i = 0; i < Size::kDimensions; ++i) {
    std::set<std::int64_t> distinct;
    for (const LiveLimit& limit : limits_) distinct.insert(limit.largest.of[i]);
    distinct_limits_[i].assign(distinct.begin(), distinct.end());
  }
  own_class_ = smallest_like({profile.settings().vehicle});
  for_own_ = closed_for(own_class_);
  if (before != nullptr && *before->for_own_ == *for_own_) for_own_ = before->for_own_;
}

Size ProfileTraffic::smallest_like(Size size) const {
  for (std::size_t i = 0; i < Size::kDimensions; ++i) size.of[i] = least_alike(distinct_limits_[i], size.of[i]);
  return size;
}

std::optional<Size> ProfileTraffic::class_of(const Size& size) const {
  if (limits_.empty()) return std::nullopt;
  const Size smallest = smallest_like(size);
  return smallest != own_class_ ? std::optional(smallest) : std::nullopt;
}

LiveStretches ProfileTraffic::closed_for(const Size& size) const {
  std::vector<SpeedCap> closures;
  for (const LiveLimit& limit : limits_) {
    if (!std::ranges::equal(size.of, limit.largest.of, std::less_equal()))
      closures.push_back({limit.arc, limit.from, limit.to, 0});
  }
  return overlaid(network_, for_all_, closures);
}

bool ProfileTraffic::is_like(const ProfileTraffic& other) const {
  return limits_ == other.limits_ && *for_all_ == *other.for_all_;
}

}  // namespace waymark
