#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "engine/graph/network.h"
#include "engine/snap/box_tree.h"

namespace waymark {

// Finds roads by where they are. Safe to use from many threads.
class RoadIndex {
 public:
  // The points of one segment that lie in one box.
  struct Part {
    SegmentId segment;
    std::uint32_t first_piece;
    std::span<const Location> points;
  };

  explicit RoadIndex(const Shapes& shapes);

  const Shapes& shapes() const { return shapes_; }
  const BoxTree& tree() const { return tree_; }

  template <class Visit>
  void for_each_part(std::uint32_t box, const Visit& visit) const {
    const Run& run = runs_[box];
    const auto& first = shapes_.points.first;
    for (std::uint32_t segment = index(run.first_segment); first[segment] < run.last_point; ++segment) {
      const std::uint32_t begin = std::max(run.first_point, first[segment]);
      const std::uint32_t end = std::min(run.last_point + 1, first[segment + 1]);
      visit(Part{id_at<SegmentId>(segment), begin - first[segment],
                 std::span(shapes_.points.items).subspan(begin, end - begin)});
    }
  }

  // Both find all that touch the rectangle, and some more near it.
  template <class Visit>
  void for_each_part_near(Coordinate south_west, Coordinate north_east, const Visit& visit) const {
    for (const std::uint32_t box : boxes_near(south_west, north_east)) for_each_part(box, visit);
  }

  std::vector<SegmentId> segments_near(Coordinate south_west, Coordinate north_east) const;

 private:
  // Consecutive pieces that share a box in the tree, as positions in the array of all points. They may span segments.
  struct Run {
    SegmentId first_segment;
    std::uint32_t first_point;
    std::uint32_t last_point;
  };

  static Array<Run> cut_into_runs(const Shapes& shapes);
  Array<BoxTree::Box> boxes() const;
  std::vector<std::uint32_t> boxes_near(Coordinate south_west, Coordinate north_east) const;

  const Shapes& shapes_;
  Array<Run> runs_;
  BoxTree tree_;
};

}  // namespace waymark
