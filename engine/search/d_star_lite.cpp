#include "engine/search/d_star_lite.h"

#include <algorithm>

namespace waymark {

void DStarLite::change_roads(const Weighting& weighting, const Landmarks& landmarks) {
  const std::vector<VertexId> changed = weighting.vertices_differing_from(*weighting_);
  weighting_ = &weighting;
  if (std::exchange(landmarks_, &landmarks) != &landmarks) aim_.reset();
  if (changed.size() <= label_count_) {
    for (const VertexId tail : changed) reconsider(tail);
    return;
  }
  // Starting again is quicker than looking at them all.
  labels_.clear();
  label_count_ = 0;
  queue_.clear();
}

std::optional<Path> DStarLite::search(Seeds sources, Seeds targets, Meter meter, SearchStats& stats) {
  const auto is_closed = [](const Seed& seed) { return seed.cost.weight == kInfinity; };
  if (std::ranges::all_of(sources, is_closed) || targets.empty()) return std::nullopt;
  aim_at(sources, targets);
  change_targets(targets);

  // Keys at infinity are of vertices that the sources cannot reach. They are in no order, and must stay where they are.
  const auto last_key = [&] {
    return 2 * static_cast<std::uint32_t>(std::min(best_source(sources).first.weight, kInfinity - 1) + drift_) + 1;
  };
  std::uint32_t limit = last_key();
  for (std::uint64_t count = 0; !queue_.empty() && queue_.min_key() <= limit;) {
    const VertexId vertex = queue_.min_vertex();
    const std::uint32_t key = queue_.min_key();
    stats.peak_queue = std::max<std::uint64_t>(stats.peak_queue, queue_.size());
    queue_.pop();
    Label& label = labels_.at(vertex);
    if (label.key != key) continue;
    if (label.key = key_of(vertex, label); label.key > key) {
      queue_.push(label.key, vertex);
      continue;
    }
    settle(vertex);
    if (std::ranges::find(sources, vertex, &Seed::vertex) != sources.end()) limit = last_key();
    ++stats.settled;
    meter.count_settled(++count);
  }

  const auto [cost, source] = best_source(sources);
  if (cost.weight == kInfinity) return std::nullopt;
  Path path = {cost, source};
  Step step = best_step(sources[source].vertex);
  for (; step.move != nullptr; step = best_step(step.move->head)) path.arcs.push_back(step.move->arc);
  path.target = step.target;
  return path;
}

Cost DStarLite::settled_cost(VertexId vertex) const {
  const Label* const label = labels_.find(vertex);
  return label != nullptr ? label->settled : kUnreachable;
}

DStarLite::Step DStarLite::best_step(VertexId vertex) const {
  Step best = {kUnreachable, nullptr, 0};
  for (std::size_t i = 0; i < targets_.size(); ++i) {
    if (targets_[i].vertex == vertex && targets_[i].cost < best.cost) best = {targets_[i].cost, nullptr, i};
  }
  for (const Move& move : weighting_->network().moves[vertex]) {
    const Cost beyond = settled_cost(move.head);
    if (beyond.weight == kInfinity) continue;
    if (const Cost cost = weighting_->cost(move) + beyond; cost < best.cost) best = {cost, &move, 0};
  }
  return best;
}

std::pair<Cost, std::size_t> DStarLite::best_source(Seeds sources) const {
  std::pair<Cost, std::size_t> best = {kUnreachable, 0};
  for (std::size_t i = 0; i < sources.size(); ++i)
    best = std::min(best, {capped(sources[i].cost + settled_cost(sources[i].vertex)), i});
  return best;
}

// The lowest bit lets labels that are too low go first, so that none is copied before it is taken back.
std::uint32_t DStarLite::key_of(VertexId vertex, const Label& label) const {
  if (label.settled == label.offered) return kIdle;
  const Weight through =
      std::min(label.settled.weight, label.offered.weight) + (aim_ ? aim_->bounds(vertex).from_sources : 0);
  return 2 * static_cast<std::uint32_t>(std::min(through, kInfinity) + drift_) +
         (label.offered < label.settled ? 1 : 0);
}

void DStarLite::offer(VertexId vertex, Cost cost) {
  if (cost.weight == kInfinity && labels_.find(vertex) == nullptr) return;
  const auto [label, added] = labels_.find_or_add(vertex);
  if (added) label = {};
  label_count_ += added ? 1 : 0;
  label.offered = cost;
  const std::uint32_t key = key_of(vertex, label);
  if (std::exchange(label.key, key) != key && key != kIdle) queue_.push(key, vertex);
}

// A label that is too high takes what is offered. One that is too low is given up, with all that rest on it.
void DStarLite::settle(VertexId vertex) {
  const Label before = labels_.at(vertex);
  const bool falls = before.offered < before.settled;
  labels_.at(vertex) = {.settled = falls ? before.offered : kUnreachable};
  offer(vertex, before.offered);
  for (const auto [tail, position] : inbound_.moves[vertex]) {
    const Cost through = capped(weighting_->cost(weighting_->network().moves.items[position]) +
                                std::min(before.offered, before.settled));
    const Label* const known = labels_.find(tail);
    const Cost offered = known != nullptr ? known->offered : kUnreachable;
    if (falls && through < offered) offer(tail, through);
    if (!falls && through == offered) reconsider(tail);
  }
}

// By the triangle inequality, no estimate falls by more than the old one overstates the weight of a new source.
void DStarLite::aim_at(Seeds sources, Seeds targets) {
  const std::optional<LandmarkBounds> before = std::exchange(aim_, LandmarkBounds(*landmarks_, sources, targets));
  if (!before) return renew_keys();
  Weight fall = 0;
  for (const Seed& source : sources)
    fall = std::max(fall, before->bounds(source.vertex).from_sources - source.cost.weight);
  drift_ += fall;
  if (drift_ > kInfinity / 2) renew_keys();
}

void DStarLite::change_targets(Seeds targets) {
  const std::vector<Seed> before = std::exchange(targets_, {targets.begin(), targets.end()});
  for (const Seed& target : before) reconsider(target.vertex);
  for (const Seed& target : targets_) reconsider(target.vertex);
}

void DStarLite::renew_keys() {
  drift_ = 0;
  std::vector<VertexId> waiting;
  for (; !queue_.empty(); queue_.pop()) labels_.at(waiting.emplace_back(queue_.min_vertex())).key = kIdle;
  for (const VertexId vertex : waiting) offer(vertex, labels_.at(vertex).offered);
}

}  // namespace waymark
