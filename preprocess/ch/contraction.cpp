#include "preprocess/ch/contraction.h"

#include <fmt/format.h>

#include <cmath>

#include "engine/base/pool.h"
#include "preprocess/ch/witness.h"

namespace waymark {
namespace {

// Only this share of the vertices, the least important, may leave in a round.
constexpr double kShareConsidered = 0.4;

// A missed witness only nudges a score, but leaves a needless shortcut for good.
constexpr std::size_t kSettledToScore = 20;
constexpr std::size_t kSettledToContract = 300;

// Keeps the hierarchy shallow, against its number of shortcuts.
constexpr float kWeightOfLevel = 0.25F;

// A vertex whose neighbours changed is scored again only once this share of its old growth would let it leave.
constexpr float kStaleDiscount = 0.3F;

constexpr std::size_t kSlotsPerBlock = 8192;
constexpr std::size_t kBlocksPerRound = 128;

struct Standing {
  VertexId vertex;
  float growth = 0;                // What contracting it would add, when it was last scored.
  std::uint16_t top_position = 0;  // Its row in the top's table, once there is one.
  std::uint16_t level : 15 = 0;    // The most vertices contracted beneath it, one above another.
  bool is_stale : 1 = true;

  float priority() const {
    return kWeightOfLevel * static_cast<float>(level) + (is_stale ? kStaleDiscount : 1) * growth;
  }
};

// Contracts in rounds. Each takes vertices that are less important than all their neighbours, so that no two are
// adjacent and threads can work on them at once. Within a step, no thread reads what another writes.
class Contractor {
 public:
  Contractor(const Graph& graph, const Workers& workers) : workers_(workers), graph_(graph) {
    standings_.reserve(graph.size());
    for (const VertexId vertex : graph.ids()) standings_.push_back({vertex});
    result_.order.reserve(graph.size());
    // Room that is never touched takes no memory, and growing would take twice.
    result_.edges.first.reserve(2 * graph.size() + 1);
    result_.edges.items.reserve(4 * graph.items.size());
  }

  Contraction run(const Progress& progress) && {
    const auto size = static_cast<double>(graph_.size());
    const auto top_size = static_cast<double>(top_size_for(graph_.size()));
    while (static_cast<double>(graph_.size()) > top_size) {
      // Each halving of the remainder takes about as long as the one before.
      progress(std::log(size / static_cast<double>(graph_.size())) / std::log(size / top_size));
      contract_round();
    }
    measure_top();
    while (graph_.size() > 0) contract_round();
    return std::move(result_);
  }

 private:
  void contract_round() {
    leaving_.assign(graph_.size(), 0);
    rescore(priority_limit());
    const std::vector<Slot> chosen = choose(priority_limit());
    const std::vector<std::vector<Shortcut>> shortcuts = shortcuts_for(chosen);
    for (const Slot slot : chosen) retire(slot);

    IdArray<Slot, Slot> new_slots(graph_.size(), kNone<Slot>);
    std::size_t size = 0;
    for (const Slot slot : graph_.slots()) {
      if (leaving_[slot] == 0) standings_[new_slots[slot] = id_at<Slot>(size++)] = standings_[slot];
    }
    standings_.resize(size);
    graph_.shrink(new_slots, size, shortcuts, workers_);
  }

  float priority_limit() const {
    constexpr std::size_t kSamples = 1024;
    std::vector<float> sample;
    for (std::size_t i = 0; i < graph_.size(); i += 1 + graph_.size() / kSamples)
      sample.push_back(standings_[id_at<Slot>(i)].priority());
    const auto limit =
        sample.begin() + static_cast<std::ptrdiff_t>(static_cast<double>(sample.size()) * kShareConsidered);
    std::ranges::nth_element(sample, limit);
    return *limit;
  }

  static std::size_t block_size_for(std::size_t count) { return std::max<std::size_t>(8, count / kBlocksPerRound); }

  void rescore(float limit) {
    workers_.for_blocks(graph_.size(), block_size_for(graph_.size()), [&](std::size_t begin, std::size_t end) {
      const auto witnesses = witness_searches_.borrow();
      Passages needed;
      for (const Slot slot : IdRange(id_at<Slot>(begin), id_at<Slot>(end))) {
        Standing& standing = standings_[slot];
        if (!standing.is_stale || standing.priority() > limit) continue;
        find_needed(slot, kSettledToScore, *witnesses, needed);
        standing.growth = growth(slot, needed);
        standing.is_stale = false;
      }
    });
  }

  // Links added for each link removed, plus the same for the edges that they stand for.
  float growth(Slot slot, const Passages& added) const {
    float hops_added = 0;
    float hops_removed = 1;
    for (const auto& [in, out] : added) hops_added += static_cast<float>(in->hops + out->hops);
    for (const Link& link : graph_.out(slot)) hops_removed += static_cast<float>(link.hops);
    for (const Link& link : graph_.in(slot)) hops_removed += static_cast<float>(link.hops);
    const auto removed = static_cast<float>(1 + graph_.out(slot).size() + graph_.in(slot).size());
    return static_cast<float>(added.size()) / removed + hops_added / hops_removed;
  }

