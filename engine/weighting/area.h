#pragma once

#include <memory>
#include <span>

#include "engine/graph/shapes.h"
#include "engine/weighting/stretch.h"
#include "waymark/vehicle.h"

namespace waymark {

// Sorts closed stretches, and joins those that overlap.
void merge_overlaps(Stretches& stretches);

// A polygon, indexed for many questions. A place is inside if a ray from it crosses the rings an odd number of times.
class Area {
 public:
  explicit Area(const Polygon& polygon);
  ~Area();
  Area(const Area&) = delete;
  Area& operator=(const Area&) = delete;

  // The corners of its bounding rectangle.
  Coordinate south_west() const { return south_west_; }
  Coordinate north_east() const { return north_east_; }

  bool holds(Coordinate place) const;

  // Appends, for both of the segment's arcs, the stretches that lie in the area or touch it.
  void add_stretches(const Shapes& shapes, SegmentId segment, Stretches& stretches) const;

 private:
  struct Sides;

  std::unique_ptr<Sides> sides_;
  Coordinate south_west_ = {180, 90};
  Coordinate north_east_ = {-180, -90};
};

}  // namespace waymark
