#include "engine/contours/spread.h"

#include <boost/sort/spreadsort/integer_sort.hpp>
#include <optional>

#include "engine/graph/inbound.h"
#include "engine/routing/exact_weights.h"
#include "engine/routing/phast.h"
#include "engine/routing/search_pools.h"
#include "engine/snap/trip_ends.h"

namespace waymark {
namespace {

class Spread {
 public:
  Spread(const RoutingGraph& graph, Direction direction, SpreadLimit limit, SpreadClock time)
      : graph_(graph),
        weighting_(graph.weighting()),
        network_(weighting_.network()),
        is_forward_(direction == Direction::kForward),
        direction_(direction),
        clock_(time.clock),
        origin_time_(time.origin),
        maker_(weighting_, graph.profile().shapes(), direction, limit, time),
        scratch_(graph.profile().pools().spreads.borrow(network_.moves.size(), network_.arcs.size())),
        search_(scratch_->search) {}

  Reach run(const Snap& origin, Meter meter, SearchStats& stats) && {
    search_.clear();
    scratch_->costs_of_arcs.clear();
    start_at(origin);
    while (!search_.done() && search_.min_key() <= horizon_) {
      const VertexId vertex = search_.pop();
      meter.count_settled(search_.settled());
      is_sweeping_ = will_cover_much(search_.cost(vertex));
      if (is_sweeping_) break;
      if (is_forward_ && search_.upcoming() != kNone<VertexId>) prefetch_beyond(search_.upcoming());
      if (is_lightest(vertex)) go_on(vertex, search_.cost(vertex));
    }
    SearchStats own;
    search_.add_to(own);
    if (is_sweeping_) own.settled = sweep(meter);
    add_stats(stats, own);
    boost::sort::spreadsort::integer_sort(segments_.begin(), segments_.end());
    if (clock_ == nullptr && !is_sweeping_) {
      for (const std::uint32_t segment : segments_) {
        check_rivals(forward_arc(id_at<SegmentId>(segment)));
        check_rivals(backward_arc(id_at<SegmentId>(segment)));
      }
    }
    const std::size_t half = clock_ != nullptr ? 0 : segments_.size() / 2;  // A clock is for one thread.
    Reach later;
    graph_.profile().workers().both([&] { reach_ = traced(std::span(segments_).first(half), std::move(reach_)); },
                                    [&] { later = traced(std::span(segments_).subspan(half), {}); });
    reach_.whole.insert(reach_.whole.end(), later.whole.begin(), later.whole.end());
    reach_.strokes.insert(reach_.strokes.end(), later.strokes.begin(), later.strokes.end());
    return std::move(reach_);
  }

 private:
  void start_at(const Snap& origin) {
    if (is_forward_) {
      for (Departure departure : departures(weighting_, origin)) {
        if (clock_ != nullptr) departure = clock_->priced(departure, origin.junction, origin_time_);
        seeds_.push_back(departure.seed);
        maker_.trace(departure.from.arc, departure.from.offset, departure.entry, reach_.strokes);
      }
    } else {
      for (auto [at, seed, head] : arrivals(weighting_, origin)) {
        if (clock_ != nullptr)
          seed.cost =
              clock_->cost_before(seed.vertex, *std::ranges::find(network_.moves[seed.vertex], at.arc, &Move::arc),
                                  at.offset, origin_time_);
        seeds_.push_back(seed);
      }
      for (const Position end : end_positions(weighting_, origin))
        maker_.trace(end.arc, end.offset, {}, reach_.strokes);
    }
    for (const Seed& seed : seeds_) offer(seed.vertex, seed.cost);
  }

  // A sweep over the whole hierarchy takes as long as a search of a quarter of the graph. An area goes with the square
  // of its radius, so a search that has seen a thirty-second within a third of the limit is likely to see more.
  bool will_cover_much(Cost latest) const {
    return clock_ == nullptr && search_.settled() == network_.moves.size() / 32 &&
           maker_.is_within(capped(latest + latest) + latest);
  }

