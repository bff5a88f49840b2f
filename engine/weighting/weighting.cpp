#include "engine/weighting/weighting.h"

#include <algorithm>

namespace waymark {
namespace {

bool closes(std::span<const Stretch> stretches, std::int32_t from, std::int32_t to) {
  return std::ranges::any_of(overlapping(stretches, from, to), &Stretch::is_closed);
}

bool closes_all(std::span<const Stretch> stretches, std::int32_t from, std::int32_t to) {
  for (const Stretch& stretch : overlapping(stretches, from, to)) {
    if (stretch.is_closed() && stretch.from <= from) from = stretch.to;
  }
  return from >= to;
}

// For so few, listing a junction twice costs less than a bit for each of the network.
constexpr std::size_t kFewArcs = 1000;

constexpr unsigned kStretched = AccessFlags::kCut | AccessFlags::kLive;

}  // namespace

Weighting::Weighting(const Network& network, AccessFlags access, LiveStretches live, Stretches avoided,
                     Durations durations)
    : network_(network),
      access_(std::move(access)),
      live_(std::move(live)),
      avoided_(std::move(avoided)),
      durations_(std::move(durations)) {
  access_.arcs.for_each_with(kStretched, [&](ArcId arc) { mark_stretches_on(arc); });
  live_->for_each([&](const Stretch& stretch) {
    access_.change(stretch.arc, 0, stretch.is_closed() ? AccessFlags::kCut : AccessFlags::kLive);
  });
  for (const Stretch& stretch : avoided_) access_.change(stretch.arc, 0, AccessFlags::kCut);
}

Weighting::Weighting(const Weighting& similar, LiveStretches live, Stretches avoided)
    : network_(similar.network_),
      access_(similar.access_),
      live_(std::move(live)),
      avoided_(std::move(avoided)),
      durations_(similar.durations_) {
  for (const ArcId arc : live_->arcs_differing_from(*similar.live_)) mark_stretches_on(arc);
  if (avoided_ == similar.avoided_) return;
  for (const Stretch& stretch : similar.avoided_) mark_stretches_on(stretch.arc);
  for (const Stretch& stretch : avoided_) access_.change(stretch.arc, 0, AccessFlags::kCut);
}

void Weighting::mark_stretches_on(ArcId arc) {
  unsigned marks = stretches_on(avoided_, arc).empty() ? 0U : unsigned{AccessFlags::kCut};
  for (const Stretch& stretch : live_->on(arc)) marks |= stretch.is_closed() ? AccessFlags::kCut : AccessFlags::kLive;
  access_.change(arc, kStretched, marks);
}

void Weighting::share_with(const Weighting& other) {
  access_.arcs.share_with(other.access_.arcs);
  access_.turns.share_with(other.access_.turns);
}

bool Weighting::is_open(ArcId arc, std::int32_t from, std::int32_t to) const {
  if (!access_.has(arc, AccessFlags::kCut)) return admits(arc);
  return admits(arc) && !closes(live_->on(arc), from, to) && !closes(stretches_on(avoided_, arc), from, to);
}

bool Weighting::is_closed_throughout(ArcId arc, std::int32_t from, std::int32_t to) const {
  return !admits(arc) || closes_all(live_->on(arc), from, to) || closes_all(stretches_on(avoided_, arc), from, to);
}

Cost Weighting::cost(ArcId arc, std::int32_t from, std::int32_t to) const {
  if (!is_open(arc, from, to)) return kUnreachable;
  return cost_between(network_, usual_cost(arc), from, to,
                      access_.has(arc, AccessFlags::kLive) ? live_->on(arc) : std::span<const Stretch>());
}

Cost cost_between(const Network& network, Cost whole, std::int32_t from, std::int32_t to,
                  std::span<const Stretch> live) {
  Cost cost = share_up_to(whole, to) - share_up_to(whole, from);
  for (const Stretch& stretch : overlapping(live, from, to)) {
    if (stretch.is_closed()) continue;
    const auto taken_up_to = [&](std::int32_t end) -> Cost {
      const std::int64_t length = end - stretch.from;
      const std::int64_t taken = stretch.duration * length / (stretch.to - stretch.from);
      // The profile's dislike of the road stays.
      const std::int64_t weight = whole.duration > 0 ? taken * whole.weight / whole.duration : taken;
      // No part has more than its share of the most that an arc may cost.
      const std::int64_t most = kHeaviestArc * length / whole.distance;
      return {static_cast<Weight>(std::min(weight, most)), static_cast<std::int32_t>(std::min(taken, most)), 0};
    };
    const std::int32_t first = std::max(from, stretch.from);
    const std::int32_t last = std::min(to, stretch.to);
    const Cost change = taken_up_to(last) - taken_up_to(first) - (share_up_to(whole, last) - share_up_to(whole, first));
    cost = cost + Cost{network.weighs_distance == 0 ? change.weight : 0, change.duration, 0};
  }
  return cost;
}

const Move& Weighting::best_move(VertexId tail, VertexId head) const {
  const auto cost_to_head = [&](const Move& move) { return move.head == head ? cost(move) : kUnreachable; };
  const auto choices = network_.moves[tail];
  return *std::ranges::min_element(choices, {}, cost_to_head);
}

Graph Weighting::graph() const {
  Graph graph;
  graph.first.reserve(network_.moves.first.size());
  graph.items.reserve(network_.moves.items.size());
  for (const VertexId tail : network_.moves.ids()) {
    for (const Move& move : network_.moves[tail]) {
      if (const Weight weight = cost(move).weight; weight < kInfinity) graph.items.push_back({move.head, weight});
    }
    graph.close_list("edges");
  }
  return graph;
}

std::vector<VertexId> Weighting::tails_of(std::vector<ArcId> arcs, const Weighting& other) const {
  access_.arcs.for_each_difference(other.access_.arcs, [&](ArcId arc, unsigned own, unsigned others) {
    if (((own ^ others) & (AccessFlags::kBarred | AccessFlags::kCut)) != 0) arcs.push_back(arc);
  });
  std::vector<VertexId> tails;
  std::vector<bool> is_listed(arcs.size() > kFewArcs ? network_.exits.size() : 0);
  for (const ArcId arc : arcs) {
    const JunctionId junction = network_.from(arc);
    if (!is_listed.empty() && is_listed[index(junction)]) continue;
    if (!is_listed.empty()) is_listed[index(junction)] = true;
    for (const VertexId vertex : network_.vertices_at(junction)) tails.push_back(vertex);
  }
  const auto& first = network_.moves.first;
  auto next_tail = first.begin();
  access_.turns.for_each_difference(other.access_.turns, [&](std::size_t move, auto /*own*/, auto /*others*/) {
    if (*next_tail > move) return;
    next_tail = std::upper_bound(next_tail, first.end(), move);
    tails.push_back(id_at<VertexId>(static_cast<std::size_t>(next_tail - first.begin()) - 1));
  });
  return tails;
}

std::vector<VertexId> Weighting::vertices_differing_from(const Weighting& other) const {
  std::vector<ArcId> arcs = live_->arcs_differing_from(*other.live_);
  for (const ArcId arc : IdRange<ArcId>(std::max(durations_.size(), other.durations_.size()))) {
    const auto duration = [&](const Weighting& each) {
      return each.access_.has(arc, AccessFlags::kPaced) ? each.durations_[arc] : 0;
    };
    if (duration(*this) != duration(other)) arcs.push_back(arc);
  }
  return tails_of(std::move(arcs), other);
}

}  // namespace waymark