  std::vector<Slot> choose(float limit) {
    // Ties are scattered, or a long chain of equal vertices would lose only its ends in each round.
    const auto order = [&](Slot slot) {
      return std::pair(standings_[slot].priority(), index(standings_[slot].vertex) * 0x9E37'79B1U);
    };
    workers_.for_blocks(graph_.size(), kSlotsPerBlock, [&](std::size_t begin, std::size_t end) {
      for (const Slot slot : IdRange(id_at<Slot>(begin), id_at<Slot>(end))) {
        if (standings_[slot].is_stale || standings_[slot].priority() > limit) continue;
        const auto comes_later = [&, own = order(slot)](const Link& link) { return own < order(link.head); };
        if (std::ranges::all_of(graph_.out(slot), comes_later) && std::ranges::all_of(graph_.in(slot), comes_later))
          leaving_[slot] = 1;
      }
    });
    std::vector<Slot> chosen;
    for (const Slot slot : graph_.slots()) {
      if (leaving_[slot] != 0) chosen.push_back(slot);
    }
    return chosen;
  }

  std::vector<std::vector<Shortcut>> shortcuts_for(std::span<const Slot> chosen) {
    const std::size_t block_size = block_size_for(chosen.size());
    std::vector<std::vector<Shortcut>> blocks(chosen.size() / block_size + 1);
    workers_.for_blocks(chosen.size(), block_size, [&](std::size_t begin, std::size_t end) {
      const auto witnesses = witness_searches_.borrow();
      Passages needed;
      std::vector<Shortcut> shortcuts;
      for (const Slot slot : chosen.subspan(begin, end - begin)) {
        find_needed(slot, kSettledToContract, *witnesses, needed);
        for (const auto& [in, out] : needed) {
          const Weight cost = in->cost + out->cost;
          if (cost >= kInfinity) throw too_heavy();
          shortcuts.push_back({in->head, {out->head, cost, standings_[slot].vertex, in->hops + out->hops}});
        }
      }
      blocks[begin / block_size] = std::move(shortcuts);
    });
    return blocks;
  }

  void find_needed(Slot middle, std::size_t most_settled, WitnessSearch& witnesses, Passages& needed) const {
    needed.clear();
    if (result_.top.empty()) return witnesses.find_shortcuts(graph_, leaving_, middle, most_settled, needed);
    for (const Link& in : graph_.in(middle)) {
      for (const Link& out : graph_.out(middle)) {
        if (in.head != out.head && in.cost + out.cost <= top_weight(in.head, out.head)) needed.emplace_back(&in, &out);
      }
    }
  }

  void retire(Slot slot) {
    result_.order.push_back(standings_[slot].vertex);
    for (const Direction direction : {Direction::kForward, Direction::kBackward}) {
      for (const Link& link : graph_.links(slot, direction)) {
        Standing& neighbour = standings_[link.head];
        neighbour.level = std::max<std::uint16_t>(neighbour.level, standings_[slot].level + 1) & 0x7FFFU;
        neighbour.is_stale = true;
        result_.edges.items.push_back({neighbour.vertex, link.middle});
      }
      result_.edges.close_list("shortcuts");
    }
  }

  Weight top_weight(Slot from, Slot to) const {
    return result_.top_weights[standings_[from].top_position * result_.top.size() + standings_[to].top_position];
  }

  // The remainder is densest at the end, where searches cost the most. The table that queries want anyway replaces
  // them.
  void measure_top() {
    for (const Slot slot : graph_.slots()) {
      standings_[slot].top_position = static_cast<std::uint16_t>(index(slot));
      result_.top.push_back(standings_[slot].vertex);
    }
    result_.top_weights = all_pairs_weights(graph_, workers_);
    graph_.remove_links([&](Slot tail, Slot head, Weight cost) { return cost > top_weight(tail, head); });
  }

  const Workers& workers_;
  Remainder graph_;
  IdArray<Slot, Standing> standings_;
  IdArray<Slot, std::uint8_t> leaving_;
  Pool<WitnessSearch> witness_searches_;
  Contraction result_;
};

}  // namespace

// The top's table takes 20 bytes for each vertex of the graph. A small graph can afford twice that, up to 10 MB,
// and a huge one stops at 1 GB.
std::size_t top_size_for(std::size_t vertex_count) {
  const double root = std::sqrt(vertex_count);
  return static_cast<std::size_t>(std::clamp(2.25 * root, std::min(3.2 * root, 1600.0), 16'384.0));
}

Error too_heavy() {
  return {ErrorCode::kTooBig, fmt::format("routes on this map could weigh more than {}, the limit", kInfinity)};
}

Contraction contract(Graph graph, const Workers& workers, const Progress& progress) {
  Contractor contractor(graph, workers);
  release(graph);
  return std::move(contractor).run(progress);
}

}  // namespace waymark
