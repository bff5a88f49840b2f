#pragma once

#include <algorithm>
#include <vector>

#include "engine/routing/profile_data.h"

namespace waymark {

// Finds a profile's roads by their OSM ids.
class OsmLookup {
 public:
  explicit OsmLookup(const ProfileData& profile)
      : shapes_(profile.shapes()),
        ids_(profile.osm_ids()),
        index_(profile.osm_index()),
        order_(profile.segment_order().segments) {}

  const OsmIds& ids() const { return ids_; }

  // In the way's order.
  std::vector<SegmentId> segments_of(std::int64_t way) const {
    std::vector<SegmentId> segments;
    for (const WayNumber number : std::ranges::equal_range(
             index_.ways, way, {}, [&](WayNumber each) { return shapes_.geometry->way_ids[each]; })) {
      const auto number_of = [&](SegmentId segment) { return shapes_.extents[segment].way; };
      std::ranges::copy(std::ranges::equal_range(order_, number, {}, number_of), std::back_inserter(segments));
    }
    return segments;
  }

  // Calls `visit(arc, from_point, to_point)` for each piece that leaves the node, whether its arc is open or not.
  template <class Visit>
  void for_each_piece_from(std::int64_t node, const Visit& visit) const {
    const auto node_of = [&](std::uint32_t point) { return ids_.nodes[point]; };
    const auto last_point_of = [&](SegmentId segment) { return shapes_.extents[segment].last_point(); };
    for (auto point = std::ranges::lower_bound(index_.points, node, {}, node_of);
         point != index_.points.end() && node_of(*point) == node; ++point) {
      for (auto segment = std::ranges::lower_bound(order_, *point, {}, last_point_of); segment != order_.end();
           ++segment) {
        const Shapes::Extent extent = shapes_.extents[*segment];
        if (extent.first_point > *point) break;
        if (*point < extent.last_point()) visit(forward_arc(*segment), *point, *point + 1);
        if (*point > extent.first_point) visit(backward_arc(*segment), *point, *point - 1);
      }
    }
  }

 private:
  const Shapes& shapes_;
  const OsmIds& ids_;
  const OsmIndex& index_;
  const Packed<std::size_t, SegmentId>& order_;
};

}  // namespace waymark
