#pragma once

#include <map>

#include "preprocess/network/segments.h"

namespace waymark {

// Tells the side of the road that traffic keeps to from the way that roundabouts go: those in the same square degree
// if there are any, else those of the whole map. Without roundabouts it is the right.
class DrivingSides {
 public:
  DrivingSides(const Segments& segments, const MapRules& rules);

  DrivingSide at(Location place) const;

 private:
  using Cell = std::pair<std::int32_t, std::int32_t>;
  static Cell cell_of(Location place);

  // Clockwise roundabout ways, less anticlockwise ones.
  std::map<Cell, int> lead_by_cell_;
  int lead_ = 0;
};

}  // namespace waymark
