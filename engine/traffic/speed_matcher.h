#pragma once

#include <span>
#include <vector>

#include "engine/traffic/speed_rows.h"
#include "engine/weighting/stretch.h"

namespace waymark {

// Finds the roads of one profile that live speeds name.
class SpeedMatcher {
 public:
  SpeedMatcher(const Network& network, const Shapes& shapes, const OsmIds& ids, const OsmIndex& osm_index,
               double top_speed_kmh)
      : network_(network), shapes_(shapes), ids_(ids), index_(osm_index), top_speed_kmh_(top_speed_kmh) {}

  // Appends the arcs that the row lies on, and tells whether there are any. Against a one-way road there are none.
  bool find_arcs(const SpeedRow& row, std::vector<ArcId>& arcs) const;

  // Appends what `rows` make of the arc, in order.
  void append_stretches(const SpeedRows& rows, ArcId arc, Stretches& stretches) const;

 private:
  const Network& network_;
  const Shapes& shapes_;
  const OsmIds& ids_;
  const OsmIndex& index_;
  double top_speed_kmh_;
};

}  // namespace waymark
