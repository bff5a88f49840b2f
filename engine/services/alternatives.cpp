#include "engine/services/alternatives.h"

#include <algorithm>
#include <unordered_set>

#include "engine/routing/exact_weights.h"
#include "engine/routing/pathfinder.h"
#include "engine/snap/trip_ends.h"

namespace waymark {
namespace {

// After Abraham, Delling, Goldberg and Werneck, "Alternative Routes in Road Networks".
constexpr double kMostShared = 0.7;             // Of its own distance, with any other result.
constexpr double kMostDetourStretch = 1.6;      // Of the part of the best that it avoids.
constexpr double kLeastLocallyLightest = 0.25;  // Every stretch of this share of its detour is a lightest path.
constexpr std::size_t kMostTries = 24;

// Vertices with the same weight of the way through them, which thus lie on one path, as a rule.
struct Plateau {
  VertexId vertex;
  Weight total;
  Weight length;
};

class AlternativeFinder {
 public:
  AlternativeFinder(const RoutingGraph& graph, const Snap& start, const Snap& end, const LegPath& best)
      : weighting_(graph.weighting()),
        network_(weighting_.network()),
        best_(best),
        departures_(departures(weighting_, start)),
        arrivals_(arrivals(weighting_, end)),
        sources_(seeds_of(departures_)),
        targets_(seeds_of(arrivals_)),
        from_start_(graph.hierarchy().exact_weights(Direction::kForward, sources_)),
        to_end_(graph.hierarchy().exact_weights(Direction::kBackward, targets_)),
        pathfinder_(graph, Algorithm::kCh) {}

  std::vector<LegPath> run(std::size_t count) && {
    std::vector<LegPath> found;
    take(best_);
    std::size_t tries = 0;
    for (const Plateau& plateau : plateaus()) {
      if (passed_.contains(plateau.vertex)) continue;
      if (found.size() == count || ++tries > kMostTries) break;
      LegPath leg_path = path_through(plateau.vertex);
      for (const Traversal& traversal : leg_path.traversals) passed_.insert(traversal.tail);
      if (is_worthwhile(leg_path)) take(found.emplace_back(std::move(leg_path)));
    }
    std::ranges::sort(found, {}, &LegPath::cost);
    return found;
  }

 private:
  using Segments = std::unordered_set<SegmentId>;

  // Penalties that the best has to pay too give no room for detours.
  Weight heaviest() const {
    const double usual = network_.weighs_distance != 0 ? best_.cost.distance : best_.cost.duration;
    return static_cast<Weight>(std::min<double>(best_.cost.weight + (kMostStretch - 1) * usual, kInfinity - 1));
  }

  void take(const LegPath& leg_path) {
    Segments& segments = taken_.emplace_back();
    for (const Traversal& traversal : leg_path.traversals) {
      segments.insert(segment_of(traversal.arc));
      passed_.insert(traversal.tail);
    }
  }

  // The most promising first. The candidates are what lies above the stops, and above each way off the best.
  std::vector<Plateau> plateaus() {
    for (const Traversal& traversal : std::span(best_.traversals).subspan(1)) {
      for (const Move& move : network_.moves[traversal.tail]) to_end_->of(move.head);
    }
    std::vector<VertexId> vertices = from_start_->seen();
    std::ranges::copy(to_end_->seen(), std::back_inserter(vertices));
    std::vector<std::tuple<Weight, Weight, VertexId>> ways;
    for (const VertexId vertex : vertices) {
      const Weight before = from_start_->of(vertex);
      if (before <= heaviest() && before + to_end_->of(vertex) <= heaviest() && !passed_.contains(vertex))
        ways.emplace_back(before + to_end_->of(vertex), before, vertex);
    }
    std::ranges::sort(ways);
    std::vector<Plateau> found;
    Weight first = 0;
    for (const auto& [total, before, vertex] : ways) {
      // On a grid, many different paths are as light as the best.
      if (found.empty() || found.back().total != total || total == best_.cost.weight) {
        found.push_back({vertex, total, 0});
        first = before;
      }
      found.back().length = before - first;
    }
    std::ranges::stable_sort(found, {}, [](const Plateau& plateau) {
      return std::pair(plateau.length == 0, std::int64_t{plateau.total} - 2 * std::int64_t{plateau.length});
    });
    return found;
  }

