#include "engine/ch/ch_query.h"

#include <algorithm>

namespace waymark {
namespace {

Rank root_of(Climb& climb, Rank rank) {
  while (climb.search().parent(rank) != kNone<Rank>) rank = climb.search().parent(rank);
  return rank;
}

}  // namespace

Weight ChQuery::search(Seeds sources, Seeds targets) {
  forward_.start(hierarchy_, Direction::kForward, sources);
  backward_.start(hierarchy_, Direction::kBackward, targets);
  // Once the climbs have met, as they soon do on a short trip, nothing heavier matters.
  Weight limit = kInfinity;
  const auto step = [&](Climb& near, Climb& far) {
    if (!near.step(limit)) return false;
    if (near.hubs().empty()) return true;
    const Hub& latest = near.hubs().back();
    limit = std::min(limit, latest.cost.weight + far.search().weight(latest.rank));
    return true;
  };
  // Taking turns lets each climb's memory arrive while the other works.
  for (bool busy = true; busy;) {
    busy = step(forward_, backward_);
    busy |= step(backward_, forward_);
  }
  forward_.finish();
  backward_.finish();
  // Each entrance left costs a row of the table. More pruning would wait for more memory than it saves.
  forward_.prune_entrances(1);

  best_ = kUnreachable;
  for (const Hub& hub : forward_.hubs()) meet_at(hub.rank);

  top_weight_ = kInfinity;
  for (const Hub& entry : forward_.entrances()) {
    if (entry.cost.weight > best_.weight) continue;
    Weight rest = kInfinity;
    for (const Hub& exit : backward_.entrances()) {
      rest = std::min(rest, hierarchy_.top_weight(entry.rank, exit.rank) + exit.cost.weight);
    }
    const Weight weight = entry.cost.weight + rest;
    if (weight < top_weight_) entries_.clear();
    if (weight <= top_weight_) entries_.push_back(entry);
    top_weight_ = std::min(top_weight_, weight);
  }
  return std::min(best_.weight, top_weight_);
}

void ChQuery::meet_at(Rank rank) {
  const auto* behind = backward_.search().find(rank);
  if (behind == nullptr) return;
  const auto* ahead = forward_.search().find(rank);
  if (ahead == nullptr || ahead->cost + behind->cost >= best_) return;
  best_ = ahead->cost + behind->cost;
  summit_ = rank;
}

ChQuery::Path ChQuery::choose_path() {
  if (top_weight_ <= best_.weight) {
    exits_.clear();
    for (const Hub& exit : backward_.entrances()) {
      const auto joins = [&](const Hub& entry) {
        return hierarchy_.top_weight(entry.rank, exit.rank) + entry.cost.weight == top_weight_ - exit.cost.weight;
      };
      if (std::ranges::any_of(entries_, joins)) exits_.push_back(exit);
    }
    climb_top(forward_, Direction::kForward, entries_, exits_);
    climb_top(backward_, Direction::kBackward, exits_, entries_);
  }
  return {best_, root_of(forward_, summit_), root_of(backward_, summit_)};
}

// Resumes a climb inside the top. The table tells which edges lie on a lightest path, so only those are followed.
void ChQuery::climb_top(Climb& climb, Direction direction, std::span<const Hub> starts, std::span<const Hub> ends) {
  auto& search = climb.search();
  const auto expand = [&](Rank rank) {
    meet_at(rank);
    const Cost base = search.cost(rank);
    hierarchy_.record(rank).for_each_edge(rank, direction, [&](const ChEdge& edge) {
      const Cost cost = base + edge.cost;
      const auto completes = [&](const Hub& end) {
        return hierarchy_.top_weight(edge.head, end.rank, direction) + end.cost.weight == top_weight_ - cost.weight;
      };
      if (std::ranges::any_of(ends, completes)) search.offer(edge.head, cost, rank);
    });
  };
  for (const Hub& start : starts) expand(start.rank);
  while (!search.done()) expand(search.pop());
}

// Writing both and keeping one is quicker than a branch, which would be taken at random.
inline void ChQuery::place(const Record::Halves& halves, std::uint32_t link) {
  links_[link].payload = halves.payload;
  shortcuts_[shortcut_count_] = {halves.first.record, halves.first.number, halves.second.number, link};
  shortcut_count_ += halves.is_original ? 0 : 1;
  hierarchy_.records.prefetch(halves.first.record & -static_cast<std::uint32_t>(!halves.is_original), 2);
}

std::span<const std::uint32_t> ChQuery::unpack() {
  edges_.clear();
  const auto add_chain = [&](Climb& climb, Direction direction) {
    for (Rank upper = summit_, lower{}; (lower = climb.search().parent(upper)) != kNone<Rank>; upper = lower)
      edges_.push_back(hierarchy_.record(lower).edge_to(upper, lower, direction));
  };
  add_chain(forward_, Direction::kForward);
  std::ranges::reverse(edges_);
  add_chain(backward_, Direction::kBackward);

  // Breadth first, into a linked list. Depth first would wait for each shortcut's memory in turn.
  std::uint32_t link_count = 0;
  const auto add_link = [&](std::uint32_t next) {
    if (link_count == links_.size()) {
      links_.resize(2 * links_.size());
      shortcuts_.resize(2 * links_.size());
    }
    links_[link_count].next = next;
    return link_count++;
  };
  shortcut_count_ = 0;
  for (const auto [record, number] : edges_)
    place(Record(hierarchy_.records, record).halves(number), add_link(link_count + 1));
  for (std::size_t i = 0; i < shortcut_count_; ++i) {
    const auto [middle, first, second, link] = shortcuts_[i];
    const Record record(hierarchy_.records, middle);
    const std::uint32_t added = add_link(links_[link].next);
    links_[link].next = added;
    place(record.halves(first), link);
    place(record.halves(second), added);
  }

  payloads_.resize(link_count);
  std::uint32_t link = 0;
  for (std::uint32_t& payload : payloads_) payload = links_[std::exchange(link, links_[link].next)].payload;
  return payloads_;
}

void ChQuery::add_to(SearchStats& stats) {
  forward_.search().add_to(stats);
  backward_.search().add_to(stats);
}

}  // namespace waymark
