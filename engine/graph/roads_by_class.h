#pragma once

#include <algorithm>
#include <span>

#include "engine/graph/shapes.h"

namespace waymark {

// All segments by their class, in groups that lie close together. An overview needs only some groups of a few classes.
struct RoadsByClass {
  struct Group {
    std::span<const SegmentId> segments;
    Location low;  // The least longitude and latitude of their points.
    Location high;
  };

  RoadsByClass(const Network& network, const Shapes& shapes) : segments(group_by_class(network, shapes.ids())) {
    constexpr std::size_t kGroupSize = 64;
    for (const RoadClass road_class : segments.ids()) {
      for (auto rest = segments[road_class]; !rest.empty(); rest = rest.subspan(groups.items.back().segments.size()))
        groups.items.push_back(group_of(shapes, rest.first(std::min(kGroupSize, rest.size()))));
      groups.close_list("groups of roads");
    }
  }

  Lists<RoadClass, SegmentId> segments;
  Lists<RoadClass, Group> groups;

 private:
  static Group group_of(const Shapes& shapes, std::span<const SegmentId> members) {
    Group group = {members, {INT32_MAX, INT32_MAX}, {INT32_MIN, INT32_MIN}};
    for (const SegmentId segment : members) {
      shapes.points_of(segment).for_each([&](Location place) {
        group.low = {std::min(group.low.lon, place.lon), std::min(group.low.lat, place.lat)};
        group.high = {std::max(group.high.lon, place.lon), std::max(group.high.lat, place.lat)};
      });
    }
    return group;
  }
};

}  // namespace waymark