  // Notes all arcs, so no rival is left to be found. Returns the number of vertices within the limit.
  std::uint64_t sweep(Meter meter) {
    const IdArray<VertexId, Cost> costs = costs_of_all(graph_, direction_, seeds_);
    std::uint64_t within = 0;
    for (const VertexId vertex : costs.ids()) {
      if (costs[vertex].weight == kInfinity) continue;
      if (maker_.is_within(costs[vertex])) meter.count_settled(++within);
      go_on(vertex, costs[vertex]);
    }
    return within;
  }

  void offer(VertexId vertex, Cost cost) {
    if (cost.weight >= kInfinity) return;
    // No hierarchy knows a running clock's weights. So nothing is dropped, until all within the limit is certain.
    if (clock_ != nullptr) {
      search_.offer(vertex, cost);
      if (maker_.is_within(cost)) horizon_ = std::max<std::int64_t>(horizon_, cost.weight);
    } else if (maker_.is_within(cost)) {
      if (search_.offer(vertex, cost) && is_forward_) network_.moves.prefetch(vertex);
    } else {
      lightest_dropped_ = std::min(lightest_dropped_, cost.weight);
    }
  }

  // Waiting for memory is most of the search's time.
  [[gnu::always_inline]] void prefetch_beyond(VertexId tail) const {
    for (const Move& move : network_.moves[tail]) {
      scratch_->costs_of_arcs.prefetch(move.arc);
      network_.arcs.prefetch(index(move.arc));
      search_.prefetch(move.head);
    }
  }

  // A way that was dropped for being past the limit may have been the route there, and the one found a short cut
  // through a private road, say. Only a way heavier than one dropped can be.
  bool is_lightest(VertexId vertex) {
    return search_.cost(vertex).weight <= lightest_dropped_ || exact_weight(vertex) == search_.cost(vertex).weight;
  }

  Weight exact_weight(VertexId vertex) {
    if (!exact_) exact_ = graph_.hierarchy().exact_weights(direction_, seeds_);
    return exact_->of(vertex);
  }

  // The same goes for the ways onto a segment, from either end. A lighter one past the limit is noted as a rival.
  void check_rivals(ArcId noted) {
    const Cost* const base = scratch_->costs_of_arcs.find(noted);
    if (base == nullptr || base->weight + std::min(weighting_.cost(noted).weight, kHeaviestArc) <= lightest_dropped_)
      return;
    for (const ArcId arc : {noted, opposite(noted)}) {
      if (!weighting_.admits(arc)) continue;
      Weight least = is_forward_ ? kInfinity : exact_weight(network_.arcs[arc].head);
      for (const Arrival& way : is_forward_ ? arrivals(weighting_, Position{arc, 0}) : std::vector<Arrival>())
        least = std::min(least, exact_weight(way.seed.vertex) + way.seed.cost.weight);
      if (const auto [known, added] = scratch_->costs_of_arcs.find_or_add(arc); added || least < known.weight)
        known = {least, kInfinity, kInfinity};
    }
  }

  Ticks time_at(Cost base) const { return origin_time_ + (is_forward_ ? base.duration : -base.duration); }

  Cost cost_of_arc(ArcId arc, Cost base) const {
    if (clock_ == nullptr) return weighting_.cost(arc);
    const std::int32_t length = network_.length(arc);
    return clock_->is_open(arc, 0, length, time_at(base)) ? clock_->drive(arc, 0, length, time_at(base), direction_)
                                                          : kUnreachable;
  }

  // How far along the arc its routes go. Beyond, those along the opposite arc are lighter.
  std::int32_t own_length(ArcId arc, Cost base) const {
    const std::int32_t length = network_.length(arc);
    const Cost* const rival = scratch_->costs_of_arcs.find(opposite(arc));
    if (!maker_.is_within(base)) return 0;
    const double own = cost_of_arc(arc, base).weight;
    const double other = cost_of_arc(opposite(arc), rival != nullptr ? *rival : base).weight;
    if (rival == nullptr || other >= kInfinity || own + other == 0) return length;
    const double share = (rival->weight + other - base.weight) / (own + other);
    constexpr unsigned kUneven = AccessFlags::kLive | AccessFlags::kChanging;
    // Where the speed varies or a zone begins, the two may meet anywhere.
    const auto is_uneven = [&](ArcId each) {
      return weighting_.access().has(each, kUneven) || weighting_.preferences().has_entrance_on(each);
    };
    const bool is_even = own < kInfinity && !is_uneven(arc) && !is_uneven(opposite(arc));
    if (share < 0) return 0;
    return is_even ? static_cast<std::int32_t>(std::ceil(std::min(1.0, share) * length)) : length;
  }

