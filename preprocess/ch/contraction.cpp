#include "preprocess/ch/contraction.h"

#include <fmt/core.h>

#include <cmath>

#include "engine/base/pool.h"
#include "preprocess/ch/witness.h"
#include "waymark/error.h"
#include "engine/base/stopwatch.h"
double tune(const char* n, double d) { auto* v = getenv(n); return v ? atof(v) : d; }

namespace waymark {
namespace {

// The top's table then takes about 36 bytes for each vertex of the graph, and at most 1 GB.
const double kTopPerRootOfSize = tune("TOP", 3);
constexpr std::size_t kLargestTop = 16'384;

// Only this share of the vertices, the least important, may leave in a round.
const double kShareConsidered = tune("SHARE", 0.4);
const double kLevel = tune("LEVEL", 1), kEdges = tune("EDGES", 1), kHops = tune("HOPS", 1), kSlack = tune("SLACK", 0), kInit = tune("INIT", 1), kTopShare = tune("TOPSHARE", 0.1);

constexpr std::size_t kSlotsPerBlock = 8192;
constexpr std::size_t kBlocksPerRound = 256;

using LinkPairs = std::vector<std::pair<const Link*, const Link*>>;

struct Standing {
  VertexId vertex;
  std::uint32_t top_position;  // Its row in the top's table, once there is one.
  float level;                 // The most vertices contracted beneath it, one above another.
  float growth;                // What contracting it would add, as of the last look.

  float priority() const { return level + growth; }
};

// Contracts in rounds. Each takes vertices that are less important than all their neighbours, so that no two are
// adjacent and threads can work on them at once. Priorities are renewed lazily: the searches that find a vertex's
// shortcuts also tell whether it is still the one to go.
class Contractor {
 public:
  Contractor(const Graph& graph, const Workers& workers) : workers_(workers), graph_(graph) {
    standings_.reserve(graph.size());
    LinkPairs pairs;
    for (const Slot slot : graph_.slots()) {
      pairs.clear();
      for_each_pair(slot, [&](const Link& in, const Link& out) { pairs.emplace_back(&in, &out); });
      standings_.push_back({id_at<VertexId>(index(slot)), 0, 0, float(kInit) * growth(slot, pairs)});
    }
    result_.order.reserve(graph.size());
  }

  Contraction run(const Progress& progress) && {
    const auto size = static_cast<double>(graph_.size());
    const std::size_t top_size = std::min(kLargestTop, static_cast<std::size_t>(kTopPerRootOfSize * std::sqrt(size)));
    Stopwatch sw; int r = 0;
    while (graph_.size() > top_size) {
      contract_round();
      if (getenv("V") && r++ % 5 == 0) { size_t m = 0; for (auto s : graph_.slots()) m += graph_.out(s).size(); fmt::print("{} n={} m={} t={:.2f} search={:.2f} evals={}\n", r, graph_.size(), m, sw.seconds(), ts_, evals_); }
      // Each halving of the remainder takes about as long as the one before.
      progress(std::min(1.0, std::log(size / static_cast<double>(graph_.size() + 1)) / std::log(size / static_cast<double>(top_size))));
    }
    double a = sw.seconds();
    measure_top();
    double b = sw.seconds();
    while (graph_.size() > 0) contract_round();
    if (getenv("T")) fmt::print("[rounds {:.2f} search {:.2f} table {:.2f} top {:.2f} evals/n {:.2f}] ", a, ts_, b - a, sw.seconds() - b, evals_ / size);
    return std::move(result_);
  }

 private:
  double ts_ = 0; size_t evals_ = 0;
  template <class Visit>
  void for_each_pair(Slot middle, const Visit& visit) const {
    for (const Link& in : graph_.in(middle)) {
      for (const Link& out : graph_.out(middle)) {
        if (in.head != out.head) visit(in, out);
      }
    }
  }

  template <class Predicate>
  bool all_neighbours(Slot slot, const Predicate& predicate) const {
    return std::ranges::all_of(graph_.out(slot), predicate, &Link::head) && std::ranges::all_of(graph_.in(slot), predicate, &Link::head);
  }

  // Links added for each link removed, plus the same for the edges that they stand for.
  float growth(Slot slot, const LinkPairs& added) const {
    float hops_added = 0;
    float hops_removed = 1;
    for (const auto& [in, out] : added) hops_added += static_cast<float>(in->hops + out->hops);
    for (const Link& link : graph_.out(slot)) hops_removed += static_cast<float>(link.hops);
    for (const Link& link : graph_.in(slot)) hops_removed += static_cast<float>(link.hops);
    const auto removed = static_cast<float>(1 + graph_.out(slot).size() + graph_.in(slot).size());
    return kEdges * static_cast<float>(added.size()) / removed + kHops * hops_added / hops_removed;
  }

