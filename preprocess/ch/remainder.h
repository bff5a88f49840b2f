#pragma once

#include <algorithm>
#include <array>
#include <span>

#include "engine/base/workers.h"
#include "engine/ch/hierarchy.h"

namespace waymark {

// A vertex's number in the Remainder, which changes as that shrinks.
enum class Slot : std::uint32_t {};

// An edge of the Remainder, as one of its ends sees it.
struct Link {
  Slot head;
  Weight cost;
  VertexId middle;     // The vertex that a shortcut skips, or kNone.
  std::uint32_t hops;  // How many of the graph's edges it stands for.
};

struct Shortcut {
  Slot tail;
  Link link;
};

// The vertices not yet contracted, with one link at most from each to each other. It is rebuilt after every round,
// so it stays dense in memory and never changes while threads search it.
class Remainder {
 public:
  explicit Remainder(const Graph& graph);

  std::size_t size() const { return sides_[0].ranges.size(); }
  IdRange<Slot> slots() const { return IdRange<Slot>(size()); }

  std::span<const Link> links(Slot slot, Direction direction) const { return sides_[index(direction)].of(slot); }
  std::span<const Link> out(Slot slot) const { return links(slot, Direction::kForward); }
  std::span<const Link> in(Slot slot) const { return links(slot, Direction::kBackward); }

  // Adds the shortcuts, and gives each vertex its `new_slots`: rising from 0, or kNone to remove it.
  void shrink(const IdArray<Slot, Slot>& new_slots, std::size_t new_size,
              std::span<const std::vector<Shortcut>> shortcuts, const Workers& workers);

  // Removes the links for which `is_useless(tail, head, cost)` holds.
  template <class Predicate>
  void remove_links(const Predicate& is_useless) {
    for (const Slot slot : slots()) {
      sides_[0].remove_if(slot, [&](const Link& link) { return is_useless(slot, link.head, link.cost); });
      sides_[1].remove_if(slot, [&](const Link& link) { return is_useless(link.head, slot, link.cost); });
    }
  }

 private:
  struct Range {
    std::uint32_t begin;
    std::uint32_t end;
  };

  // The links of one direction.
  struct Side {
    IdArray<Slot, Range> ranges;
    Array<Link> links;

    std::span<const Link> of(Slot slot) const {
      return {links.data() + ranges[slot].begin, links.data() + ranges[slot].end};
    }

    // Turns the sizes noted in each range's `end` into empty ranges with that much room.
    void make_room();
    void copy_survivors(const Side& old, const IdArray<Slot, Slot>& new_slots, const Workers& workers);
    void add_or_improve(Slot slot, const Link& link);

    template <class Predicate>
    void remove_if(Slot slot, const Predicate& predicate) {
      Range& range = ranges[slot];
      range.end = static_cast<std::uint32_t>(
          std::remove_if(links.data() + range.begin, links.data() + range.end, predicate) - links.data());
    }
  };

  static Side side_of(const Graph& graph);

  std::array<Side, 2> sides_;
};

}  // namespace waymark
