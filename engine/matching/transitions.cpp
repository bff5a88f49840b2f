#include "engine/matching/transitions.h"

#include <algorithm>

namespace waymark {
namespace {

// In metres of detour.
constexpr double kTurnRoundCost = 120;
constexpr double kPrivateRoadCost = 15;
constexpr double kCostPerTurnSecond = 1;
constexpr double kBeam = 200;  // A state this much worse than the best is given up.

// Breaking a rule costs the more, the more time there was for a legal way round. Staying in the wrong adds some at each
// point, and a share of the length.
constexpr double kLeastContradictionCost = 90;
constexpr double kContradictionCostPerSecond = 5;
constexpr double kWrongWayCost = 50;
constexpr double kWrongWayShare = 0.3;

// What is driven beyond so many times the profile's speed costs a share of its length.
constexpr double kTolerableHaste = 1.7;
constexpr double kHasteShare = 0.3;

// Further apart, two points are joined by the route that the vehicle's profile would take.
constexpr double kLongestNearbyHopM = 1000;

Weight as_weight(double metres) {
  return static_cast<Weight>(std::min<double>(metres * kTicksPerMetre + 0.5, kInfinity));
}

double least_cost_of(std::span<const MatchState> states) {
  return std::ranges::min_element(states, {}, &MatchState::cost)->cost;
}

}  // namespace

void Transitions::begin(std::span<MatchState> states) {
  arcs_.clear();
  for (MatchState& state : states) {
    const TraceRules::Passage start = rules_.start_on(state.at.arc);
    state.cost = state.error_cost + (start.contradiction ? kLeastContradictionCost : 0);
    state.head = start.head;
  }
}

void Transitions::step(std::span<const MatchState> before, std::vector<MatchState>& after, const Hop& hop) {
  hop_ = hop;
  plane_ = Plane(hop.to);
  straight_m_ = plane_.metres_to(hop.from);
  contradiction_cost_ = kLeastContradictionCost + kContradictionCostPerSecond * hop.unseen_s;
  find_starts(before);
  stay_on_arcs(before, after);
  straight_m_ <= kLongestNearbyHopM ? search_nearby(after) : search_far(after);
  for (MatchState& state : after)
    state.cost += state.error_cost - progress(state.location) + (rules_.admits(state.at.arc) ? 0 : kWrongWayCost);
  const double least = least_cost_of(after);
  std::erase_if(after,
                [&](const MatchState& state) { return !std::isfinite(state.cost) || state.cost > least + kBeam; });
  for (MatchState& state : after) state.cost -= least;
}

// Metres along the line from one point to the next.
double Transitions::progress(Coordinate place) const {
  if (straight_m_ == 0) return 0;
  const auto [back_east, back_north] = plane_.offset_to(hop_.from);
  const auto [east, north] = plane_.offset_to(place);
  return -(east * back_east + north * back_north) / straight_m_;
}

double Transitions::haste_cost(double metres, double usual_seconds) const {
  // Clocks count whole seconds.
  const double tolerable = kTolerableHaste * (hop_.seconds + 1);
  return usual_seconds > tolerable ? kHasteShare * metres * (1 - tolerable / usual_seconds) : 0;
}

Transitions::Way Transitions::extended(Way way, ArcId arc, std::int32_t length) const {
  const Cost& usual = network_.arcs[network_.arcs[arc].is_open() ? arc : opposite(arc)].cost;
  way.cost += way.is_wrong ? static_cast<Weight>(length * (1 + kWrongWayShare)) : length;
  way.distance += length;
  way.duration += length == usual.distance
                      ? usual.duration
                      : static_cast<std::int32_t>(static_cast<double>(usual.duration) * length / usual.distance);
  way.arc = arc;
  return way;
}

Transitions::Way Transitions::turned(Way way, ArcId out, const TraceRules::Passage& passage) const {
  const bool was_wrong =
      std::exchange(way.is_wrong, passage.contradiction && passage.contradiction != Contradiction::Kind::kTurn);
  double cost = out == opposite(way.arc) ? kTurnRoundCost : kCostPerTurnSecond * to_seconds(passage.turn.duration);
  if (passage.is_private) cost += kPrivateRoadCost;
  if (passage.contradiction && !(was_wrong && way.is_wrong)) cost += contradiction_cost_;
  way.cost += as_weight(cost);
  return way;
}

void Transitions::find_starts(std::span<const MatchState> before) {
  starts_.clear();
  for (std::uint32_t i = 0; i < before.size(); ++i) {
    const MatchState& state = before[i];
    const double cost = state.cost + progress(state.location);
    starts_.push_back({i, state.at, state.head, cost, !rules_.admits(state.at.arc)});
    if (const ArcId back = opposite(state.at.arc); rules_.admits(back))
      starts_.push_back(
          {i, {back, network_.length(back) - state.at.offset}, network_.arcs[back].head, cost + kTurnRoundCost, false});
  }
  const double least = std::ranges::min_element(starts_, {}, &Start::cost)->cost;
  for (Start& start : starts_) start.cost -= least;
}

void Transitions::arrive(MatchState& state, const Start& start, std::size_t count, VertexId head, double cost) {
  state.cost = cost;
  state.head = head;
  state.before = start.state;
  state.first_arc = static_cast<std::uint32_t>(arcs_.size() - count);
  state.arc_count = static_cast<std::uint32_t>(count);
}

void Transitions::stay_on_arcs(std::span<const MatchState> before, std::vector<MatchState>& after) {
  for (MatchState& state : after) {
    const Position seen = state.at;
    const Coordinate seen_at = state.location;
    for (const Start& start : starts_) {
      if (start.from.arc != seen.arc) continue;
      const double metres = to_metres(seen.offset - start.from.offset);
      const bool may_stand = start.from.arc == before[start.state].at.arc && -metres <= hop_.jitter_m;
      if ((metres < 0 && !may_stand) || metres > hop_.longest_m) continue;
      // A vehicle that seems to have gone back has stayed where it was.
      const std::int32_t offset = std::max(seen.offset, start.from.offset);
      const Way way = extended({.is_wrong = start.is_wrong}, seen.arc, offset - start.from.offset);
      const double cost =
          start.cost + (metres < 0 ? -metres / 2 : to_metres(way.cost) + haste_cost(metres, to_seconds(way.duration)));
      if (cost >= state.cost || rules_.is_cut(seen.arc, start.from.offset, offset)) continue;
      state.at.offset = offset;
      state.location = metres < 0 ? before[start.state].location : seen_at;
      arcs_.push_back(seen.arc);
      arrive(state, start, 1, start.head, cost);
    }
  }
}

// The potential is the straight line to the circle that holds the later states.
void Transitions::offer(VertexId head, const Way& way, VertexId parent) {
  if (to_metres(way.cost) >= limit_ || to_metres(way.distance) > hop_.longest_m) return;
  const double ahead_m = std::max(
      0.0, plane_.metres_to(graph_.profile().shapes().start_of(opposite(way.arc)).degrees()) - farthest_state_m_);
  if (to_metres(way.cost) + ahead_m >= limit_ || to_metres(way.distance) + ahead_m > hop_.longest_m) return;
  search_.offer(head != kNone<VertexId> ? head : id_at<VertexId>(network_.moves.size() + index(way.arc)), way, parent,
                [&](VertexId /*vertex*/) { return as_weight(ahead_m); });
}

void Transitions::go_on_from(VertexId vertex, std::vector<MatchState>& after) {
  const Way in = search_.cost(vertex);
  const VertexId tail = index(vertex) < network_.moves.size() ? vertex : kNone<VertexId>;
  for (const ArcId out : network_.exits[network_.arcs[in.arc].to]) {
    const TraceRules::Passage passage = rules_.passage(tail, in.arc, out);
    const Way entered = turned(in, out, passage);
    if (to_metres(entered.cost) >= limit_) continue;

    for (MatchState& state : after) {
      if (state.at.arc != out || rules_.is_cut(out, 0, state.at.offset)) continue;
      const Way way = extended(entered, out, state.at.offset);
      const double cost = to_metres(way.cost) + haste_cost(to_metres(way.distance), to_seconds(way.duration));
      if (cost >= state.cost || to_metres(way.distance) > hop_.longest_m) continue;
      const std::size_t first = arcs_.size();
      arcs_.push_back(out);
      for (VertexId at = vertex; at != kNone<VertexId>; at = search_.parent(at)) arcs_.push_back(search_.cost(at).arc);
      std::ranges::reverse(std::span(arcs_).subspan(first));
      arrive(state, starts_[way.start], arcs_.size() - first, passage.head, cost);
      limit_ = std::min(limit_, cost + state.error_cost + kBeam);
    }
    if (!rules_.is_cut(out, 0, network_.length(out)))
      offer(passage.head, extended(entered, out, network_.length(out)), vertex);
  }
}

void Transitions::search_nearby(std::vector<MatchState>& after) {
  search_.clear();
  farthest_state_m_ = 0;
  limit_ = hop_.longest_m + kBeam + 2 * contradiction_cost_;
  for (const MatchState& state : after) {
    farthest_state_m_ = std::max(farthest_state_m_, plane_.metres_to(state.location));
    limit_ = std::min(limit_, state.cost + state.error_cost + kBeam);
  }
  for (std::size_t i = 0; i < starts_.size(); ++i) {
    const auto& [state, from, head, cost, is_wrong] = starts_[i];
    const std::int32_t length = network_.length(from.arc);
    if (!rules_.is_cut(from.arc, from.offset, length))
      offer(head,
            extended({.cost = as_weight(cost), .start = static_cast<std::uint16_t>(i), .is_wrong = is_wrong}, from.arc,
                     length - from.offset),
            kNone<VertexId>);
  }
  while (!search_.done() && to_metres(search_.min_key()) < limit_) go_on_from(search_.pop(), after);
  search_.add_to(stats_);
}

void Transitions::search_far(std::vector<MatchState>& after) {
  // A metre of detour is about as bad as a tenth of a second.
  const double ticks_per_metre = network_.weighs_distance != 0 ? kTicksPerMetre : kTicksPerSecond / 10;
  std::erase_if(starts_, [&](const Start& start) { return !weighting_.admits(start.from.arc); });
  std::vector<Seed> sources;
  for (const Start& start : starts_) {
    const Cost handicap = {static_cast<Weight>(std::min<double>(start.cost * ticks_per_metre, kHeaviestArc)), 0, 0};
    sources.push_back({start.head, capped(handicap + depart(weighting_, start.from, start.head).seed.cost)});
  }
  Pathfinder pathfinder(graph_, Algorithm::kCh, meter_);
  for (MatchState& state : after) {
    const std::vector<Arrival> ends = arrivals(weighting_, state.at);
    const std::vector<Seed> targets = seeds_of(ends);
    if (pathfinder.search(sources, targets) == kInfinity) continue;
    const Path path = pathfinder.path(true);
    const Start& start = starts_[path.source];
    const double metres = to_metres(path.cost.distance);
    const double cost = start.cost + metres + haste_cost(metres, to_seconds(path.cost.duration));
    if (metres > hop_.longest_m || cost >= state.cost) continue;
    arcs_.push_back(start.from.arc);
    arcs_.insert(arcs_.end(), path.arcs.begin(), path.arcs.end());
    arcs_.push_back(state.at.arc);
    arrive(state, start, path.arcs.size() + 2, ends[path.target].head, cost);
  }
}

}  // namespace waymark
