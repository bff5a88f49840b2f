#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "engine/base/cost.h"
#include "engine/base/geo.h"
#include "engine/base/packed.h"
#include "engine/graph/graph.h"
#include "engine/graph/road_class.h"

namespace waymark {

// A segment joins two junctions and owns the geometry. An arc is a segment in one direction.
enum class JunctionId : std::uint32_t {};
enum class SegmentId : std::uint32_t {};
enum class ArcId : std::uint32_t {};

constexpr ArcId forward_arc(SegmentId segment) { return id_at<ArcId>(2 * std::size_t{index(segment)}); }
constexpr ArcId opposite(ArcId arc) { return id_at<ArcId>(index(arc) ^ 1U); }
constexpr ArcId backward_arc(SegmentId segment) { return opposite(forward_arc(segment)); }
constexpr bool is_forward(ArcId arc) { return index(arc) % 2 == 0; }
constexpr SegmentId segment_of(ArcId arc) { return id_at<SegmentId>(index(arc) / 2); }

// Leaves room for a turn, and keeps an arc from passing for a closed one.
inline constexpr Weight kHeaviestArc = kInfinity / 2;

struct Arc {
  enum Flag : std::uint16_t {
    kDestination = 1U << 0U,  // Only for trips that start or end there.
    kPrivate = 1U << 1U,      // The same, but kept apart: a trip to one kind has no right to cut through the other.
    kFerry = 1U << 2U,
    kToll = 1U << 3U,
    kMotorway = 1U << 4U,
    kTunnel = 1U << 5U,
    kUnpaved = 1U << 6U,
    kExcludable = kFerry | kToll | kMotorway | kTunnel | kUnpaved,
    kRoundabout = 1U << 7U,
    kLeftHand = 1U << 8U,     // Traffic keeps to the left.
    kDriveway = 1U << 9U,     // Or a parking aisle or a track: nobody would count it among a junction's roads.
    kBanned = 1U << 10U,      // Closed to the profile, though other traffic drives this way.
    kPushed = 1U << 11U,      // A cyclist walks here.
    kNoStopping = 1U << 12U,  // As on a motorway.
    kTimed = 1U << 13U,       // A timed rule binds it, or a move onto it.
    kTimedOnly = 1U << 14U,   // Open only in the hours of its rule, and so never without a time.
    kTruckRoute = 1U << 15U,  // Signed as the way for heavy goods vehicles.
  };

  Cost cost;  // Without turns. The weight is infinite if no vehicle may use the arc; the distance is always its length.
  JunctionId to;
  VertexId head;  // Where a trip that starts on this arc gets to.
  std::uint16_t flags;
  RoadClass road_class;
  bool is_link;

  bool is_open() const { return cost.weight < kInfinity; }
  bool is_usually_open() const { return is_open() && !has(kTimedOnly); }

  // 0 for a public road, and the more the stricter.
  unsigned zone() const { return flags & (kDestination | kPrivate); }

  bool has(Flag flag) const { return (flags & flag) != 0; }
};

// In the order of Exclude.
inline constexpr std::array kFlagOfExclude = {Arc::kToll, Arc::kMotorway, Arc::kFerry, Arc::kTunnel, Arc::kUnpaved};

// The part of an open arc's cost that falls on its first `offset` decimetres. Differences add up exactly to the whole.
Cost share_up_to(Cost whole, std::int32_t offset);

// Turn, then travel one arc.
struct Move {
  enum Flag : std::uint16_t {
    kIntrudes = 1U << 0U,     // Passes a private or destination-only gate.
    kOnlyIfStuck = 1U << 1U,  // A U-turn for vehicles that have no public road to go on by.
    kTimed = 1U << 2U,        // Its junction or a road there has a timed rule. All moves of a vertex are alike in that.
    kTimedOnly = 1U << 3U,    // As for an arc.
  };

  // The bits of `flags` from here on are whole seconds that add to the turn's weight, but not to its duration.
  static constexpr unsigned kPenaltyShift = 4;
  // Far below the hour for entering a private road, so that no penalty sends a vehicle through one.
  static constexpr double kLargestPenaltyS = 1500;

  VertexId head;
  ArcId arc;
  std::uint16_t turn_duration;  // Centiseconds.
  std::uint16_t flags;

  bool has(Flag flag) const { return (flags & flag) != 0; }
  Weight penalty() const { return (flags >> kPenaltyShift) * static_cast<Weight>(kTicksPerSecond); }
  void set_penalty(double seconds) {
    flags |= static_cast<std::uint16_t>(std::lround(std::min(seconds, kLargestPenaltyS)) << kPenaltyShift);
  }
  friend bool operator==(const Move&, const Move&) = default;
};

// The roads of one profile, expanded so that searches need not know about turns. A vertex is a way of arriving at a
// junction, with as much of the way there as restrictions care about. It has the moves of every vehicle; a Weighting
// tells which are open to one.
struct Network {
  Stored<ArcId, Arc> arcs;
  StoredLists<JunctionId, ArcId> exits;        // Every arc that leaves a junction, open or not.
  Packed<std::size_t, VertexId> first_vertex;  // By junction, and one more.
  StoredLists<VertexId, Move> moves;
  std::uint32_t weighs_distance = 0;  // If so, weights are decimetres and not centiseconds.

  JunctionId from(ArcId arc) const { return arcs[opposite(arc)].to; }
  std::int32_t length(ArcId arc) const { return arcs[arc].cost.distance; }
  std::size_t position(const Move& move) const { return moves.items.position_of(move); }

  // Without that for entering a private road.
  Cost turn_cost(const Move& move) const { return turn_cost(move, move.turn_duration); }
  Cost turn_cost(const Move& move, std::int32_t duration) const {
    return {(weighs_distance != 0 ? 0 : duration) + move.penalty(), duration, 0};
  }

  // In seconds, or metres.
  double reported(Weight weight) const { return weighs_distance != 0 ? to_metres(weight) : to_seconds(weight); }

  IdRange<VertexId> vertices_at(JunctionId junction) const {
    return {first_vertex[index(junction)], first_vertex[index(junction) + 1]};
  }

  JunctionId junction_of(VertexId vertex) const {
    return id_at<JunctionId>(
        static_cast<std::size_t>(std::ranges::upper_bound(first_vertex, vertex) - first_vertex.begin()) - 1);
  }

  Cost cost_up_to(ArcId arc, std::int32_t offset) const { return share_up_to(arcs[arc].cost, offset); }

  // The cost of `distance` on an open arc, if that takes `duration`. The profile's dislike of the road stays.
  Cost cost_at(ArcId arc, std::int32_t duration, std::int32_t distance) const {
    const Cost& usual = arcs[arc].cost;
    if (weighs_distance != 0) return {distance, duration, distance};
    if (usual.weight == usual.duration || usual.duration == 0) return {duration, duration, distance};
    const std::int64_t weight = std::int64_t{duration} * usual.weight / usual.duration;
    return {static_cast<Weight>(std::min<std::int64_t>(weight, kHeaviestArc)), duration, distance};
  }
};

template <class Segments>
Lists<RoadClass, SegmentId> group_by_class(const Network& network, const Segments& segments) {
  return group_into_lists<RoadClass, SegmentId>(kRoadClasses.size(), [&](const auto& add) {
    for (const SegmentId segment : segments) add(network.arcs[forward_arc(segment)].road_class, segment);
  });
}

}  // namespace waymark
