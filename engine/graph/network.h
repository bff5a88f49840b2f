#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "engine/base/array.h"
#include "engine/base/cost.h"
#include "engine/base/geo.h"
#include "engine/graph/graph.h"

namespace waymark {

// A segment joins two junctions and owns the geometry. An arc is a segment in one direction.
enum class JunctionId : std::uint32_t {};
enum class SegmentId : std::uint32_t {};
enum class ArcId : std::uint32_t {};
enum class NameId : std::uint32_t {};

constexpr ArcId forward_arc(SegmentId segment) { return id_at<ArcId>(2 * std::size_t{index(segment)}); }
constexpr ArcId opposite(ArcId arc) { return id_at<ArcId>(index(arc) ^ 1U); }
constexpr ArcId backward_arc(SegmentId segment) { return opposite(forward_arc(segment)); }
constexpr bool is_forward(ArcId arc) { return index(arc) % 2 == 0; }
constexpr SegmentId segment_of(ArcId arc) { return id_at<SegmentId>(index(arc) / 2); }

// What entering a private or destination-only road adds to a route's weight.
inline constexpr std::uint16_t kEntryPenaltySeconds = 3600;

struct Arc {
  enum Flag : std::uint32_t {
    kDestination = 1U << 0U,  // Only for trips that start or end there.
    kPrivate = 1U << 1U,      // The same, but kept apart: a trip to one kind has no right to cut through the other.
    kFerry = 1U << 2U,
    kConnected = 1U << 3U,  // Part of a strongly connected piece that is no scrap.
  };

  Cost cost;  // Without turns. The weight is infinite if the arc is closed; the distance is always its length.
  JunctionId to;
  VertexId head;  // Where a trip that starts on this arc gets to.
  std::uint32_t flags;

  bool is_open() const { return cost.weight < kInfinity; }

  // 0 for a public road, and the more the stricter.
  std::uint32_t restriction() const { return flags & (kDestination | kPrivate); }

  bool has(Flag flag) const { return (flags & flag) != 0; }
};

struct TurnCost {
  std::uint16_t duration;   // Centiseconds.
  std::uint16_t penalty_s;  // Counts as weight only.

  Cost cost() const { return {duration + penalty_s * static_cast<Weight>(kTicksPerSecond), duration, 0}; }
  friend bool operator==(const TurnCost&, const TurnCost&) = default;
};

// Turn, then travel one arc.
struct Move {
  VertexId head;
  ArcId arc;
  TurnCost turn;

  friend bool operator==(const Move&, const Move&) = default;
};

// The roads of one profile, expanded so that searches need not know about turns. A vertex is a way of arriving at a
// junction, with as much of the way there as restrictions care about. Only legal moves exist.
struct Network {
  IdArray<ArcId, Arc> arcs;
  Lists<JunctionId, ArcId> exits;  // Every arc that leaves a junction, open or not.
  Array<VertexId> first_vertex;    // By junction, and one more.
  Lists<VertexId, Move> moves;

  JunctionId from(ArcId arc) const { return arcs[opposite(arc)].to; }
  std::int32_t length(ArcId arc) const { return arcs[arc].cost.distance; }
  Cost cost(const Move& move) const { return move.turn.cost() + arcs[move.arc].cost; }

  IdRange<VertexId> vertices_at(JunctionId junction) const {
    return {first_vertex[index(junction)], first_vertex[index(junction) + 1]};
  }

  // The cost of an open arc's first `offset` decimetres. Differences of it add up exactly to the whole.
  Cost cost_up_to(ArcId arc, std::int32_t offset) const;

  // The cheapest move from `tail` to `head`, which must exist.
  const Move& best_move(VertexId tail, VertexId head) const;

  // One edge for each move.
  Graph graph() const;
};

// What the roads of a Network look like and are called. Searches never read it.
struct Shapes {
  Lists<SegmentId, Location> points;  // Both ends included.
  Array<std::int32_t> offsets;        // By point: decimetres from its segment's start, strictly rising.
  IdArray<SegmentId, NameId> name_ids;
  Lists<NameId, char> names;

  std::span<const std::int32_t> offsets_of(SegmentId segment) const {
    return {offsets.data() + points.first[index(segment)], points[segment].size()};
  }

  std::string_view name(SegmentId segment) const {
    const auto text = names[name_ids[segment]];
    return {text.data(), text.size()};
  }
};

// Ties a Network back to the map that it came from.
struct OsmIds {
  Array<std::int64_t> nodes;  // By point.
  IdArray<SegmentId, std::int64_t> ways;
};

}  // namespace waymark
