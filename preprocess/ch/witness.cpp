#include "preprocess/ch/witness.h"

#include "engine/search/search.h"

namespace waymark {
namespace {

Weight lightest_link(std::span<const Link> links, Slot except) {
  Weight lightest = kInfinity;
  for (const Link& link : links) lightest = std::min(lightest, link.head == except ? kInfinity : link.cost);
  return lightest;
}

}  // namespace

inline void WitnessSearch::reach(Slot slot, Weight weight) {
  label_of(slot) = {slot, weight};
  reached_.push_back(slot);
  queue_.push(static_cast<std::uint32_t>(weight), slot);
}

void WitnessSearch::start_at(Slot source) {
  for (const Slot slot : reached_) label_of(slot) = {};
  reached_.clear();
  queue_.clear();
  reach(source, 0);
}

inline bool WitnessSearch::settle_next(const Remainder& graph, const IdArray<Slot, std::uint8_t>& leaving, Slot middle,
                                       Weight heaviest) {
  const auto [tail, weight] = std::pair(queue_.min_vertex(), static_cast<Weight>(queue_.min_key()));
  queue_.pop();
  if (weight > weight_of(tail)) return false;
  // Two vertices that leave together must not be each other's witness, so a path through one has to be lighter.
  const Weight base = weight + leaving[tail];
  for (const Link& link : graph.out(tail)) {
    if (base + link.cost < std::min(weight_of(link.head), heaviest + 1) && link.head != middle)
      reach(link.head, base + link.cost);
  }
  return true;
}

[[gnu::flatten]] void WitnessSearch::find_shortcuts(const Remainder& graph, const IdArray<Slot, std::uint8_t>& leaving,
                                                    Slot middle, std::size_t most_settled, Passages& needed) {
  // A witness ends with some other link into its target, so the search can stop that much earlier.
  const auto outs = graph.out(middle);
  Weight heaviest_out = 0;
  last_steps_.clear();
  for (const Link& out : outs) {
    const Weight lightest = lightest_link(graph.in(out.head), middle);
    last_steps_.push_back(lightest);
    if (lightest < kInfinity) heaviest_out = std::max(heaviest_out, out.cost);
  }

  for (const Link& in : graph.in(middle)) {
    std::size_t settled = 0;
    // One search serves all targets, and goes only as far as the one in question needs.
    start_at(in.head);
    for (std::size_t i = 0; i < outs.size(); ++i) {
      if (outs[i].head == in.head) continue;
      const Weight through_middle = in.cost + outs[i].cost;
      while (weight_of(outs[i].head) > std::min(through_middle, kInfinity - 1)) {
        if (queue_.empty() || std::cmp_greater(queue_.min_key(), through_middle - last_steps_[i]) ||
            settled >= most_settled) {
          needed.emplace_back(&in, &outs[i]);
          break;
        }
        settled += settle_next(graph, leaving, middle, in.cost + heaviest_out) ? 1 : 0;
      }
    }
  }
}

Array<Weight> all_pairs_weights(const Remainder& graph, const Workers& workers) {
  constexpr std::size_t kRowsPerBlock = 16;
  const std::size_t size = graph.size();
  Array<Weight> weights(size * size, kInfinity);
  workers.for_blocks(size, kRowsPerBlock, [&](std::size_t begin, std::size_t end) {
    Search<Slot, Weight, DenseMap> search(size);
    for (std::size_t row = begin; row < end; ++row) {
      search.clear();
      search.offer(id_at<Slot>(row), 0);
      while (!search.done()) {
        const Slot slot = search.pop();
        weights[row * size + index(slot)] = search.cost(slot);
        search.relax(slot, graph.out(slot));
      }
    }
  });
  return weights;
}

}  // namespace waymark
