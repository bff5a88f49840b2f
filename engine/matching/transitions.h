#pragma once

#include <span>
#include <vector>

#include "engine/guidance/leg_path.h"
#include "engine/routing/pathfinder.h"
#include "engine/snap/trip_ends.h"

namespace waymark {

// A place and direction in which the vehicle may have been at one point, and the likeliest way that it got there.
// Improbability is measured in metres of detour.
struct MatchState {
  Position at;
  double error_cost;                // Of the point, if the vehicle was here.
  double cost = INFINITY;           // Of the whole trace up to here.
  VertexId head = kNone<VertexId>;  // Where its arc leads, given the way there.
  std::size_t before = 0;           // A state of the observation before.
  LegPath leg_path{};               // From there, without its cost.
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
  };

  Transitions(const RoutingGraph& graph, Meter meter)
      : graph_(graph),
        weighting_(graph.weighting()),
        network_(weighting_.network()),
        pathfinder_(graph, Algorithm::kCh, meter) {}

  // Fills in `after`, and drops the states that cannot be reached or are too unlikely.
  void step(std::span<const MatchState> before, std::vector<MatchState>& after, const Hop& hop);

  const SearchStats& stats() const { return stats_; }

 private:
  // A way to leave an earlier state.
  struct Start {
    std::size_t state;
    Position from;
    VertexId head;
    double cost;
  };

  double progress(Position at) const;
  double turn_cost(const Move& move, ArcId in) const;
  void find_starts(std::span<const MatchState> before);
  void stay_on_arcs(std::span<const MatchState> before, std::vector<MatchState>& after) const;
  void search_nearby(std::vector<MatchState>& after);
  void search_far(std::vector<MatchState>& after);
  void arrive(MatchState& state, const Start& start, std::vector<ArcId> arcs, VertexId head, double cost) const;

  const RoutingGraph& graph_;
  const Weighting& weighting_;
  const Network& network_;
  Pathfinder pathfinder_;
  Hop hop_{};
  double straight_m_ = 0;
  std::vector<Start> starts_;
  Search<VertexId, Weight, SparseMap> search_;
  SparseMap<VertexId, ArcId> arc_to_;
  SearchStats stats_;
};

}  // namespace waymark
