#include "engine/cch/cch_query.h"

#include <algorithm>

namespace waymark {
namespace {

// The seed that a step goes back to, and the whole cost from there.
std::pair<std::size_t, Cost> trace_back(const Sweep& sweep, std::size_t last, Seeds seeds) {
  const Sweep::Step* step = &sweep.steps()[last];
  Cost cost = {step->weight, 0, 0};
  for (; step->before != Sweep::kSeed; step = &sweep.steps()[step->before])
    cost = cost + Cost{0, sweep.edge_to(*step).duration, sweep.edge_to(*step).distance};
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
  links_.clear();
  for (auto step = forward_.steps()[summit.forward]; step.before != Sweep::kSeed; step = forward_.steps()[step.before])
    links_.push_back({forward_.edge_to(step).via, forward_.steps()[step.before].depth, step.depth});
  std::ranges::reverse(links_);
  for (auto step = backward_.steps()[summit.backward]; step.before != Sweep::kSeed;
       step = backward_.steps()[step.before])
    links_.push_back({backward_.edge_to(step).via, step.depth, backward_.steps()[step.before].depth});

  // Breadth first, into a linked list. Depth first would wait for each shortcut's memory in turn.
  pending_.clear();
  for (std::uint32_t link = 0; link < links_.size(); ++link) {
    links_[link].next = link + 1;
    pending_.push_back(link);
  }
  for (std::size_t i = 0; i < pending_.size(); ++i) {  // NOLINT(modernize-loop-convert): it grows.
    if (!links_[pending_[i]].via.is_arc()) split(pending_[i]);
  }

  std::vector<ArcId> arcs(links_.size());
  std::uint32_t link = 0;
  for (ArcId& arc : arcs) arc = links_[std::exchange(link, links_[link].next)].via.arc();
  return arcs;
}

void CchQuery::split(std::uint32_t link) {
  const Link whole = links_[link];
  const Dissection::Place middle = dissection_->places[whole.via.middle()];
  const Dissection::Front& front = dissection_->fronts[middle.front];
  const MetricBlock& block = (*metric_)[front.block];
  const auto half = [&](Direction direction, Depth upper) {
    const MetricBlock::Side& side = block.sides[index(direction)];
    std::uint32_t edge = side.edges.first[middle.position - block.first_position];
    while (side.edges.items[edge].depth != upper) ++edge;
    return side.rests[edge].via;
  };
  const auto added = static_cast<std::uint32_t>(links_.size());
  const Depth depth = front.depth_of(middle.position);
  links_[link] = {half(Direction::kBackward, whole.from), whole.from, depth, added};
  links_.push_back({half(Direction::kForward, whole.to), depth, whole.to, whole.next});
  pending_.insert(pending_.end(), {link, added});
}

}  // namespace waymark
