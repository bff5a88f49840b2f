#pragma once

#include <span>
#include <vector>

#include "engine/matching/trace_rules.h"
#include "engine/routing/pathfinder.h"
#include "engine/snap/trip_ends.h"

namespace waymark {

// A place and direction in which the vehicle may have been at one point, and the likeliest way that it got there.
// Improbability is measured in metres of detour.
struct MatchState {
  Position at;
  Coordinate location;
  double error_cost;                // Of the point, if the vehicle was here.
  double cost = INFINITY;           // Of the whole trace up to here.
  VertexId head = kNone<VertexId>;  // Where its arc leads, given the way there.
  std::uint32_t before = 0;         // A state of the observation before.

  // The arcs from there, in the Transitions that found them.
  std::uint32_t first_arc = 0;
  std::uint32_t arc_count = 0;
};

// One step of Viterbi's algorithm. A way's cost is the length by which it exceeds its progress along the trace, so one
// search from all earlier states at once finds the best for each later one. For one thread.
class Transitions {
 public:
  struct Hop {
    Coordinate from;  // The two points.
    Coordinate to;
    double jitter_m;   // How far a standing vehicle may seem to go back.
    double longest_m;  // That the vehicle can have driven.
    double seconds;    // Infinite if they are unknown.
    double unseen_s;   // The longest time without any point.
  };

  Transitions(const RoutingGraph& graph, TraceRules& rules, Meter meter)
      : graph_(graph), weighting_(graph.weighting()), network_(weighting_.network()), rules_(rules), meter_(meter) {}

  // Makes them the first states of a chain.
  void begin(std::span<MatchState> states);

  // Fills in `after`, and drops the states that cannot be reached or are too unlikely.
  void step(std::span<const MatchState> before, std::vector<MatchState>& after, const Hop& hop);

  // From where the vehicle was, in the direction that it then took, to the state's own.
  std::span<const ArcId> arcs_to(const MatchState& state) const {
    return std::span(arcs_).subspan(state.first_arc, state.arc_count);
  }

  const SearchStats& stats() const { return stats_; }

 private:
  // A way to leave an earlier state.
  struct Start {
    std::uint32_t state;
    Position from;
    VertexId head;
    double cost;
    bool is_wrong;  // The map forbids its arc.
  };

  // A way from a start to the end of `arc`.
  struct Way {
    Weight cost;  // In decimetres.
    std::int32_t distance;
    std::int32_t duration;  // As the profile has it.
    ArcId arc;
    std::uint16_t start;
    bool is_wrong;

    friend Weight weight_of(const Way& way) { return way.cost; }
    bool operator<(const Way& other) const { return cost < other.cost; }
  };

  double progress(Coordinate place) const;
  double haste_cost(double metres, double usual_seconds) const;
  Way extended(Way way, ArcId arc, std::int32_t length) const;
  Way turned(Way way, ArcId out, const TraceRules::Passage& passage) const;
  void find_starts(std::span<const MatchState> before);
  void stay_on_arcs(std::span<const MatchState> before, std::vector<MatchState>& after);
  void offer(VertexId head, const Way& way, VertexId parent);
  void go_on_from(VertexId vertex, std::vector<MatchState>& after);
  void search_nearby(std::vector<MatchState>& after);
  void search_far(std::vector<MatchState>& after);

  // The way's arcs are the last `count`.
  void arrive(MatchState& state, const Start& start, std::size_t count, VertexId head, double cost);

  const RoutingGraph& graph_;
  const Weighting& weighting_;
  const Network& network_;
  TraceRules& rules_;
  Meter meter_;
  Hop hop_{};
  Plane plane_{{}};  // At the hop's end.
  double straight_m_ = 0;
  double contradiction_cost_ = 0;
  double farthest_state_m_ = 0;  // From the hop's end.
  double limit_ = 0;             // No costlier way matters.
  std::vector<Start> starts_;

  // An arc that no vehicle may use has no vertex, so the search numbers such arcs after the vertices.
  Search<VertexId, Way, SparseMap> search_;
  std::vector<ArcId> arcs_;
  SearchStats stats_;
};

}  // namespace waymark
