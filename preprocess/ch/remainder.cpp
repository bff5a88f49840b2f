#include "preprocess/ch/remainder.h"

namespace waymark {
namespace {

constexpr std::size_t kSlotsPerCopy = 8192;

// A side takes twice its memory while it is rebuilt. Both at once would set a large build's peak.
constexpr std::size_t kLargestRebuiltAtOnce = 1'000'000;

}  // namespace

void Remainder::Side::make_room() {
  std::size_t total = 0;
  for (Range& range : ranges) {
    const auto begin = static_cast<std::uint32_t>(total);
    total += range.end;
    range = {begin, begin};
  }
  links.resize(checked_count(total, "shortcuts"));
}

void Remainder::Side::add_or_improve(Slot slot, const Link& link) {
  Range& range = ranges[slot];
  for (std::uint32_t i = range.begin; i < range.end; ++i) {
    if (links[i].head != link.head) continue;
    if (link.cost < links[i].cost) links[i] = link;
    return;
  }
  links[range.end++] = link;
}

Remainder::Side Remainder::side_of(const Graph& graph) {
  Side side;
  side.ranges.reserve(graph.size());
  for (const VertexId vertex : graph.ids())
    side.ranges.push_back({0, static_cast<std::uint32_t>(graph[vertex].size())});
  side.make_room();
  for (const VertexId vertex : graph.ids()) {
    for (const Edge& edge : graph[vertex]) {
      if (edge.head != vertex)
        side.add_or_improve(id_at<Slot>(index(vertex)), {id_at<Slot>(index(edge.head)), edge.cost, kNone<VertexId>, 1});
    }
  }
  return side;
}

// In this order, the reversed graph is gone before both sides take memory.
Remainder::Remainder(const Graph& graph) {
  sides_[index(Direction::kBackward)] = side_of(reversed(graph));
  sides_[index(Direction::kForward)] = side_of(graph);
}

void Remainder::Side::copy_survivors(const Side& old, const IdArray<Slot, Slot>& new_slots, const Workers& workers) {
  workers.for_blocks(new_slots.size(), kSlotsPerCopy, [&](std::size_t begin, std::size_t end) {
    for (const Slot slot : IdRange(id_at<Slot>(begin), id_at<Slot>(end))) {
      if (new_slots[slot] == kNone<Slot>) continue;
      std::uint32_t filled = ranges[new_slots[slot]].end;
      for (Link link : old.of(slot)) {
        link.head = new_slots[link.head];
        links[filled] = link;
        filled += link.head != kNone<Slot> ? 1 : 0;
      }
      ranges[new_slots[slot]].end = filled;
    }
  });
}

// Both sides see the shortcuts in the same order, so they agree on which of two equal ones stays.
void Remainder::shrink(const IdArray<Slot, Slot>& new_slots, std::size_t new_size,
                       std::span<const std::vector<Shortcut>> shortcuts, const Workers& workers) {
  const auto rebuild = [&](Direction direction) {
    const auto for_each_shortcut = [&](const auto& visit) {
      for (const std::vector<Shortcut>& block : shortcuts) {
        for (auto [tail, link] : block) {
          if (direction == Direction::kBackward) std::swap(tail, link.head);
          link.head = new_slots[link.head];
          visit(new_slots[tail], link);
        }
      }
    };
    Side& side = sides_[index(direction)];
    const Side old = std::exchange(side, {});
    side.ranges.reserve(new_size);
    for (const Slot slot : new_slots.ids()) {
      if (new_slots[slot] != kNone<Slot>) side.ranges.push_back({0, static_cast<std::uint32_t>(old.of(slot).size())});
    }
    for_each_shortcut([&](Slot slot, const Link& /*link*/) { ++side.ranges[slot].end; });
    side.make_room();
    side.copy_survivors(old, new_slots, workers);
    for_each_shortcut([&](Slot slot, const Link& link) { side.add_or_improve(slot, link); });
  };
  if (size() < kLargestRebuiltAtOnce)
    return workers.both([&] { rebuild(Direction::kForward); }, [&] { rebuild(Direction::kBackward); });
  rebuild(Direction::kForward);
  rebuild(Direction::kBackward);
}

}  // namespace waymark
