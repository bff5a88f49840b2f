#pragma once

#include <algorithm>
#include <vector>

#include "engine/graph/shapes.h"
#include "engine/snap/box_tree.h"

namespace waymark {

// Finds roads by where they are. Safe to use from many threads.
struct RoadIndex {
  // Consecutive pieces that share a box in the tree. They may go on into the next segments.
  struct Run {
    SegmentId first_segment;
    std::uint32_t first_piece;
    std::uint32_t piece_count;
  };

  // The points of one segment that lie in one box.
  struct Part {
    SegmentId segment;
    std::uint32_t first_piece;
    Points points;
  };

  const Shapes* shapes = nullptr;
  Packed<std::uint32_t, Run> runs;  // By box.
  BoxTree tree;
  Array<Location> corners;  // The least longitude and latitude of all roads, and the greatest.

  RoadIndex() = default;
  explicit RoadIndex(const Shapes& roads);

  template <class Visit>
  void for_each_part(Run run, const Visit& visit) const {
    for (std::uint32_t segment = index(run.first_segment); run.piece_count > 0; ++segment) {
      const Shapes::Extent extent = shapes->extents.at(segment);
      const std::uint32_t first = std::exchange(run.first_piece, 0);
      const std::uint32_t count = std::min(run.piece_count, extent.point_count - 1 - first);
      visit(Part{id_at<SegmentId>(segment), first,
                 shapes->geometry->points.slice(extent.first_point + first, count + 1)});
      run.piece_count -= count;
    }
  }

  // These find all that touch the rectangle, and some more near it, by rising segment.
  std::vector<Run> runs_near(Coordinate south_west, Coordinate north_east) const;
  std::vector<SegmentId> segments_near(Coordinate south_west, Coordinate north_east) const;

  template <class Visit>
  void for_each_part_near(Coordinate south_west, Coordinate north_east, const Visit& visit) const {
    for (const Run& run : runs_near(south_west, north_east)) for_each_part(run, visit);
  }
};

}  // namespace waymark
