#pragma once

#include <optional>
#include <vector>

#include "engine/snap/box_tree.h"
#include "engine/snap/snap.h"

namespace waymark {

// Finds the roads near a point. Safe to call from many threads.
class Snapper {
 public:
  Snapper(const Network& network, const Shapes& shapes);

  // Up to `count` places, each on another segment, closest first.
  std::vector<Snap> nearest(const Point& point, Snapping snapping, std::size_t count) const;

 private:
  // Consecutive pieces that share a box in the tree, as positions in the array of all points. They may span segments.
  struct Run {
    SegmentId first_segment;
    std::uint32_t first_point;
    std::uint32_t last_point;
  };

  // The points of a run that belong to one segment.
  struct Part {
    SegmentId segment;
    std::uint32_t first_piece;
    std::span<const Location> points;
  };

  struct Filter {
    double radius_m;
    bool allow_ferries;
    bool allow_scraps;
  };

  static Array<Run> cut_into_runs(const Shapes& shapes);
  Part part_of(const Run& run, SegmentId segment) const;
  Array<BoxTree::Box> boxes() const;

  std::vector<Snap> search(const Point& point, const Filter& filter, std::size_t count) const;
  std::optional<Snap> project(const Point& point, double east_scale, const Filter& filter, const Part& part) const;
  void place_on_segment(Snap& snap, double fraction, const std::optional<Bearing>& bearing) const;
  std::vector<Position> arc_ends_facing(JunctionId junction, const Bearing& bearing) const;

  const Network& network_;
  const Shapes& shapes_;
  Array<Run> runs_;
  BoxTree tree_;
};

}  // namespace waymark
