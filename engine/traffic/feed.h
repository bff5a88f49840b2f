#pragma once

#include <memory>

#include "engine/routing/traffic_state.h"
#include "engine/traffic/row_table.h"

namespace waymark {

// The live speeds of one profile.
struct Feed {
  RowTable rows;
  LiveStretches stretches = std::make_shared<StretchMap>();
  RowTable unmatched;  // Those of `rows` that name no road of this map.
  UnixMs updated = 0;

  // Among the rows that match.
  std::size_t closures() const { return rows.closures() - unmatched.closures(); }
};

using SharedFeed = std::shared_ptr<const Feed>;

// `before` with the `added` rows, and without those that have expired. Leaves in `added_unmatched` those that name no
// road, expired or not.
Feed merged(const ProfileData& profile, const Feed& before, const SpeedRows& added, UnixMs now,
            SpeedRows* added_unmatched = nullptr);

bool holds_road(const SpeedRows& rows, const SpeedRow& row);

}  // namespace waymark
