#pragma once

#include "engine/base/workers.h"
#include "preprocess/network/geometry.h"

namespace waymark {

// Where the timed rules bind, each in the order of its ids.
struct TimedPlaces {
  std::vector<std::pair<ArcId, TimedRuleId>> arcs;
  std::vector<std::pair<VertexId, TimedRuleId>> vertices;
  std::vector<std::pair<std::uint32_t, TimedRuleId>> moves;
};

// Most junctions have no rules of their own, and take no room for them.
struct JunctionRules {
  IdArray<JunctionId, std::uint32_t> numbers;  // In `own`.
  std::vector<NodeRules> own = {NodeRules()};

  IdRange<JunctionId> ids() const { return numbers.ids(); }
  const NodeRules& operator[](JunctionId junction) const { return own[numbers[junction]]; }
};

// One profile's roads, cut at the junctions. The network has its arcs and exits, but no vertices or moves yet.
struct Segments {
  Network network;
  Shapes shapes;
  VehicleLimits vehicle_limits;
  ClassSpeedLimits speed_limits;
  TimedPlaces timed;
  const OsmIds* osm_ids = nullptr;
  IdArray<SegmentId, WayId> way_of;
  Lists<WayId, SegmentId> of_way;  // In the way's order. A forward arc runs as its way does.
  IdArray<JunctionId, NodeId> node_of;
  JunctionRules junction_rules;
};

// A junction is a node where ways meet or end, or that has rules of its own. No road crosses a missing node.
// Junctions and segments are numbered along a Hilbert curve.
Segments cut_into_segments(const RoadMap& map, const SharedWays& ways, const MapRules& rules, bool weighs_distance,
                           const Workers& workers);

SegmentOrder order_by_point(const Shapes& shapes);

// The heading of a vehicle that has just set off along `arc`.
double initial_heading(const Shapes& shapes, ArcId arc);

// How far a vehicle turns between two arcs that leave one junction, arriving against the first. Negative is left.
constexpr double turn_angle(double back_heading, double out_heading) {
  return turn_degrees(back_heading - 180, wrap_degrees(out_heading));
}

}  // namespace waymark
