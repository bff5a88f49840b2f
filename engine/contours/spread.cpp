#include "engine/contours/spread.h"

#include <optional>

#include "engine/runtime/exact_weights.h"
#include "engine/snap/trip_ends.h"

namespace waymark {
namespace {

class Spread {
 public:
  Spread(const View& view, Direction direction, SpreadLimit limit)
      : view_(view),
        roads_(view.roads()),
        network_(roads_.network()),
        shapes_(view.profile().shapes()),
        is_forward_(direction == Direction::kForward),
        direction_(direction),
        is_distance_(limit.is_distance),
        ticks_per_unit_(limit.is_distance ? kTicksPerMetre : kTicksPerSecond),
        limit_(limit.value * ticks_per_unit_),
        scratch_(view.profile().scratch().spreads.borrow(network_.moves.size(), network_.arcs.size())),
        search_(scratch_->search) {}

  std::vector<Stroke> run(const Snap& origin) && {
    search_.clear();
    scratch_->costs_of_arcs.clear();
    start_at(origin);
    while (!search_.done()) {
      const VertexId vertex = search_.pop();
      if (is_lightest(vertex)) is_forward_ ? go_on_from(vertex) : go_back_from(vertex);
    }
    for (const ArcId arc : arcs_) trace(arc, is_forward_ ? 0 : network_.length(arc), scratch_->costs_of_arcs.at(arc));
    return std::move(strokes_);
  }

 private:
  double measure(Cost cost) const { return is_distance_ ? cost.distance : cost.duration; }

  void start_at(const Snap& origin) {
    if (is_forward_) {
      for (const Departure& departure : departures(roads_, origin)) {
        seeds_.push_back(departure.seed);
        trace(departure.from.arc, departure.from.offset, departure.entry);
      }
    } else {
      seeds_ = seeds_of(arrivals(roads_, origin));
      for (const Position end : end_positions(roads_, origin)) trace(end.arc, end.offset, {});
    }
    for (const Seed& seed : seeds_) offer(seed.vertex, seed.cost);
  }

  void offer(VertexId vertex, Cost cost) {
    if (cost.weight >= kInfinity) return;
    if (measure(cost) <= limit_) {
      search_.offer(vertex, cost);
    } else {
      lightest_dropped_ = std::min(lightest_dropped_, cost.weight);
    }
  }

  // A way that was dropped for being past the limit may have been the route there, and the one found a short cut
  // through a private road, say. Only a way heavier than one dropped can be.
  bool is_lightest(VertexId vertex) {
    if (search_.cost(vertex).weight <= lightest_dropped_) return true;
    if (!exact_) exact_.emplace(view_, direction_, seeds_);
    return (*exact_)(vertex) == search_.cost(vertex).weight;
  }

  // `cost` holds at the arc's start going forwards, and at its end going backwards.
  void note(ArcId arc, Cost cost) {
    const auto [known, added] = scratch_->costs_of_arcs.find_or_add(arc);
    if (added) arcs_.push_back(arc);
    if (added || cost < known) known = cost;
  }

  void go_on_from(VertexId tail) {
    for (const Move& move : network_.moves[tail]) {
      const Cost entered = capped(search_.cost(tail) + roads_.turn_cost(move));
      if (entered.weight == kInfinity) continue;
      note(move.arc, entered);
      offer(move.head, entered + roads_.cost(move.arc));
    }
  }

  void go_back_from(VertexId head) {
    const Cost onward = search_.cost(head);
    const auto& [junction_of, moves_into] = view_.profile().inbound();
    for (const auto [tail, move] : moves_into[head]) offer(tail, onward + roads_.cost(network_.moves.items[move]));
    for (const ArcId exit : network_.exits[junction_of[head]]) {
      if (roads_.admits(opposite(exit)) && network_.arcs[opposite(exit)].head == head) note(opposite(exit), onward);
    }
  }

  // From `offset` along the arc, or against it when going backwards, up to the limit or a closure.
  void trace(ArcId arc, std::int32_t offset, Cost base) {
    if (network_.arcs[arc].has(Arc::kFerry) || measure(base) > limit_) return;
    const ArcId walked = is_forward_ ? arc : opposite(arc);
    const std::int32_t length = network_.length(arc);
    const ArcPoints points(shapes_, walked);
    std::int32_t from = is_forward_ ? offset : length - offset;
    std::int32_t last = length;
    for (const Stretch& avoided : roads_.permits().has(arc, Permits::kCut) ? stretches_on(roads_.avoided(), walked)
                                                                           : std::span<const Stretch>()) {
      if (avoided.to > from) last = std::min(last, avoided.from);
    }
    double value = measure(base);
    for (std::size_t i = 1; i < points.size() && from < last && value < limit_; ++i) {
      const std::int32_t to = std::min(points.offset(i), last);
      if (to <= from) continue;
      const Cost cost = is_forward_ ? roads_.cost(arc, from, to) : roads_.cost(arc, length - to, length - from);
      if (cost.weight == kInfinity) return;
      const double added = std::min(measure(cost), limit_ - value);
      const double reached = added < measure(cost) ? from + (to - from) * added / measure(cost) : to;
      const auto place = [&](double at) {
        return between(shapes_.points.items[points.point(i - 1)].degrees(),
                       shapes_.points.items[points.point(i)].degrees(),
                       (at - points.offset(i - 1)) / (points.offset(i) - points.offset(i - 1)));
      };
      strokes_.push_back({place(from), place(reached), static_cast<float>(value / ticks_per_unit_),
                          static_cast<float>((value + added) / ticks_per_unit_)});
      value += added;
      from = to;
    }
  }

  const View& view_;
  const Roads& roads_;
  const Network& network_;
  const Shapes& shapes_;
  bool is_forward_;
  Direction direction_;
  bool is_distance_;
  double ticks_per_unit_;
  double limit_;  // In ticks.
  Pool<ProfileData::SpreadMemory>::Loan scratch_;
  Search<VertexId, Cost, DenseMap>& search_;
  std::vector<Seed> seeds_;
  Weight lightest_dropped_ = kInfinity;
  std::optional<ExactWeights> exact_;
  std::vector<ArcId> arcs_;
  std::vector<Stroke> strokes_;
};

}  // namespace

std::vector<Stroke> spread_from(const View& view, const Snap& origin, Direction direction, SpreadLimit limit) {
  return Spread(view, direction, limit).run(origin);
}

}  // namespace waymark
