#include "engine/routing/running_pathfinder.h"

#include <algorithm>
#include <functional>

#include "engine/graph/inbound.h"

namespace waymark {
namespace {

// Bounds are made for periods of whole quarters of an hour, up to a length at which they are hardly tighter.
using Quarters = std::chrono::duration<std::int64_t, std::ratio<900>>;
constexpr Quarters kLongestBound = std::chrono::hours(4);

// So many vertices are looked at to show that a place lies behind private roads.
constexpr std::size_t kLargestEnclave = 4096;

bool has_arc(const Arrival& target) { return target.at.arc != kNone<ArcId>; }

const Move& move_onto(const Network& network, VertexId tail, ArcId arc) {
  return *std::ranges::find(network.moves[tail], arc, &Move::arc);
}

// The ways to many places, by the vertex that they start from.
class Goals {
 public:
  struct Goal {
    VertexId vertex;
    std::size_t place;
    const Arrival* arrival;
  };

  explicit Goals(std::span<const std::vector<Arrival>> places) {
    for (std::size_t i = 0; i < places.size(); ++i) {
      for (const Arrival& arrival : places[i]) goals_.push_back({arrival.seed.vertex, i, &arrival});
    }
    std::ranges::sort(goals_, {}, &Goal::vertex);
    for (const Goal& goal : goals_) has_goal_.find_or_add(goal.vertex);
  }

  std::span<const Goal> from(VertexId vertex) const {
    if (has_goal_.find(vertex) == nullptr) return {};
    return std::ranges::equal_range(goals_, vertex, {}, &Goal::vertex);
  }

