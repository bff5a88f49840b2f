#pragma once

#include <algorithm>
#include <span>

#include "engine/routing/profile_data.h"

namespace waymark {

// Finds a profile's roads by their OSM ids.
class OsmLookup {
 public:
  explicit OsmLookup(const ProfileData& profile)
      : shapes_(profile.shapes()), ids_(profile.osm_ids()), index_(profile.osm_index()) {}

  const OsmIds& ids() const { return ids_; }

  // In the way's order.
  std::span<const SegmentId> segments_of(std::int64_t way) const {
    return std::ranges::equal_range(index_.segments, way, {}, [&](SegmentId segment) { return ids_.ways[segment]; });
  }

  // Calls `visit(arc, from_point, to_point)` for each piece that leaves the node, whether its arc is open or not.
  template <class Visit>
  void for_each_piece_from(std::int64_t node, const Visit& visit) const {
    const auto node_of = [&](std::uint32_t point) { return ids_.nodes[point]; };
    for (const std::uint32_t point : std::ranges::equal_range(index_.points, node, {}, node_of)) {
      const auto next_start = std::ranges::upper_bound(shapes_.points.first, point);
      const auto segment = id_at<SegmentId>(static_cast<std::size_t>(next_start - shapes_.points.first.begin()) - 1);
      if (point + 1 < *next_start) visit(forward_arc(segment), point, point + 1);
      if (point > *std::prev(next_start)) visit(backward_arc(segment), point, point - 1);
    }
  }

 private:
  const Shapes& shapes_;
  const OsmIds& ids_;
  const OsmIndex& index_;
};

}  // namespace waymark
