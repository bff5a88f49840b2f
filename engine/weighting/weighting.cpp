#include "engine/weighting/weighting.h"

#include <algorithm>
#include <cstring>
#include <iterator>

namespace waymark {
namespace {

bool closes(std::span<const Stretch> stretches, std::int32_t from, std::int32_t to) {
  return std::ranges::any_of(stretches, [&](const Stretch& s) { return s.is_closed() && s.from < to && from < s.to; });
}

// Calls `visit` with each position at which the arrays differ in a bit of `mask`.
template <class Byte, class Visit>
void for_each_difference(const Array<Byte>& a, const Array<Byte>& b, unsigned mask, const Visit& visit) {
  constexpr std::size_t kChunk = 256;
  for (std::size_t first = 0; first < a.size(); first += kChunk) {
    const std::size_t size = std::min(kChunk, a.size() - first);
    if (std::memcmp(&a[first], &b[first], size) == 0) continue;
    for (std::size_t i = first; i < first + size; ++i) {
      if (((static_cast<unsigned>(a[i]) ^ static_cast<unsigned>(b[i])) & mask) != 0) visit(i);
    }
  }
}

}  // namespace

Weighting::Weighting(const Network& network, AccessFlags access, std::shared_ptr<const Stretches> live,
                     Stretches avoided, Durations durations)
    : network_(network),
      access_(std::move(access)),
      live_(std::move(live)),
      avoided_(std::move(avoided)),
      durations_(std::move(durations)) {
  for (std::uint8_t& flags : access_.arcs)
    flags &= static_cast<std::uint8_t>(~(AccessFlags::kCut | AccessFlags::kLive));
  for (const Stretch& stretch : *live_)
    access_.arcs[stretch.arc] |= stretch.is_closed() ? AccessFlags::kCut : AccessFlags::kLive;
  for (const Stretch& stretch : avoided_) access_.arcs[stretch.arc] |= AccessFlags::kCut;
}

bool Weighting::is_open(ArcId arc, std::int32_t from, std::int32_t to) const {
  if (!access_.has(arc, AccessFlags::kCut)) return admits(arc);
  return admits(arc) && !closes(stretches_on(*live_, arc), from, to) && !closes(stretches_on(avoided_, arc), from, to);
}

Cost Weighting::cost(ArcId arc, std::int32_t from, std::int32_t to) const {
  if (!is_open(arc, from, to)) return kUnreachable;
  const auto live = access_.has(arc, AccessFlags::kLive) ? stretches_on(*live_, arc) : std::span<const Stretch>();
  const Cost whole = usual_cost(arc);
  return cost_up_to(network_, whole, to, live) - cost_up_to(network_, whole, from, live);
}

Cost cost_up_to(const Network& network, Cost whole, std::int32_t offset, std::span<const Stretch> live) {
  const Cost usual = share_up_to(whole, offset);
  std::int64_t weight = usual.weight;
  std::int64_t duration = usual.duration;
  for (const Stretch& stretch : live) {
    if (stretch.is_closed() || stretch.from >= offset) continue;
    const std::int32_t end = std::min(offset, stretch.to);
    const Cost replaced = share_up_to(whole, end) - share_up_to(whole, stretch.from);
    const std::int64_t taken = std::int64_t{stretch.duration} * (end - stretch.from) / (stretch.to - stretch.from);
    duration += taken - replaced.duration;
    // The profile's dislike of the road stays.
    if (network.weighs_distance == 0)
      weight += (whole.duration > 0 ? taken * whole.weight / whole.duration : taken) - replaced.weight;
  }
  const auto ticks = [](std::int64_t value) {
    return static_cast<Weight>(std::min<std::int64_t>(value, kHeaviestArc));
  };
  return {ticks(weight), ticks(duration), offset};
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

bool Weighting::opens_same_as(const Weighting& other) const {
  bool differs = false;
  const auto note = [&](std::size_t /*position*/) { differs = true; };
  for_each_difference<std::uint8_t>(access_.arcs, other.access_.arcs, AccessFlags::kBarred | AccessFlags::kCut, note);
  for_each_difference(access_.turns, other.access_.turns, UINT8_MAX, note);
  return !differs;
}

std::vector<VertexId> Weighting::vertices_differing_from(const Weighting& other) const {
  std::vector<VertexId> vertices;
  std::vector<bool> is_listed(network_.exits.size());
  const auto add_tails_of = [&](ArcId arc) {
    const JunctionId junction = network_.from(arc);
    if (is_listed[index(junction)]) return;
    is_listed[index(junction)] = true;
    for (const VertexId vertex : network_.vertices_at(junction)) vertices.push_back(vertex);
  };
  for_each_difference<std::uint8_t>(access_.arcs, other.access_.arcs, AccessFlags::kBarred | AccessFlags::kCut,
                                    [&](std::size_t arc) { add_tails_of(id_at<ArcId>(arc)); });
  for (const ArcId arc : IdRange<ArcId>(std::max(durations_.size(), other.durations_.size()))) {
    const auto duration = [&](const Weighting& each) {
      return each.access_.has(arc, AccessFlags::kPaced) ? each.durations_[arc] : 0;
    };
    if (duration(*this) != duration(other)) add_tails_of(arc);
  }
  std::size_t tail = 0;
  for_each_difference(access_.turns, other.access_.turns, UINT8_MAX, [&](std::size_t move) {
    while (network_.moves.first[tail + 1] <= move) ++tail;
    vertices.push_back(id_at<VertexId>(tail));
  });
  Stretches changed;
  if (live_ != other.live_) std::ranges::set_symmetric_difference(*live_, *other.live_, std::back_inserter(changed));
  for (const Stretch& stretch : changed) add_tails_of(stretch.arc);
  return vertices;
}

}  // namespace waymark
