#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "engine/base/geo.h"

namespace waymark {

// An R-tree over boxes in space, which are known by their position in the list that it was made from.
class BoxTree {
 public:
  struct Box {
    std::array<float, 3> low;
    std::array<float, 3> high;
  };

  struct Hit {
    double distance_m;
    std::uint32_t box;
  };

  explicit BoxTree(std::span<const Box> boxes);
  ~BoxTree();
  BoxTree(const BoxTree&) = delete;
  BoxTree& operator=(const BoxTree&) = delete;

  // Replaces `hits` with the `count` boxes nearest to `place`, or all there are, nearest first.
  void nearest(const SpacePoint& place, std::size_t count, std::vector<Hit>& hits) const;

  std::vector<std::uint32_t> overlapping(const Box& box) const;

 private:
  struct Tree;
  std::unique_ptr<Tree> tree_;
};

}  // namespace waymark
