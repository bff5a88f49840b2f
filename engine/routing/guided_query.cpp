#include "engine/routing/guided_query.h"

#include <algorithm>

#include "engine/graph/inbound.h"
#include "engine/routing/search_pools.h"

namespace waymark {
namespace {

// A move weighs its weight in the guide times the least factor, plus some excess. The potential bounds both sums.
//
// The guide's hierarchy gives the first exactly. For the second, a small search runs back from the targets beside A*.
// It finds what no path can do without: the disliked streets around a target, or the penalty for entering its zone.
// That bound rises as it goes, but always holds, which is all that a search needs that may settle a vertex again.
class GuidedQuery final : public PathQuery {
 public:
  GuidedQuery(const Weighting& weighting, const RoutingGraph& guide, Meter meter,
              const std::function<void(std::uint64_t)>& on_search)
      : weighting_(weighting),
        network_(weighting.network()),
        guide_(guide),
        inbound_(guide.profile().inbound()),
        least_factor_(weighting.preferences().least_factor()),
        meter_(meter),
        on_search_(on_search),
        tree_(guide.profile().pools().running_trees.borrow(network_.moves.size())) {}

  Weight search(Seeds sources, Seeds targets, SearchStats& stats) override {
    constexpr std::size_t kStepsForEachBack = 4;
    aim_at(targets);
    sources_ = sources;
    best_ = {kUnreachable};
    const auto potential = [this](VertexId vertex) { return bound_from(vertex); };
    RunningTree& tree = *tree_;
    tree.clear();
    for (const Seed& source : sources) tree.offer(source.vertex, source.cost, kNone<VertexId>, potential);
    while (!tree.done() && tree.min_key() <= std::min(best_.cost.weight, kInfinity - 1)) {
      const VertexId tail = tree.pop();
      meter_.count_settled(tree.settled());
      const Cost base = tree.cost(tail);
      note_arrival(tail, base);
      if (tree.settled() % kStepsForEachBack == 1) step_back();
      for (const Move& move : network_.moves[tail]) {
        __builtin_prefetch(&network_.arcs[move.arc]);
        tree.prefetch(move.head);
      }
      for (const Move& move : network_.moves[tail]) {
        if (tree.weight(move.head) >= base.weight) tree.offer(move.head, base + weighting_.cost(move), tail, potential);
      }
    }
    tree.add_to(stats);
    excess_.add_to(stats);
    on_search_(tree.settled());
    return best_.cost.weight;
  }

  Path path(bool with_arcs) override {
    Path path = best_;
    VertexId head = targets_[path.target].vertex;
    for (VertexId tail = tree_->parent(head); tail != kNone<VertexId>;
         head = std::exchange(tail, tree_->parent(tail))) {
      if (with_arcs) path.arcs.push_back(weighting_.best_move(tail, head).arc);
    }
    std::ranges::reverse(path.arcs);
    path.source = cheapest_seed(sources_, [&](VertexId vertex) { return vertex == head; });
    return path;
  }

 private:
  // The targets' own weights have their preferences already, so they are divided by the factor that is to come.
  void aim_at(Seeds targets) {
    targets_ = targets;
    lightest_target_ = std::ranges::min(targets, {}, &Seed::cost).cost.weight;
    std::vector<Seed> scaled;
    excess_.clear();
    least_unknown_excess_ = 0;
    for (const auto& [vertex, cost] : targets) {
      const double more = (cost.weight - lightest_target_) / least_factor_.value();
      scaled.push_back({vertex, {static_cast<Weight>(std::min<double>(more, kHeaviestArc)), 0, 0}});
      excess_.offer(vertex, 0);
    }
    in_guide_ = guide_.hierarchy().exact_weights(Direction::kBackward, scaled);
  }

  void note_arrival(VertexId vertex, Cost base) {
    for (std::size_t i = 0; i < targets_.size(); ++i) {
      if (targets_[i].vertex == vertex && base + targets_[i].cost < best_.cost) best_ = {base + targets_[i].cost, 0, i};
    }
  }

  void step_back() {
    if (excess_.done()) return;
    const VertexId head = excess_.pop();
    least_unknown_excess_ = excess_.cost(head);
    for (const auto [tail, position] : inbound_.moves[head]) {
      const Move& move = network_.moves.items[position];
      if (const Weight weight = weighting_.cost(move).weight; weight < kInfinity)
        excess_.offer(tail,
                      least_unknown_excess_ + std::max(0, weight - least_factor_(guide_.weighting().cost(move).weight)),
                      head);
    }
  }

  Weight bound_from(VertexId vertex) {
    const Weight weight = in_guide_->of(vertex);
    if (weight >= kInfinity) return kInfinity;
    const auto scaled = static_cast<std::int64_t>(weight * least_factor_.value());
    return static_cast<Weight>(std::min<std::int64_t>(
        scaled + lightest_target_ + std::min(excess_.weight(vertex), least_unknown_excess_), kInfinity));
  }

  const Weighting& weighting_;
  const Network& network_;
  const RoutingGraph& guide_;
  const Inbound& inbound_;
  Factor least_factor_;
  Meter meter_;
  const std::function<void(std::uint64_t)>& on_search_;
  Pool<RunningTree>::Loan tree_;

  Seeds sources_;
  Seeds targets_;
  Weight lightest_target_ = 0;
  std::unique_ptr<ExactWeights> in_guide_;
  Search<VertexId, Weight, SparseMap> excess_;
  Weight least_unknown_excess_ = 0;  // Of the vertices that `excess_` has not settled.
  Path best_{};
};

}  // namespace

std::unique_ptr<PathQuery> guided_query(const Weighting& weighting, const RoutingGraph& guide, Meter meter,
                                        const std::function<void(std::uint64_t)>& on_search) {
  return std::make_unique<GuidedQuery>(weighting, guide, meter, on_search);
}

}  // namespace waymark
