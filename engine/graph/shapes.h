#pragma once

#include <cstdint>
#include <string_view>

#include "engine/base/geo.h"
#include "engine/base/packed.h"
#include "engine/graph/network.h"

namespace waymark {

enum class NameId : std::uint32_t {};

// A way's position in the Geometry. A *point* is a position there too, and a node has one for each way that it lies on.
enum class WayNumber : std::uint32_t {};

// The ways of all profiles, along a Hilbert curve.
struct Geometry {
  Packed<std::size_t, Location> points;     // Way after way.
  Packed<WayNumber, std::int64_t> way_ids;  // OSM's.
  Packed<WayNumber, NameId> name_ids;
  StoredLists<NameId, char> names;  // The name, ref, exits, and destinations each way, with zero bytes between them.
};

// The Geometry's nodes in the map that it came from. Few requests need them.
struct OsmIds {
  Packed<std::size_t, std::int64_t> nodes;  // By point.
};

// The other way round: orders in which the ids of nodes and ways rise.
struct OsmIndex {
  Packed<std::size_t, std::uint32_t> points;
  Packed<std::size_t, WayNumber> ways;
};

// A profile's segments by rising first point: way after way, and along each.
struct SegmentOrder {
  Packed<std::size_t, SegmentId> segments;
};

// What signs say of an arc. Any part may be empty.
struct Label {
  std::string_view name;
  std::string_view ref;
  std::string_view destinations;
  std::string_view exits;
};

using Points = Slice<Packed<std::size_t, Location>>;
using Offsets = Slice<Packed<std::size_t, std::int32_t>>;

// What the roads of a Network look like and are called. Searches never read it.
struct Shapes {
  // The part of a way that is one segment.
  struct Extent {
    std::uint32_t first_point;
    std::uint32_t point_count;  // With both ends.
    std::uint32_t first_offset;
    WayNumber way;

    std::uint32_t last_point() const { return first_point + point_count - 1; }
  };

  const Geometry* geometry = nullptr;
  Packed<SegmentId, Extent> extents;
  Packed<std::size_t, std::int32_t> offsets;  // For each segment's points: decimetres from its start, strictly rising.

  std::size_t size() const { return extents.size(); }
  IdRange<SegmentId> ids() const { return extents.ids(); }

  Location location(std::size_t point) const { return geometry->points[point]; }

  Points points_of(SegmentId segment) const {
    const Extent extent = extents[segment];
    return geometry->points.slice(extent.first_point, extent.point_count);
  }

  Offsets offsets_of(SegmentId segment) const {
    const Extent extent = extents[segment];
    return offsets.slice(extent.first_offset, extent.point_count);
  }

  Location start_of(ArcId arc) const {
    const Points points = points_of(segment_of(arc));
    return is_forward(arc) ? points.front() : points.back();
  }

  std::int64_t way_id(SegmentId segment) const { return geometry->way_ids[extents[segment].way]; }

  Label label(ArcId arc) const;
};

// An arc's points in the order travelled.
class ArcPoints {
 public:
  ArcPoints(const Shapes& shapes, ArcId arc) : ArcPoints(shapes, shapes.extents[segment_of(arc)], is_forward(arc)) {}

  std::size_t size() const { return offsets_.size(); }

  std::size_t point(std::size_t i) const { return first_ + (forward_ ? i : size() - 1 - i); }
  std::int32_t offset(std::size_t i) const { return offset_of(point(i)); }

  // From the arc's own start.
  std::int32_t offset_of(std::size_t point) const {
    return forward_ ? offsets_[point - first_] : length_ - offsets_[point - first_];
  }

  // The `i` of the first point beyond `offset`, or else of the last.
  std::size_t first_beyond(std::int32_t offset) const {
    if (offset == 0) return 1;
    const auto last = offsets_.end() - 1;
    return static_cast<std::size_t>(forward_
                                        ? std::upper_bound(offsets_.begin() + 1, last, offset) - offsets_.begin()
                                        : last - std::lower_bound(offsets_.begin() + 1, last, length_ - offset) + 1);
  }

 private:
  ArcPoints(const Shapes& shapes, Shapes::Extent extent, bool forward)
      : offsets_(shapes.offsets.slice(extent.first_offset, extent.point_count)),
        first_(extent.first_point),
        length_(forward ? 0 : offsets_.back()),
        forward_(forward) {}

  Offsets offsets_;
  std::size_t first_;
  std::int32_t length_;  // Needed only backwards.
  bool forward_;
};

}  // namespace waymark
