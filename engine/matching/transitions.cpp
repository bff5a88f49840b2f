#include "engine/matching/transitions.h"

#include <algorithm>

namespace waymark {
namespace {

// In metres of detour.
constexpr double kTurnRoundCost = 120;
constexpr double kPrivateRoadCost = 15;
constexpr double kCostPerTurnSecond = 1;
constexpr double kBeam = 250;  // A state this much worse than the best is given up.

// Further apart, two points are joined by the route that the vehicle's profile would take.
constexpr double kLongestNearbyHopM = 1000;

Weight as_weight(double metres) {
  return static_cast<Weight>(std::lround(std::min<double>(metres * kTicksPerMetre, kInfinity)));
}

}  // namespace

void Transitions::step(std::span<const MatchState> before, std::vector<MatchState>& after, const Hop& hop) {
  hop_ = hop;
  straight_m_ = great_circle_m(hop.from, hop.to);
  find_starts(before);
  stay_on_arcs(before, after);
  straight_m_ <= kLongestNearbyHopM ? search_nearby(after) : search_far(after);
  for (MatchState& state : after) state.cost += state.error_cost - progress(state.at);
  const double least = std::ranges::min_element(after, {}, &MatchState::cost)->cost;
  std::erase_if(after,
                [&](const MatchState& state) { return !std::isfinite(state.cost) || state.cost > least + kBeam; });
  for (MatchState& state : after) state.cost -= least;
}

// Metres along the line from one point to the next.
double Transitions::progress(Position at) const {
  if (straight_m_ == 0) return 0;
  const Coordinate place = place_on(graph_.profile().shapes(), at.arc, at.offset);
  const double from_start = great_circle_m(hop_.from, place);
  const double to_end = great_circle_m(place, hop_.to);
  return (from_start * from_start - to_end * to_end) / (2 * straight_m_);
}

double Transitions::turn_cost(const Move& move, ArcId in) const {
  const Cost turn = weighting_.turn_cost(move);
  if (turn.weight >= kInfinity) return INFINITY;
  return (move.arc == opposite(in) ? kTurnRoundCost : kCostPerTurnSecond * to_seconds(turn.duration)) +
         (turn.weight >= kEntryPenalty.weight ? kPrivateRoadCost : 0);
}

void Transitions::find_starts(std::span<const MatchState> before) {
  starts_.clear();
  for (std::size_t i = 0; i < before.size(); ++i) {
    const MatchState& state = before[i];
    const double cost = state.cost + progress(state.at);
    starts_.push_back({i, state.at, state.head, cost});
    if (const ArcId back = opposite(state.at.arc); weighting_.admits(back))
      starts_.push_back(
          {i, {back, network_.length(back) - state.at.offset}, network_.arcs[back].head, cost + kTurnRoundCost});
  }
  const double least = std::ranges::min_element(starts_, {}, &Start::cost)->cost;
  for (Start& start : starts_) start.cost -= least;
}

void Transitions::arrive(MatchState& state, const Start& start, std::vector<ArcId> arcs, VertexId head,
                         double cost) const {
  state.cost = cost;
  state.head = head;
  state.before = start.state;
  state.leg_path = {{}, traversals_along(network_, arcs, start.from.offset, state.at.offset), start.head};
}

void Transitions::stay_on_arcs(std::span<const MatchState> before, std::vector<MatchState>& after) const {
  for (MatchState& state : after) {
    const Position seen = state.at;
    for (const Start& start : starts_) {
      const double metres = to_metres(seen.offset - start.from.offset);
      const bool may_stand = start.from.arc == before[start.state].at.arc && -metres <= hop_.jitter_m;
      if (start.from.arc != seen.arc || (metres < 0 && !may_stand) || metres > hop_.longest_m) continue;
      // A vehicle that seems to have gone back has stayed where it was.
      const std::int32_t offset = std::max(seen.offset, start.from.offset);
      const double cost = start.cost + std::max(metres, -metres / 2);
      if (cost >= state.cost || !weighting_.is_open(seen.arc, start.from.offset, offset)) continue;
      state.at.offset = offset;
      arrive(state, start, {seen.arc}, start.head, cost);
    }
  }
}

void Transitions::search_nearby(std::vector<MatchState>& after) {
  search_.clear();
  arc_to_.clear();
  const auto cost_of = [&](const Start& start) {
    const std::int32_t length = network_.length(start.from.arc);
    return weighting_.is_open(start.from.arc, start.from.offset, length)
               ? as_weight(start.cost) + length - start.from.offset
               : kInfinity;
  };
  for (const Start& start : starts_) {
    if (search_.offer(start.head, cost_of(start))) arc_to_.find_or_add(start.head).first = start.from.arc;
  }
  const auto arrive_by = [&](MatchState& state, VertexId tail, const Move& move, double cost) {
    std::vector<ArcId> arcs = {move.arc};
    for (; search_.parent(tail) != kNone<VertexId>; tail = search_.parent(tail)) arcs.push_back(arc_to_.at(tail));
    const Start& start = *std::ranges::find_if(
        starts_, [&](const Start& any) { return any.head == tail && cost_of(any) == search_.cost(tail); });
    arcs.push_back(start.from.arc);
    std::ranges::reverse(arcs);
    arrive(state, start, std::move(arcs), move.head, cost);
  };
  const auto limit = [&] {
    const auto [best, worst] = std::ranges::minmax_element(after, {}, &MatchState::cost);
    return std::min({best->cost + kBeam, worst->cost, hop_.longest_m + kTurnRoundCost});
  };
  while (!search_.done() && to_metres(search_.min_key()) < limit()) {
    const VertexId tail = search_.pop();
    const ArcId in = arc_to_.at(tail);
    for (const Move& move : network_.moves[tail]) {
      const double entered = to_metres(search_.cost(tail)) + turn_cost(move, in);
      for (MatchState& state : after) {
        const double cost = entered + to_metres(state.at.offset);
        if (state.at.arc == move.arc && cost < std::min(state.cost, hop_.longest_m + kTurnRoundCost) &&
            weighting_.is_open(move.arc, 0, state.at.offset))
          arrive_by(state, tail, move, cost);
      }
      const std::int32_t length = network_.length(move.arc);
      if (weighting_.is_open(move.arc, 0, length) && search_.offer(move.head, as_weight(entered) + length, tail))
        arc_to_.find_or_add(move.head).first = move.arc;
    }
  }
  search_.add_to(stats_);
}

void Transitions::search_far(std::vector<MatchState>& after) {
  // A metre of detour is about as bad as a tenth of a second.
  const double ticks_per_metre = network_.weighs_distance != 0 ? kTicksPerMetre : kTicksPerSecond / 10;
  std::vector<Seed> sources;
  for (const Start& start : starts_) {
    const Cost handicap = {static_cast<Weight>(std::min<double>(start.cost * ticks_per_metre, kHeaviestArc)), 0, 0};
    sources.push_back({start.head, capped(handicap + depart(weighting_, start.from, start.head).seed.cost)});
  }
  for (MatchState& state : after) {
    const std::vector<Arrival> ends = arrivals(weighting_, state.at);
    const std::vector<Seed> targets = seeds_of(ends);
    if (pathfinder_.search(sources, targets) == kInfinity) continue;
    Path path = pathfinder_.path(true);
    const Start& start = starts_[path.source];
    const double metres = to_metres(path.cost.distance);
    if (metres > hop_.longest_m || start.cost + metres >= state.cost) continue;
    path.arcs.insert(path.arcs.begin(), start.from.arc);
    path.arcs.push_back(state.at.arc);
    arrive(state, start, std::move(path.arcs), ends[path.target].head, start.cost + metres);
  }
}

}  // namespace waymark
