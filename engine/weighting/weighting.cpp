#include "engine/weighting/weighting.h"

#include <algorithm>

#include "engine/weighting/area.h"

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

std::shared_ptr<const Stretches> avoided_by(const Tailoring& tailoring) {
  Stretches all;
  for (const auto& [areas, state] : tailoring.preferences.layers()) {
    if (state == InForce::kAlways) all.insert(all.end(), areas->closed.begin(), areas->closed.end());
  }
  if (all.empty()) return tailoring.avoided;
  all.insert(all.end(), tailoring.avoided->begin(), tailoring.avoided->end());
  merge_overlaps(all);
  return std::make_shared<Stretches>(std::move(all));
}

bool close_alike(const Tailoring& one, const Tailoring& other) {
  return one.avoided == other.avoided && std::ranges::equal(one.preferences.layers(), other.preferences.layers());
}

}  // namespace

Weighting::Weighting(const Network& network, AccessFlags access, LiveStretches live, Tailoring tailoring,
                     Durations durations)
    : network_(network),
      access_(std::move(access)),
      live_(std::move(live)),
      tailoring_(std::move(tailoring)),
      avoided_(avoided_by(tailoring_)),
      durations_(std::move(durations)) {
  access_.arcs.for_each_with(kStretched, [&](ArcId arc) { mark_stretches_on(arc); });
  live_->for_each([&](const Stretch& stretch) {
    access_.change(stretch.arc, 0, stretch.is_closed() ? AccessFlags::kCut : AccessFlags::kLive);
  });
  for (const Stretch& stretch : avoided()) access_.change(stretch.arc, 0, AccessFlags::kCut);
}

Weighting::Weighting(const Weighting& similar, LiveStretches live, Tailoring tailoring)
    : network_(similar.network_),
      access_(similar.access_),
      live_(std::move(live)),
      tailoring_(std::move(tailoring)),
      avoided_(close_alike(tailoring_, similar.tailoring_) ? similar.avoided_ : avoided_by(tailoring_)),
      durations_(similar.durations_) {
  for (const ArcId arc : live_->arcs_differing_from(*similar.live_)) mark_stretches_on(arc);
  if (avoided_ == similar.avoided_) return;
  for (const Stretch& stretch : similar.avoided()) mark_stretches_on(stretch.arc);
  for (const Stretch& stretch : avoided()) access_.change(stretch.arc, 0, AccessFlags::kCut);
}

Weighting Weighting::with(Preferences preferences) const {
  Weighting result = *this;
  result.tailoring_.preferences = std::move(preferences);
  result.is_tailored_ = true;
  return result;
}

Weighting Weighting::measuring_tolls() const {
  Weighting result = *this;
  result.measures_tolls_ = result.is_tailored_ = true;
  return result;
}

void Weighting::mark_stretches_on(ArcId arc) {
  unsigned marks = stretches_on(avoided(), arc).empty() ? 0U : unsigned{AccessFlags::kCut};
  for (const Stretch& stretch : live_->on(arc)) marks |= stretch.is_closed() ? AccessFlags::kCut : AccessFlags::kLive;
  access_.change(arc, kStretched, marks);
}

void Weighting::share_with(const Weighting& other) {
  access_.arcs.share_with(other.access_.arcs);
  access_.turns.share_with(other.access_.turns);
}

bool Weighting::is_open(ArcId arc, std::int32_t from, std::int32_t to) const {
  if (!access_.has(arc, AccessFlags::kCut)) return admits(arc);
  return admits(arc) && !closes(live_->on(arc), from, to) && !closes(stretches_on(avoided(), arc), from, to);
}

bool Weighting::is_closed_throughout(ArcId arc, std::int32_t from, std::int32_t to) const {
  return !admits(arc) || closes_all(live_->on(arc), from, to) || closes_all(stretches_on(avoided(), arc), from, to);
}

Cost Weighting::usual_cost(ArcId arc) const {
  const Cost& stored = network_.arcs[arc].cost;
  if (!access_.has(arc, AccessFlags::kPaced)) return tailoring_.pace.cost(network_, arc, stored);
  const Cost timed = network_.cost_at(arc, durations_[arc], stored.distance);
  // The bound of an arc that changes has allowed for the pace already.
  return access_.has(arc, AccessFlags::kChanging) ? timed : tailoring_.pace.cost(network_, arc, timed);
}

Cost Weighting::even_cost(ArcId arc) const {
  return is_tailored_ ? preferred(arc, 0, usual_cost(arc)) : usual_cost(arc);
}

Cost Weighting::preferred(ArcId arc, std::int32_t from, Cost cost, Weight weight_before,
                          const Preferences::StateOf* state_of) const {
  if (!is_tailored_) return cost;
  cost.weight = preferences().weight_of(
      {arc, network_.arcs[arc].road_class, flags_of(arc), from, from + cost.distance, weight_before, cost.weight},
      state_of);
  return measures_tolls_ ? tolled(arc, cost) : cost;
}

Cost Weighting::cost(ArcId arc, std::int32_t from, std::int32_t to) const {
  if (!is_open(arc, from, to)) return kUnreachable;
  const auto between = [&, whole = usual_cost(arc)](std::int32_t first, std::int32_t last) {
    return cost_between(network_, whole, first, last,
                        access_.has(arc, AccessFlags::kLive) ? live_->on(arc) : std::span<const Stretch>(),
                        tailoring_.pace.on(network_.arcs[arc]));
  };
  return is_tailored_ ? preferred(arc, from, between(from, to), between(0, from).weight) : between(from, to);
}

Cost cost_between(const Network& network, Cost whole, std::int32_t from, std::int32_t to, std::span<const Stretch> live,
                  const Pace& pace) {
  Cost cost = share_up_to(whole, to) - share_up_to(whole, from);
  for (const Stretch& stretch : overlapping(live, from, to)) {
    if (stretch.is_closed()) continue;
    const std::int64_t duration = pace.duration(stretch.duration, stretch.to - stretch.from);
    const auto taken_up_to = [&](std::int32_t end) -> Cost {
      const std::int64_t length = end - stretch.from;
      const std::int64_t taken = duration * length / (stretch.to - stretch.from);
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
  if (tailoring_.pace != other.tailoring_.pace || measures_tolls_ != other.measures_tolls_ ||
      !preferences().is_like(other.preferences())) {
    std::vector<VertexId> all;
    all.reserve(network_.moves.size());
    for (const VertexId vertex : network_.moves.ids()) all.push_back(vertex);
    return all;
  }
  std::vector<ArcId> arcs = live_->arcs_differing_from(*other.live_);
  preferences().append_arcs_unlike(other.preferences(), arcs);
  other.preferences().append_arcs_unlike(preferences(), arcs);
  for (const ArcId arc : IdRange<ArcId>(std::max(durations_.size(), other.durations_.size()))) {
    const auto duration = [&](const Weighting& each) {
      if (!each.access_.has(arc, AccessFlags::kPaced)) return 0;
      return tailoring_.pace.is_usual() ? each.durations_[arc] : each.usual_cost(arc).duration;
    };
    if (duration(*this) != duration(other)) arcs.push_back(arc);
  }
  return tails_of(std::move(arcs), other);
}

}  // namespace waymark
