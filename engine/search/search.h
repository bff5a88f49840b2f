#pragma once

#include <algorithm>
#include <cstdint>
#include <utility>

#include "engine/base/cost.h"
#include "engine/base/id_map.h"
#include "engine/search/queue.h"
#include "waymark/algorithm.h"

namespace waymark {

inline void add_stats(SearchStats& total, const SearchStats& part) {
  total.settled += part.settled;
  total.peak_queue = std::max(total.peak_queue, part.peak_queue);
}

struct NoPotential {
  template <class Vertex>
  Weight operator()(Vertex /*vertex*/) const {
    return 0;
  }
};

// The one search core. It settles vertices in order of weight plus potential; the caller owns the loop, and with it
// the graph, the direction and the moment to stop:
//
//   while (!search.done()) {
//     const auto vertex = search.pop();
//     search.relax(vertex, graph[vertex]);
//   }
//
// A potential must lie in [0, kInfinity]. Unless it is consistent, a vertex may be settled again. One object serves
// search after search, keeping its memory.
template <class Vertex, class Value, template <class, class> class Map, bool kLightestFirst = false>
class Search {
 public:
  struct Label {
    Value cost;
    Vertex parent;      // kNone at a seed.
    std::uint32_t key;  // Of its live queue entry, or kSettled.
  };

  Search() = default;
  explicit Search(std::size_t vertex_count) : labels_(vertex_count) {}

  void clear() {
    labels_.clear();
    stop();
    settled_ = 0;
    peak_queue_ = 0;
  }

  // Offers `vertex` at `cost`, and tells whether that is the best so far. A seed has no parent.
  template <class Potential = NoPotential>
  bool offer(Vertex vertex, Value cost, Vertex parent = kNone<Vertex>, const Potential& potential = {}) {
    Label* const label = improve(vertex, cost, parent);
    if (label == nullptr) return false;
    label->key = static_cast<std::uint32_t>(weight_of(cost) + potential(vertex));
    const auto weight = static_cast<std::uint32_t>(weight_of(cost));
    std::exchange(is_min_spent_, false) ? queue_.replace_min(label->key, vertex, weight)
                                        : queue_.push(label->key, vertex, weight);
    return true;
  }

  // Like `offer`, for a vertex that the search is not to go on from. Tells whether it is reached for the first time.
  bool note(Vertex vertex, Value cost, Vertex parent) {
    const Label* const label = improve(vertex, cost, parent);
    return label != nullptr && label->key == kNew;
  }

  template <class Edges, class Potential = NoPotential>
  void relax(Vertex tail, const Edges& edges, const Potential& potential = {}) {
    const Value base = cost(tail);
    for (const auto& edge : edges) offer(edge.head, base + edge.cost, tail, potential);
  }

  // Forgets the vertices that wait, and keeps all labels.
  void stop() {
    queue_.clear();
    is_min_spent_ = false;
  }

  // Must be false right before `min_key` or `pop`.
  bool done() {
    if (std::exchange(is_min_spent_, false)) queue_.pop();
    for (; !queue_.empty(); queue_.pop()) {
      if (labels_.at(queue_.min_vertex()).key == queue_.min_key()) return false;
    }
    return true;
  }

  std::int64_t min_key() const { return queue_.min_key(); }

  Vertex pop() {
    const Vertex vertex = queue_.min_vertex();
    peak_queue_ = std::max(peak_queue_, queue_.size());
    is_min_spent_ = true;
    labels_.at(vertex).key = kSettled;
    ++settled_;
    return vertex;
  }

  // These two serve to fetch memory early. The first is what `pop` will probably give, or kNone.
  Vertex upcoming() { return done() ? kNone<Vertex> : queue_.min_vertex(); }
  [[gnu::always_inline]] void prefetch(Vertex vertex) const { labels_.prefetch(vertex); }

  // Null if the vertex has not been reached.
  const Label* find(Vertex vertex) const { return labels_.find(vertex); }

  // kInfinity if the vertex has not been reached.
  Weight weight(Vertex vertex) const {
    const auto [reached, label] = labels_.peek(vertex);
    return std::max(weight_of(label.cost), reached ? 0 : kInfinity);
  }

  bool is_settled(Vertex vertex) const {
    const Label* const label = find(vertex);
    return label != nullptr && label->key == kSettled;
  }

  // These two need a reached vertex.
  Value cost(Vertex vertex) { return labels_.at(vertex).cost; }
  Vertex parent(Vertex vertex) { return labels_.at(vertex).parent; }

  std::size_t queue_size() const { return queue_.size() - (is_min_spent_ ? 1 : 0); }
  std::size_t peak_queue() const { return peak_queue_; }
  std::size_t settled() const { return settled_; }

  void add_to(SearchStats& stats) const { add_stats(stats, {.settled = settled_, .peak_queue = peak_queue_}); }

 private:
  static constexpr std::uint32_t kSettled = UINT32_MAX;
  static constexpr std::uint32_t kNew = UINT32_MAX - 1;

  Label* improve(Vertex vertex, Value cost, Vertex parent) {
    if (weight_of(cost) >= kInfinity) return nullptr;
    const auto [label, added] = labels_.find_or_add(vertex);
    if (!added && (weight_of(cost) > weight_of(label.cost) || !(cost < label.cost))) return nullptr;
    label = {cost, parent, added ? kNew : kSettled};
    return &label;
  }

  Map<Vertex, Label> labels_;
  Queue<Vertex, kLightestFirst> queue_;
  bool is_min_spent_ = false;  // `pop` leaves its entry, for the next offer to take its place.
  std::size_t settled_ = 0;
  std::size_t peak_queue_ = 0;
};

}  // namespace waymark