 private:
  std::vector<Goal> goals_;
  SparseMap<VertexId, bool> has_goal_;
};

}  // namespace

RunningPathfinder::RunningPathfinder(const TimedGraphs& graphs, Algorithm algorithm, Meter meter)
    : graphs_(graphs),
      bound_(graphs.get(Period::all_time(), Reading::kBestCase, meter)),
      network_(bound_->profile().network()),
      clock_(graphs.roads(), bound_->weighting()),
      meter_(meter),
      stats_{.algorithm = algorithm} {}

template <class Potential, class LastKey, class OnSettle>
void RunningPathfinder::grow(Ticks start, Seeds sources, const Potential& potential, const LastKey& last_key,
                             const OnSettle& on_settle) {
  if (!tree_) tree_ = bound_->profile().pools().running_trees.borrow(network_.moves.size());
  RunningTree& tree = *tree_;
  tree.clear();
  for (const Seed& source : sources) tree.offer(source.vertex, source.cost, kNone<VertexId>, potential);
  while (!tree.done() && tree.min_key() <= std::min<std::int64_t>(last_key(), kInfinity - 1)) {
    const VertexId tail = tree.pop();
    meter_.count_settled(tree.settled());
    on_settle(tail);
    const Cost base = tree.cost(tail);
    for (const Move& move : network_.moves[tail]) {
      if (tree.weight(move.head) < base.weight) continue;
      tree.offer(move.head, capped(base + clock_.cost(tail, move, start + base.duration)), tail, potential);
    }
  }
  tree.add_to(stats_);
}

template <class Potential>
std::optional<Path> RunningPathfinder::search(Ticks start, Seeds sources, Targets targets, const Potential& potential,
                                              std::int64_t most_weight) {
  Best best;
  grow(
      start, sources, potential, [&] { return std::min<std::int64_t>(best.cost.weight, most_weight); },
      [&](VertexId vertex) {
        for (std::size_t i = 0; i < targets.size(); ++i) {
          if (targets[i].seed.vertex != vertex) continue;
          if (const Cost cost = cost_to(targets[i], tree_->cost(vertex), start); cost < best.cost) best = {cost, i};
        }
      });
  if (best.cost.weight == kInfinity || best.cost.weight > most_weight) return std::nullopt;
  return path_to(best, start, sources, targets);
}

Cost RunningPathfinder::cost_to(const Arrival& target, Cost at_vertex, Ticks start) {
  if (!has_arc(target) || at_vertex.weight == kInfinity) return at_vertex;
  const VertexId tail = target.seed.vertex;
  return capped(at_vertex + clock_.cost(tail, move_onto(network_, tail, target.at.arc), target.at.offset,
                                        start + at_vertex.duration));
}

Path RunningPathfinder::path_to(const Best& best, Ticks start, Seeds sources, Targets targets) {
  Path path = {best.cost, 0, best.target};
  VertexId head = targets[best.target].seed.vertex;
  for (VertexId tail = tree_->parent(head); tail != kNone<VertexId>; head = std::exchange(tail, tree_->parent(tail))) {
    const Ticks time = start + tree_->cost(tail).duration;
    const auto cost = [&](const Move& move) {
      return move.head == head ? clock_.cost(tail, move, time) : kUnreachable;
    };
    path.arcs.push_back(std::ranges::min_element(network_.moves[tail], {}, cost)->arc);
  }
  std::ranges::reverse(path.arcs);
  path.source = cheapest_seed(sources, [&](VertexId vertex) { return vertex == head; });
  return path;
}

std::vector<Seed> RunningPathfinder::least_seeds(const RoutingGraph& best_case, Targets targets) const {
  const Weighting& weighting = best_case.weighting();
  std::vector<Seed> seeds;
  seeds.reserve(targets.size());
  for (const Arrival& target : targets) {
    Seed& seed = seeds.emplace_back(Seed{target.seed.vertex, {}});
    if (has_arc(target))
      seed.cost = capped(weighting.turn_cost(move_onto(network_, seed.vertex, target.at.arc)) +
                         clock_.least_cost(weighting, target.at));
  }
  return seeds;
}

std::optional<Path> RunningPathfinder::find(Ticks start, Seeds sources, Targets targets) {
  if (sources.empty() || targets.empty()) return std::nullopt;
  const auto search_by = [&](const auto& potential) { return search(start, sources, targets, potential); };
  std::optional<Path> path;
  switch (stats_.algorithm) {
    case Algorithm::kCh:
      path = find_by_hierarchy(start, sources, targets);
      break;
    case Algorithm::kAstar:
    case Algorithm::kHpa:
      path = search_by(bound_->straight_line().towards(least_seeds(*bound_, targets)));
      break;
    case Algorithm::kAlt:
    case Algorithm::kParallelAlt: {
      const LandmarkBounds landmarks(bound_->landmarks(), sources, least_seeds(*bound_, targets));
      path = search_by([&](VertexId vertex) { return landmarks.bounds(vertex).to_targets; });
      break;
    }
    default:
      path = search_by(NoPotential());
  }
  if (path) meter_.add_segments(path->arcs.size());
  return path;
}

Cost RunningPathfinder::replay(const Path& path, Ticks start, Seeds sources, Targets targets) {
  auto [vertex, cost] = sources[path.source];
  for (const ArcId arc : path.arcs) {
    const Move& move = move_onto(network_, vertex, arc);
    cost = capped(cost + clock_.cost(vertex, move, start + cost.duration));
    vertex = move.head;
  }
  return cost_to(targets[path.target], cost, start);
}

// The best case's own path is the answer if nothing holds it up. Otherwise its exact weights guide A*, after Strasser
// and Zeitz, "A Fast and Tight Heuristic for A* in Road Networks".
std::optional<Path> RunningPathfinder::find_by_hierarchy(Ticks start, Seeds sources, Targets targets) {
  const std::vector<Seed> least = least_seeds(*bound_, targets);
  const std::unique_ptr<HierarchyQuery> query = bound_->hierarchy().query();
  if (query->search(sources, least, stats_) >= kInfinity) return std::nullopt;
  Path hoped = query->path(true);
  const Cost found = replay(hoped, start, sources, targets);
  if (found == hoped.cost) return hoped;

  const auto search_by = [&](const RoutingGraph& best_case, std::int64_t most_weight) {
    return search(start, sources, targets, std::ref(*potential_towards(best_case, least_seeds(best_case, targets))),
                  most_weight);
  };
  const Weight penalty = unavoidable_penalty(hoped.cost, sources, targets);
  const Weight expected = found.weight < kInfinity ? found.weight - penalty : 2 * (hoped.cost.weight - penalty);
  const Guide guide = guide_for(start, sources, expected);
  std::optional<Path> path = search_by(*guide.graph, guide.most_weight + penalty);
  settle_up(guide);
  return path || guide.graph == bound_ ? path : search_by(*bound_, kInfinity);
}

// A bound for some hours holds for a path that ends within them, and no path takes longer than it weighs.
RunningPathfinder::Guide RunningPathfinder::guide_for(Ticks start, Seeds sources, Weight expected) const {
  if (network_.weighs_distance != 0 || bound_->weighting().preferences().least_factor().value() < 1) return {bound_};
  Ticks latest_start = start;
  for (const Seed& source : sources)
    latest_start = std::max(latest_start, start + source.cost.duration - source.cost.weight);

  const Instant first = std::chrono::floor<Quarters>(to_instant(start));
  const Instant end = std::chrono::floor<Quarters>(to_instant(latest_start + expected)) + Quarters(1);
  if (end - first > kLongestBound) return {bound_};
  const Period period = {first, end - std::chrono::seconds(1)};
  SharedGraph graph = graphs_.bound_if_earned(period);
  return graph ? Guide{std::move(graph), {}, to_ticks(end) - 1 - latest_start} : Guide{bound_, period};
}

Pool<CchPotential>::Loan RunningPathfinder::potential_towards(const RoutingGraph& best_case, Seeds targets) const {
  const ProfileData& profile = bound_->profile();
  auto potential = profile.pools().cch_potentials.borrow(&profile.dissection());
  potential->aim_at(best_case.cell_metric(), targets);
  return potential;
}

void RunningPathfinder::settle_up(const Guide& guide) {
  if (guide.missed) graphs_.note_work_without_bound(*guide.missed, tree_->settled());
}

// That for entering a private road, if no path can do without. It adds weight, but takes no time.
Weight RunningPathfinder::unavoidable_penalty(Cost estimate, Seeds sources, Targets targets) const {
  if (estimate.weight - estimate.duration < kEntryPenalty.weight) return 0;
  const auto is_free = [&](const Move& move) {
    return bound_->weighting().access().turns[network_.position(move)] == AccessFlags::Turn::kFree;
  };
  SparseMap<VertexId, bool> enclave;
  std::size_t size = 0;
  std::vector<VertexId> waiting;
  const auto add = [&](VertexId vertex) {
    if (enclave.find_or_add(vertex).second) waiting.push_back(vertex);
  };
  for (const Arrival& target : targets) {
    if (!has_arc(target) || is_free(move_onto(network_, target.seed.vertex, target.at.arc))) add(target.seed.vertex);
  }
  while (!waiting.empty()) {
    const VertexId head = waiting.back();
    waiting.pop_back();
    if (++size > kLargestEnclave || std::ranges::count(sources, head, &Seed::vertex) > 0) return 0;
    for (const auto [tail, move] : bound_->profile().inbound().moves[head]) {
      if (is_free(network_.moves.items[move])) add(tail);
    }
  }
  return bound_->weighting().entry_penalty().weight;
}

// Each place gets a head start that makes it seem as far away as the farthest. One potential then leads to them all.
std::vector<std::optional<Cost>> RunningPathfinder::find_all(Ticks start, Seeds sources,
                                                             std::span<const std::vector<Arrival>> places,
                                                             std::span<const Cost> estimates) {
  std::vector<Weight> penalties(places.size());
  Weight farthest = 0;
  Weight expected = 0;
  for (std::size_t i = 0; i < places.size(); ++i) {
    if (estimates[i].weight == kInfinity) continue;
    penalties[i] = unavoidable_penalty(estimates[i], sources, places[i]);
    farthest = std::max(farthest, estimates[i].weight);
    // One place that takes a long way round private roads must not loosen the bound for all.
    if (estimates[i].weight - estimates[i].duration - penalties[i] < kEntryPenalty.weight)
      expected = std::max(expected, estimates[i].weight - penalties[i]);
  }
  const Guide guide = guide_for(start, sources, expected);

  const Goals goals(places);
  std::vector<Seed> seeds;
  std::vector<std::size_t> open;
  for (std::size_t i = 0; i < places.size(); ++i) {
    if (estimates[i].weight == kInfinity) continue;
    open.push_back(i);
    for (const auto& [vertex, cost] : least_seeds(*guide.graph, places[i]))
      seeds.push_back({vertex, capped(cost + Cost{farthest - estimates[i].weight, 0, 0})});
  }

  // A place is done once the keys pass its weight with its head start. One that is much worse than its estimate, or
  // closed by then, must not keep the search going for all.
  std::vector<Cost> best(places.size(), kUnreachable);
  const auto key_of = [&](std::size_t place) {
    return std::int64_t{best[place].weight} + farthest - estimates[place].weight;
  };
  const std::int64_t patience = std::int64_t{farthest} + expected / 2;
  const auto last_key = [&] {
    while (!open.empty() && key_of(open.back()) < tree_->min_key()) open.pop_back();
    return open.empty() ? -1 : patience;
  };
  grow(start, sources, std::ref(*potential_towards(*guide.graph, seeds)), last_key, [&](VertexId vertex) {
    for (const auto& [tail, place, arrival] : goals.from(vertex))
      best[place] = std::min(best[place], cost_to(*arrival, tree_->cost(vertex), start));
  });
  settle_up(guide);

  const std::int64_t reached = tree_->done() ? INT64_MAX : tree_->min_key();
  std::vector<std::optional<Cost>> costs(places.size());
  for (std::size_t i = 0; i < places.size(); ++i) {
    if (estimates[i].weight < kInfinity && best[i].weight < kInfinity && key_of(i) < reached &&
        best[i].weight <= guide.most_weight + penalties[i])
      costs[i] = best[i];
  }
  return costs;
}

}  // namespace waymark
