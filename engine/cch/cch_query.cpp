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
  pending_.clear();
  for (auto step = forward_.steps()[summit.forward]; step.before != Sweep::kSeed; step = forward_.steps()[step.before])
    links_.push_back({forward_.edge_to(step).via, forward_.steps()[step.before].depth, step.depth});
  std::ranges::reverse(links_);
  for (auto step = backward_.steps()[summit.backward]; step.before != Sweep::kSeed;
       step = backward_.steps()[step.before])
    links_.push_back({backward_.edge_to(step).via, step.depth, backward_.steps()[step.before].depth});

  // Level by level, into a linked list. Depth first would wait for each shortcut's memory in turn.
  for (std::uint32_t link = 0; link < links_.size(); ++link) {
    links_[link].next = link + 1;
    note(link);
  }
  while (!pending_.empty()) {
    located_.resize(pending_.size());
    std::ranges::transform(pending_, located_.begin(), [&](std::uint32_t link) { return locate(link); });
    pending_.clear();
    for (const Shortcut& shortcut : located_) split(shortcut);
  }

  std::vector<ArcId> arcs(links_.size());
  std::uint32_t link = 0;
  for (ArcId& arc : arcs) arc = links_[std::exchange(link, links_[link].next)].via.arc();
  return arcs;
}

void CchQuery::note(std::uint32_t link) {
  if (links_[link].via.is_arc()) return;
  __builtin_prefetch(&dissection_->places[links_[link].via.middle()]);
  pending_.push_back(link);
}

CchQuery::Shortcut CchQuery::locate(std::uint32_t link) const {
  const Dissection::Place middle = dissection_->places[links_[link].via.middle()];
  const Dissection::Front& front = dissection_->fronts[middle.front];
  const MetricBlock& block = (*metric_)[front.block];
  Shortcut shortcut = {link, front.depth_of(middle.position)};
  for (std::size_t i = 0; i < block.sides.size(); ++i) {
    const std::uint32_t first = block.sides[i].edges.first[middle.position - block.first_position];
    __builtin_prefetch(shortcut.edges[i] = &block.sides[i].edges.items[first]);
    __builtin_prefetch(shortcut.rests[i] = &block.sides[i].rests[first]);
  }
  return shortcut;
}

void CchQuery::split(const Shortcut& shortcut) {
  const auto half = [&](Direction direction, Depth upper) {
    std::size_t edge = 0;
    while (shortcut.edges[index(direction)][edge].depth != upper) ++edge;
    return shortcut.rests[index(direction)][edge].via;
  };
  const Link whole = links_[shortcut.link];
  const auto added = static_cast<std::uint32_t>(links_.size());
  links_[shortcut.link] = {half(Direction::kBackward, whole.from), whole.from, shortcut.middle, added};
  links_.push_back({half(Direction::kForward, whole.to), shortcut.middle, whole.to, whole.next});
  note(shortcut.link);
  note(added);
}

}  // namespace waymark
