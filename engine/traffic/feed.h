#pragma once

#include <memory>

#include "engine/routing/traffic_state.h"
#include "engine/traffic/speed_rows.h"

namespace waymark {

// The live speeds of one profile.
struct Feed {
  SpeedRows rows;
  LiveStretches stretches = std::make_shared<Stretches>();
  SpeedRows unmatched;       // Those of `rows` that name no road of this map.
  std::size_t closures = 0;  // Among the others.
  UnixMs updated = 0;
  UnixMs next_expiry = SpeedRow::kNever;
};

using SharedFeed = std::shared_ptr<const Feed>;

// `before` with the `added` rows, and without those that have expired. Leaves in `added_unmatched` those that name no
// road, expired or not.
Feed merged(const ProfileData& profile, const Feed& before, const SpeedRows& added, UnixMs now,
            SpeedRows* added_unmatched = nullptr);

bool holds_road(const SpeedRows& rows, const SpeedRow& row);

}  // namespace waymark
