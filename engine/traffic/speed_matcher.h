#pragma once

#include <span>
#include <vector>

#include "engine/routing/osm_lookup.h"
#include "engine/traffic/row_table.h"
#include "engine/weighting/stretch.h"

namespace waymark {

// Finds the roads of one profile that live speeds name.
class SpeedMatcher {
 public:
  explicit SpeedMatcher(const ProfileData& profile)
      : network_(profile.network()),
        shapes_(profile.shapes()),
        lookup_(profile),
        ids_(lookup_.ids()),
        limits_(profile.speed_limits()),
        top_speed_kmh_(profile.settings().top_speed_kmh) {}

  // Appends the arcs that the row lies on, and tells whether there are any. Against a one-way road there are none.
  bool find_arcs(const SpeedRow& row, std::vector<ArcId>& arcs) const;

  // Appends what `rows` make of the arc, in order.
  void append_stretches(const RowTable& rows, ArcId arc, Stretches& stretches) const;

 private:
  const Network& network_;
  const Shapes& shapes_;
  OsmLookup lookup_;
  const OsmIds& ids_;
  const ClassSpeedLimits& limits_;
  double top_speed_kmh_;
};

}  // namespace waymark