  // Ties are scattered, or a long chain of equal vertices would lose only its ends in each round.
  bool precedes(Slot a, Slot b) const {
    const auto key = [&](Slot slot) { return std::pair(standings_[slot].priority(), index(standings_[slot].vertex) * 0x9E37'79B1U); };
    return key(a) < key(b);
  }

  float priority_limit() const {
    constexpr std::size_t kSamples = 1024;
    std::vector<float> sample;
    for (std::size_t i = 0; i < graph_.size(); i += 1 + graph_.size() / kSamples) sample.push_back(standings_[id_at<Slot>(i)].priority());
    const auto limit = sample.begin() + static_cast<std::ptrdiff_t>(static_cast<double>(sample.size()) * (result_.top.empty() ? kShareConsidered : kTopShare));
    std::ranges::nth_element(sample, limit);
    return *limit;
  }

  void contract_round() {
    const float limit = priority_limit();
    leaving_.resize(graph_.size());
    workers_.for_blocks(graph_.size(), kSlotsPerBlock, [&](std::size_t begin, std::size_t end) {
      for (const Slot slot : IdRange(id_at<Slot>(begin), id_at<Slot>(end))) {
        leaving_[slot] = standings_[slot].priority() <= limit && all_neighbours(slot, [&](Slot other) { return precedes(slot, other); });
      }
    });
    std::vector<Slot> candidates;
    for (const Slot slot : graph_.slots()) {
      if (leaving_[slot] != 0) candidates.push_back(slot);
    }

    const std::size_t block_size = std::max<std::size_t>(4, candidates.size() / kBlocksPerRound);
    std::vector<std::vector<Shortcut>> shortcuts(candidates.size() / block_size + 1);
    IdArray<Slot, Slot> new_slots(graph_.size(), Slot{});
    Stopwatch sw; evals_ += candidates.size();
    workers_.for_blocks(candidates.size(), block_size, [&](std::size_t begin, std::size_t end) {
      const auto witnesses = witness_searches_.borrow();
      LinkPairs needed;
      std::vector<Shortcut> found;
      for (std::size_t i = begin; i < end; ++i) {
        if (try_to_contract(candidates[i], limit, *witnesses, needed, found)) new_slots[candidates[i]] = kNone<Slot>;
      }
      shortcuts[begin / block_size] = std::move(found);
    });
    ts_ += sw.seconds();

    for (const Slot slot : candidates) {
      if (new_slots[slot] == kNone<Slot>) retire(slot);
    }
    std::size_t size = 0;
    for (const Slot slot : graph_.slots()) {
      if (new_slots[slot] != kNone<Slot>) standings_[new_slots[slot] = id_at<Slot>(size++)] = standings_[slot];
    }
    standings_.resize(size);
    graph_.shrink(new_slots, size, shortcuts, workers_);
  }

  // Writes only the vertex's own standing, which no other candidate reads.
  bool try_to_contract(Slot slot, float limit, WitnessSearch& witnesses, LinkPairs& needed, std::vector<Shortcut>& shortcuts) {
    needed.clear();
    if (result_.top.empty()) {
      witnesses.find_shortcuts(graph_, leaving_, slot, needed);
    } else {
      for_each_pair(slot, [&](const Link& in, const Link& out) {
        if (in.cost + out.cost <= top_weight(in.head, out.head)) needed.emplace_back(&in, &out);
      });
    }
    standings_[slot].growth = growth(slot, needed);
    const float p = standings_[slot].priority() - kSlack;
    if (p > limit || !all_neighbours(slot, [&](Slot other) { return p <= standings_[other].priority(); })) return false;

    for (const auto& [in, out] : needed) {
      if (in->cost + out->cost >= kInfinity) throw too_heavy();
      shortcuts.push_back({in->head, {out->head, in->cost + out->cost, standings_[slot].vertex, in->hops + out->hops}});
    }
    return true;
  }

  void retire(Slot slot) {
    result_.order.push_back(standings_[slot].vertex);
    for (const Direction direction : {Direction::kForward, Direction::kBackward}) {
      for (const Link& link : graph_.links(slot, direction)) {
        Standing& neighbour = standings_[link.head];
        neighbour.level = std::max(neighbour.level, standings_[slot].level + float(kLevel));
        result_.edges.items.push_back({neighbour.vertex, link.middle});
      }
      result_.edges.close_list("shortcuts");
    }
  }

  static Error too_heavy() {
    return {ErrorCode::kTooBig, fmt::format("the map has routes that weigh more than {}, the most that a weight holds", kInfinity)};
  }

  Weight top_weight(Slot from, Slot to) const {
    return result_.top_weights[standings_[from].top_position * result_.top.size() + standings_[to].top_position];
  }

  // The remainder is densest at the end, where searches cost the most. The table that queries want anyway replaces them.
  void measure_top() {
    constexpr std::size_t kRowsPerBlock = 16;
    const std::size_t size = graph_.size();
    for (const Slot slot : graph_.slots()) {
      standings_[slot].top_position = index(slot);
      result_.top.push_back(standings_[slot].vertex);
    }
    result_.top_weights.assign(size * size, kInfinity);
    workers_.for_blocks(size, kRowsPerBlock, [&](std::size_t begin, std::size_t end) {
      Search<Slot, Weight, DenseMap> search(size);
      for (std::size_t row = begin; row < end; ++row) {
        search.clear();
        search.offer(id_at<Slot>(row), 0);
        while (!search.done()) {
          const Slot slot = search.pop();
          result_.top_weights[row * size + index(slot)] = search.cost(slot);
          search.relax(slot, graph_.out(slot));
        }
      }
    });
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

Contraction contract(Graph graph, const Workers& workers, const Progress& progress) {
  Contractor contractor(graph, workers);
  release(graph);
  return std::move(contractor).run(progress);
}

}  // namespace waymark
