#include "engine/cch/unpacker.h"

#include <algorithm>
#include <utility>

#include "engine/graph/direction.h"

namespace waymark {

// Level by level, into a linked list. Depth first would wait for each shortcut's memory in turn.
std::vector<ArcId> Unpacker::unpack(const Dissection& dissection, const Metric& metric, std::span<const Hop> hops) {
  dissection_ = &dissection;
  metric_ = &metric;
  links_.clear();
  pending_.clear();
  for (std::uint32_t link = 0; link < hops.size(); ++link) {
    links_.push_back({hops[link], link + 1});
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
  for (ArcId& arc : arcs) arc = links_[std::exchange(link, links_[link].next)].hop.via.arc();
  return arcs;
}

void Unpacker::note(std::uint32_t link) {
  if (links_[link].hop.via.is_arc()) return;
  dissection_->places.prefetch(index(links_[link].hop.via.middle()));
  pending_.push_back(link);
}

Unpacker::Shortcut Unpacker::locate(std::uint32_t link) const {
  const Dissection::Place middle = dissection_->places[links_[link].hop.via.middle()];
  const Dissection::Front& front = dissection_->fronts[middle.front];
  const MetricBlock& block = (*metric_)[front.block];
  Shortcut shortcut = {link, front.depth_of(middle.position), &block};
  for (std::size_t i = 0; i < block.sides.size(); ++i) {
    const std::uint32_t first = shortcut.first_edges[i] =
        block.sides[i].first_edge(middle.position - block.first_position);
    block.sides[i].edges.view().prefetch(first);
    block.sides[i].vias.view().prefetch(first);
  }
  return shortcut;
}

void Unpacker::split(const Shortcut& shortcut) {
  const auto half = [&](Direction direction, Depth upper) {
    const MetricBlock::Side& side = shortcut.block->sides[index(direction)];
    std::uint32_t edge = shortcut.first_edges[index(direction)];
    while (side.edges.view()[edge].first != upper) ++edge;
    return side.via_of(edge);
  };
  const auto [whole, next] = links_[shortcut.link];
  const auto added = static_cast<std::uint32_t>(links_.size());
  links_[shortcut.link] = {{half(Direction::kBackward, whole.from), whole.from, shortcut.middle}, added};
  links_.push_back({{half(Direction::kForward, whole.to), shortcut.middle, whole.to}, next});
  note(shortcut.link);
  note(added);
}

}  // namespace waymark
