#include "engine/cch/cch_query.h"

#include <algorithm>

namespace waymark {
namespace {

// The seed that a step goes back to, and the whole cost from there.
std::pair<std::size_t, Cost> trace_back(const Sweep& sweep, std::size_t last, Seeds seeds) {
  const Sweep::Step* step = &sweep.steps()[last];
  Cost cost = {step->weight, 0, 0};
  for (; step->before != Sweep::kSeed; step = &sweep.steps()[step->before]) cost = cost + sweep.measures_to(*step);
  const Cost& seed = seeds[step->edge].cost;
  return {step->edge, cost + Cost{0, seed.duration, seed.distance}};
}

}  // namespace

Weight CchQuery::search(const Dissection& dissection, const Metric& metric, Seeds sources, Seeds targets) {
  dissection_ = &dissection;
  metric_ = &metric;
  sources_ = sources;
  targets_ = targets;
  forward_.run(dissection, metric, Direction::kForward, sources);
  backward_.run(dissection, metric, Direction::kBackward, targets);

  weight_ = kInfinity;
  const auto ahead = forward_.steps();
  const auto behind = backward_.steps();
  for (std::size_t i = 0, k = 0; i < ahead.size() && k < behind.size();) {
    const std::uint32_t position = std::min(ahead[i].position, behind[k].position);
    if (const Weight weight = ahead[i].weight + behind[k].weight;
        ahead[i].position == behind[k].position && weight <= weight_) {
      if (weight < std::exchange(weight_, weight)) summits_.clear();
      summits_.push_back({i, k});
    }
    i += ahead[i].position == position ? 1 : 0;
    k += behind[k].position == position ? 1 : 0;
  }
  return weight_;
}

Path CchQuery::path(bool with_arcs) {
  Path path = {.cost = kUnreachable};
  Summit best{};
  for (const Summit& summit : summits_) {
    const auto [source, up] = trace_back(forward_, summit.forward, sources_);
    const auto [target, down] = trace_back(backward_, summit.backward, targets_);
    if (up + down >= path.cost) continue;
    path = {up + down, source, target};
    best = summit;
  }
  if (with_arcs) path.arcs = unpack(best);
  return path;
}

std::vector<ArcId> CchQuery::unpack(const Summit& summit) {
  hops_.clear();
  for (auto step = forward_.steps()[summit.forward]; step.before != Sweep::kSeed; step = forward_.steps()[step.before])
    hops_.push_back({forward_.via_to(step), forward_.steps()[step.before].depth, step.depth});
  std::ranges::reverse(hops_);
  for (auto step = backward_.steps()[summit.backward]; step.before != Sweep::kSeed;
       step = backward_.steps()[step.before])
    hops_.push_back({backward_.via_to(step), step.depth, backward_.steps()[step.before].depth});
  return unpacker_.unpack(*dissection_, *metric_, hops_);
}

}  // namespace waymark
