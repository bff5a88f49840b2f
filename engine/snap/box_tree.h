#pragma once

#include <array>
#include <atomic>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "engine/base/geo.h"
#include "engine/base/lazy.h"
#include "engine/base/stored.h"

namespace waymark {

// A packed R-tree over boxes in space, which has no antimeridian and no poles. It has no pointers, so it can be stored:
// the children of node `i` are nodes `8i` to `8i + 7` of the level below, or at the bottom the boxes.
// Boost.Geometry's tree cannot be stored.
struct BoxTree {
  static constexpr std::size_t kFanOut = 8;

  struct Box {
    std::array<float, 3> low;
    std::array<float, 3> high;
  };

  // The boxes of its children, axis by axis. A child that it lacks has an empty one.
  struct Node {
    std::array<std::array<float, kFanOut>, 3> low;
    std::array<std::array<float, kFanOut>, 3> high;
  };

  // A node, or at level 0 a box.
  struct Place {
    std::uint32_t level;
    std::uint32_t number;
  };

  Stored<std::size_t, Node> nodes;
  Array<std::uint32_t> first_node;  // By level, from 1 up to the root's.

  BoxTree() = default;
  // Leaves in `order` the boxes' positions in the order of their numbers in the tree. Needs at least one.
  BoxTree(std::span<const Box> boxes, Array<std::uint32_t>& order);

  Place root() const { return {static_cast<std::uint32_t>(first_node.size()), 0}; }
  std::size_t position(Place node) const { return first_node[node.level - 1] + node.number; }

  std::vector<std::uint32_t> overlapping(const Box& box) const;
};

// The boxes that searches need not look into, and the nodes that hold only such. Safe to use from many threads.
class IdleBoxes {
 public:
  void add(const BoxTree& tree, std::uint32_t box) const;

  // A bit for each child of a node.
  unsigned among_children(std::size_t position) const {
    const auto* const masks = masks_.peek();
    return masks != nullptr ? (*masks)[position].load(std::memory_order_relaxed) : 0;
  }

 private:
  Lazy<std::unique_ptr<std::atomic<std::uint8_t>[]>> masks_;  // NOLINT(modernize-avoid-c-arrays)
};

// Hands out a tree's boxes by their distance from a place, along the Earth's surface.
class NearestBoxes {
 public:
  NearestBoxes(const BoxTree& tree, const IdleBoxes& idle, const SpacePoint& place);

  // Nothing if all that are left lie farther off. `within_m` must not grow from call to call.
  std::optional<std::uint32_t> next(double within_m);

 private:
  struct Entry {
    float key;
    BoxTree::Place place;
  };

  void open(BoxTree::Place node, float limit);

  const BoxTree& tree_;
  const IdleBoxes& idle_;
  std::array<float, 3> place_;
  std::vector<Entry> heap_;
};

}  // namespace waymark
