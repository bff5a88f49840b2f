#include "engine/snap/box_tree.h"

#include <algorithm>
#include <limits>
#include <numeric>

namespace waymark {
namespace {

using Box = BoxTree::Box;
constexpr std::size_t kFanOut = BoxTree::kFanOut;
constexpr float kNowhereM = 1e9F;
constexpr Box kEmpty = {{kNowhereM, kNowhereM, kNowhereM}, {-kNowhereM, -kNowhereM, -kNowhereM}};

void extend(Box& box, const Box& other) {
  for (std::size_t axis = 0; axis < 3; ++axis) {
    box.low[axis] = std::min(box.low[axis], other.low[axis]);
    box.high[axis] = std::max(box.high[axis], other.high[axis]);
  }
}

// Cuts across the longest side, again and again. Each first part has a power of two, so no node straddles a cut.
void arrange(std::span<const Box> boxes, std::span<std::uint32_t> order) {
  if (order.size() <= kFanOut) return std::sort(order.begin(), order.end());
  Box all = kEmpty;
  for (const std::uint32_t box : order) extend(all, {boxes[box].low, boxes[box].low});
  const std::size_t axis = std::ranges::max(std::array<std::size_t, 3>{0, 1, 2}, {},
                                            [&](std::size_t i) { return all.high[i] - all.low[i]; });
  const std::size_t first = std::bit_floor(order.size() - 1);
  std::nth_element(order.begin(), order.begin() + static_cast<std::ptrdiff_t>(first), order.end(),
                   [&](std::uint32_t one, std::uint32_t other) {
                     return std::pair(boxes[one].low[axis] + boxes[one].high[axis], one) <
                            std::pair(boxes[other].low[axis] + boxes[other].high[axis], other);
                   });
  arrange(boxes, order.first(first));
  arrange(boxes, order.subspan(first));
}

BoxTree::Place child_of(BoxTree::Place node, std::size_t slot) {
  return {node.level - 1, static_cast<std::uint32_t>(node.number * kFanOut + slot)};
}

unsigned lacking_children(const BoxTree::Node& node) {
  unsigned lacking = 0;
  for (std::size_t slot = 0; slot < kFanOut; ++slot) lacking |= node.low[0][slot] == kNowhereM ? 1U << slot : 0;
  return lacking;
}

}  // namespace

BoxTree::BoxTree(std::span<const Box> boxes, Array<std::uint32_t>& order) {
  order.resize(boxes.size());
  std::iota(order.begin(), order.end(), 0U);
  arrange(boxes, order);
  Array<Box> level(boxes.size());
  std::ranges::transform(order, level.begin(), [&](std::uint32_t box) { return boxes[box]; });
  do {
    first_node.push_back(static_cast<std::uint32_t>(nodes.size()));
    Array<Box> above((level.size() + kFanOut - 1) / kFanOut, kEmpty);
    level.resize(above.size() * kFanOut, kEmpty);
    for (std::size_t i = 0; i < level.size(); ++i) {
      if (i % kFanOut == 0) nodes.own().emplace_back();
      for (std::size_t axis = 0; axis < 3; ++axis) {
        nodes.own().back().low[axis][i % kFanOut] = level[i].low[axis];
        nodes.own().back().high[axis][i % kFanOut] = level[i].high[axis];
      }
      extend(above[i / kFanOut], level[i]);
    }
    level = std::move(above);
  } while (level.size() > 1);
}

std::vector<std::uint32_t> BoxTree::overlapping(const Box& box) const {
  std::vector<std::uint32_t> found;
  const auto look_into = [&](const auto& self, Place place) -> void {
    if (place.level == 0) return found.push_back(place.number);
    const Node& node = nodes[position(place)];
    std::array<std::int32_t, kFanOut> misses{};
    for (std::size_t axis = 0; axis < 3; ++axis) {
      for (std::size_t slot = 0; slot < kFanOut; ++slot)
        misses[slot] |= static_cast<int>(node.low[axis][slot] > box.high[axis]) |
                        static_cast<int>(node.high[axis][slot] < box.low[axis]);
    }
    for (std::size_t slot = 0; slot < kFanOut; ++slot) {
      if (misses[slot] == 0) self(self, child_of(place, slot));
    }
  };
  look_into(look_into, root());
  return found;
}

void IdleBoxes::add(const BoxTree& tree, std::uint32_t box) const {
  // NOLINTNEXTLINE(modernize-avoid-c-arrays)
  const auto& masks = masks_.get([&] { return std::make_unique<std::atomic<std::uint8_t>[]>(tree.nodes.size()); });
  for (BoxTree::Place place = {0, box}; place.level < tree.root().level;) {
    const auto bit = static_cast<std::uint8_t>(1U << place.number % kFanOut);
    place = {place.level + 1, static_cast<std::uint32_t>(place.number / kFanOut)};
    const unsigned idle = masks[tree.position(place)].fetch_or(bit, std::memory_order_relaxed) | bit;
    if ((idle | lacking_children(tree.nodes[tree.position(place)])) != UINT8_MAX) return;
  }
}

NearestBoxes::NearestBoxes(const BoxTree& tree, const IdleBoxes& idle, const SpacePoint& place)
    : tree_(tree),
      idle_(idle),
      place_{static_cast<float>(place.x), static_cast<float>(place.y), static_cast<float>(place.z)} {
  constexpr std::size_t kUsualMost = 64;
  heap_.reserve(kUsualMost);
  heap_.push_back({0, tree.root()});
}

// A key bounds tan(a / 2) squared from below, for the angle `a` at the Earth's centre. That is the chord to the place
// over the chord to its antipode, squared. The first alone hardly changes on the far side of the Earth.
std::optional<std::uint32_t> NearestBoxes::next(double within_m) {
  constexpr double kRounding = 1 + 1e-5;
  const double tangent = std::tan(std::min(within_m / kEarthRadiusM, std::numbers::pi) / 2);
  const auto limit = static_cast<float>(tangent * tangent * kRounding);
  while (!heap_.empty() && heap_.front().key <= limit) {
    std::ranges::pop_heap(heap_, std::greater(), &Entry::key);
    const BoxTree::Place place = heap_.back().place;
    heap_.pop_back();
    if (place.level == 0) return place.number;
    open(place, limit);
  }
  return std::nullopt;
}

void NearestBoxes::open(BoxTree::Place node, float limit) {
  const BoxTree::Node& boxes = tree_.nodes[tree_.position(node)];
  std::array<float, kFanOut> least{};
  std::array<float, kFanOut> most{};
  for (std::size_t axis = 0; axis < 3; ++axis) {
    for (std::size_t slot = 0; slot < kFanOut; ++slot) {
      const float low = boxes.low[axis][slot];
      const float high = boxes.high[axis][slot];
      const float to_place = std::max(std::max(low - place_[axis], place_[axis] - high), 0.0F);
      const float to_antipode = std::max(high + place_[axis], -place_[axis] - low);
      least[slot] += to_place * to_place;
      most[slot] += to_antipode * to_antipode;
    }
  }
  const unsigned skipped = lacking_children(boxes) | idle_.among_children(tree_.position(node));
  for (std::size_t slot = 0; slot < kFanOut; ++slot) {
    const float key = least[slot] / most[slot];
    if (key > limit || (skipped >> slot & 1U) != 0) continue;
    heap_.push_back({key, child_of(node, slot)});
    std::ranges::push_heap(heap_, std::greater(), &Entry::key);
  }
}

}  // namespace waymark