  LegPath path_through(VertexId vertex) {
    const Seed via = {vertex, {}};
    pathfinder_.search(sources_, {&via, 1});
    Path first = pathfinder_.path(true);
    pathfinder_.search({&via, 1}, targets_);
    const Path second = pathfinder_.path(true);
    const Departure& departure = departures_[first.source];
    const Position end = arrivals_[second.target].at;
    first.arcs.insert(first.arcs.begin(), departure.from.arc);
    first.arcs.insert(first.arcs.end(), second.arcs.begin(), second.arcs.end());
    first.arcs.push_back(end.arc);
    LegPath leg_path = {first.cost + second.cost,
                        traversals_along(network_, first.arcs, departure.from.offset, end.offset),
                        departure.seed.vertex};
    find_turns(weighting_, leg_path);
    return leg_path;
  }

  Cost cost_on(const LegPath& leg_path, const Segments& segments) const {
    Cost cost{};
    for (const Traversal& traversal : leg_path.traversals) {
      if (segments.contains(segment_of(traversal.arc))) cost = cost + cost_of(weighting_, {&traversal, 1});
    }
    return cost;
  }

  bool is_worthwhile(const LegPath& leg_path) {
    const auto is_alike = [&](const Segments& other) {
      return cost_on(leg_path, other).distance > kMostShared * leg_path.cost.distance;
    };
    if (leg_path.cost.duration > kMostStretch * best_.cost.duration || std::ranges::any_of(taken_, is_alike) ||
        has_loop(leg_path))
      return false;
    const Weight shared = cost_on(leg_path, taken_.front()).weight;
    const Weight detour = leg_path.cost.weight - shared;
    return detour <= kMostDetourStretch * (best_.cost.weight - shared) &&
           locally_lightest(leg_path) >= kLeastLocallyLightest * detour;
  }

  bool has_loop(const LegPath& leg_path) const {
    std::unordered_set<JunctionId> junctions;
    return !std::ranges::all_of(std::span(leg_path.traversals).subspan(1), [&](const Traversal& traversal) {
      return junctions.insert(network_.from(traversal.arc)).second;
    });
  }

  // The path is the lightest way to each vertex up to some point, and the lightest onward from some point before that.
  // A stretch can have a lighter rival only if it reaches past both. Returns the least weight of such a stretch.
  Weight locally_lightest(const LegPath& leg_path) {
    Weight driven = 0;
    Weight last_with_better_way_on = 0;
    for (const Traversal& traversal : leg_path.traversals) {
      if (traversal.tail != kNone<VertexId>) {
        if (from_start_->of(traversal.tail) < driven) break;
        if (to_end_->of(traversal.tail) < leg_path.cost.weight - driven) last_with_better_way_on = driven;
      }
      driven += cost_of(weighting_, {&traversal, 1}).weight;
    }
    return driven - last_with_better_way_on;
  }

  const Weighting& weighting_;
  const Network& network_;
  const LegPath& best_;
  std::vector<Departure> departures_;
  std::vector<Arrival> arrivals_;
  std::vector<Seed> sources_;
  std::vector<Seed> targets_;
  std::unique_ptr<ExactWeights> from_start_;
  std::unique_ptr<ExactWeights> to_end_;
  Pathfinder pathfinder_;
  std::vector<Segments> taken_;          // Of the best, and of each alternative so far.
  std::unordered_set<VertexId> passed_;  // By any path tried.
};

}  // namespace

std::vector<LegPath> find_alternatives(const RoutingGraph& graph, const Snap& start, const Snap& end,
                                       const LegPath& best, std::size_t count) {
  if (best.traversals.empty()) return {};
  return AlternativeFinder(graph, start, end, best).run(count);
}

}  // namespace waymark
