#include "preprocess/ch/witness.h"

namespace waymark {
namespace {

Weight lightest_link(std::span<const Link> links, Slot except) {
  Weight lightest = kInfinity;
  for (const Link& link : links) lightest = std::min(lightest, link.head == except ? kInfinity : link.cost);
  return lightest;
}

}  // namespace

void WitnessSearch::find_shortcuts(const Remainder& graph, const IdArray<Slot, std::uint8_t>& leaving, Slot middle,
                                   std::size_t most_settled, Passages& needed) {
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
    const auto settle_next = [&] {
      const Slot tail = search_.pop();
      // Two vertices that leave together must not be each other's witness, so a path through one has to be lighter.
      const Weight base = search_.cost(tail) + leaving[tail];
      for (const Link& link : graph.out(tail)) {
        if (link.head != middle && base + link.cost <= in.cost + heaviest_out)
          search_.offer(link.head, base + link.cost);
      }
    };
    // One search serves all targets, and goes only as far as the one in question needs.
    search_.clear();
    search_.offer(in.head, 0);
    for (std::size_t i = 0; i < outs.size(); ++i) {
      const Weight through_middle = in.cost + outs[i].cost;
      const auto has_witness = [&] {
        const auto* label = search_.find(outs[i].head);
        return label != nullptr && label->cost <= through_middle;
      };
      while (!has_witness()) {
        if (search_.done() || search_.min_key() > through_middle - last_steps_[i] ||
            search_.settled() >= most_settled) {
          needed.emplace_back(&in, &outs[i]);
          break;
        }
        settle_next();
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