  // `cost` holds at the arc's start going forwards, and at its end going backwards.
  void note(ArcId arc, Cost cost) {
    const auto [known, added] = scratch_->costs_of_arcs.find_or_add(arc);
    if (added && scratch_->costs_of_arcs.find(opposite(arc)) == nullptr) segments_.push_back(index(segment_of(arc)));
    if (added || cost < known) known = cost;
    if (clock_ != nullptr && maker_.is_within(cost))
      horizon_ = std::max(horizon_, std::int64_t{cost.weight} +
                                        clock_->drive(arc, 0, network_.length(arc), time_at(cost), direction_).weight);
  }

  void go_on(VertexId vertex, Cost cost) { is_forward_ ? go_on_from(vertex, cost) : go_back_from(vertex, cost); }

  [[gnu::flatten]] void go_on_from(VertexId tail, Cost base) {
    for (const Move& move : network_.moves[tail]) {
      const Cost entered = capped(
          base + (clock_ != nullptr ? clock_->turn_cost(tail, move, time_at(base)) : weighting_.turn_cost(move)));
      if (entered.weight == kInfinity) continue;
      note(move.arc, entered);
      if (is_sweeping_) continue;
      offer(move.head,
            clock_ != nullptr ? base + clock_->cost(tail, move, time_at(base)) : entered + weighting_.cost(move.arc));
    }
  }

  void go_back_from(VertexId head, Cost onward) {
    const auto& [junction_of, moves_into] = graph_.profile().inbound();
    for (const ArcId exit : network_.exits[junction_of[head]]) {
      if (weighting_.admits(opposite(exit)) && network_.arcs[opposite(exit)].head == head) note(opposite(exit), onward);
    }
    if (is_sweeping_) return;
    for (const auto [tail, position] : moves_into[head]) {
      const Move& move = network_.moves.items[position];
      offer(tail,
            onward + (clock_ != nullptr ? clock_->cost_before(tail, move, network_.length(move.arc), time_at(onward))
                                        : weighting_.cost(move)));
    }
  }

  // Adds to `reach`.
  Reach traced(std::span<const std::uint32_t> segments, Reach reach) const {
    const auto is_plain = [&](ArcId arc) {
      const Cost* const base = scratch_->costs_of_arcs.find(arc);
      return base == nullptr || maker_.is_plain(arc, *base);
    };
    reach.whole.reserve(segments.size());
    for (const std::uint32_t number : segments) {
      const auto segment = id_at<SegmentId>(number);
      if (is_plain(forward_arc(segment)) && is_plain(backward_arc(segment))) {
        reach.whole.push_back(segment);
        continue;
      }
      for (const ArcId arc : {forward_arc(segment), backward_arc(segment)}) {
        if (const Cost* const base = scratch_->costs_of_arcs.find(arc))
          maker_.trace(arc, is_forward_ ? 0 : network_.length(arc), *base, reach.strokes, own_length(arc, *base));
      }
    }
    return reach;
  }

  const RoutingGraph& graph_;
  const Weighting& weighting_;
  const Network& network_;
  bool is_forward_;
  Direction direction_;
  RunningClock* clock_;
  Ticks origin_time_;
  StrokeMaker maker_;
  Pool<SpreadMemory>::Loan scratch_;
  Search<VertexId, Cost, DenseMap>& search_;
  std::vector<Seed> seeds_;
  bool is_sweeping_ = false;
  Weight lightest_dropped_ = kInfinity;
  std::int64_t horizon_ = clock_ != nullptr ? 0 : kInfinity;  // No heavier way matters.
  std::unique_ptr<ExactWeights> exact_;
  Array<std::uint32_t> segments_;  // Those with a noted arc.
  Reach reach_;
};

}  // namespace

Reach spread_from(const RoutingGraph& graph, const Snap& origin, Direction direction, SpreadLimit limit,
                  SpreadClock time, Meter meter, SearchStats& stats) {
  return Spread(graph, direction, limit, time).run(origin, meter, stats);
}

}  // namespace waymark
