#include "engine/matching/viterbi.h"

#include <algorithm>

#include "engine/matching/observations.h"

namespace waymark {
namespace {

// The roads that count near one point. At a large junction, a few are all pieces of one carriageway. So more count if
// the last of those few is still within so many deviations.
constexpr std::size_t kFewRoads = 8;
constexpr std::size_t kMostRoads = 32;
constexpr double kCrowdedDeviations = 3;

constexpr std::size_t kMostSkipped = 4;

// A detour of this many metres is e times less likely than none.
constexpr double kDetourScaleM = 10;
constexpr double kNearlyAsLikely = 3 * kDetourScaleM;

// Faster than any profile thinks, because drivers and clocks are.
constexpr double kSpeedMargin = 2;
constexpr double kLeastTopSpeedKmh = 30;

// Whatever the time, a path between two points is at most so many times the straight line, and this much more.
constexpr double kMostWinding = 3;
constexpr double kRoundTheBlockM = 1000;

class Viterbi {
 public:
  Viterbi(const RoutingGraph& graph, const MatchRequest& request, Meter meter)
      : graph_(graph), request_(request), meter_(meter), transitions_(graph, meter) {}

  std::vector<std::vector<Fix>> run(std::span<const std::size_t> observations, SearchStats& stats) && {
    std::vector<Layer> seen;
    for (const std::size_t point : observations) {
      if (std::vector<MatchState> states = states_near(request_.points[point]); !states.empty())
        seen.push_back({point, std::move(states)});
    }
    for (std::size_t next = 0; next < seen.size();) {
      start_chain(seen[next++]);
      for (std::size_t tried = next; tried < std::min(seen.size(), next + 1 + kMostSkipped); ++tried) {
        if (extend_chain(seen[tried])) next = tried + 1;
      }
      end_chain();
    }
    add_stats(stats, transitions_.stats());
    return std::move(chains_);
  }

 private:
  struct Layer {
    std::size_t point;
    std::vector<MatchState> states;
  };

  std::vector<MatchState> states_near(Point point) const {
    meter_.check_in();
    const double deviation = deviation_of(point);
    point.radius_m = search_radius_of(point);
    std::vector<Snap> snaps = graph_.nearest(point, Snapping::kAny, kFewRoads);
    if (snaps.size() == kFewRoads && snaps.back().distance_m < kCrowdedDeviations * deviation)
      snaps = graph_.nearest(point, Snapping::kAny, kMostRoads);
    std::vector<MatchState> states;
    for (const Snap& snap : snaps) {
      // Normal near the road; further off, errors are more common than that would say.
      const double deviations = snap.distance_m / deviation;
      const double error_cost = kDetourScaleM * (deviations < 2 ? deviations * deviations / 2 : 2 * deviations - 2);
      const ArcId arc = forward_arc(snap.segment);
      if (snap.forward) states.push_back({{arc, snap.offset}, error_cost});
      if (snap.backward)
        states.push_back({{opposite(arc), graph_.weighting().network().length(arc) - snap.offset}, error_cost});
    }
    return states;
  }

  void start_chain(const Layer& first) {
    layers_ = {first};
    for (MatchState& state : layers_.front().states) {
      state.cost = state.error_cost;
      state.head = graph_.weighting().network().arcs[state.at.arc].head;
    }
  }

  Transitions::Hop hop_between(std::size_t from, std::size_t to) const {
    const Point& start = request_.points[from];
    const Point& end = request_.points[to];
    const double errors_m = search_radius_of(start) + search_radius_of(end);
    double longest_m = kMostWinding * great_circle_m(start.location, end.location) + errors_m + kRoundTheBlockM;
    if (!request_.timestamps_s.empty()) {
      // Clocks count whole seconds.
      const double seconds = request_.timestamps_s[to] - request_.timestamps_s[from] + 1;
      const double top_kmh = std::max(kLeastTopSpeedKmh, graph_.profile().settings().top_speed_kmh);
      if (seconds > 1) longest_m = std::min(longest_m, seconds * kSpeedMargin * top_kmh / 3.6 + errors_m);
    }
    return {start.location, end.location, errors_m, longest_m};
  }

  bool extend_chain(Layer layer) {
    meter_.check_in();
    transitions_.step(layers_.back().states, layer.states, hop_between(layers_.back().point, layer.point));
    if (layer.states.empty()) return false;
    layers_.push_back(std::move(layer));
    return true;
  }

  void end_chain() {
    const Weighting& weighting = graph_.weighting();
    std::vector<Fix>& chain = chains_.emplace_back(layers_.size());
    const std::vector<MatchState>& last = layers_.back().states;
    auto chosen = static_cast<std::size_t>(std::ranges::min_element(last, {}, &MatchState::cost) - last.begin());
    for (std::size_t i = layers_.size(); i-- > 0;) {
      MatchState& state = layers_[i].states[chosen];
      const auto rivals = std::ranges::count_if(
          layers_[i].states, [&](const MatchState& other) { return other.cost < state.cost + kNearlyAsLikely; });
      find_turns(weighting, state.leg_path);
      if (!state.leg_path.traversals.empty()) state.leg_path.traversals.front().turn = {};
      state.leg_path.cost = cost_of(weighting, state.leg_path.traversals);
      chain[i] = {layers_[i].point, state.at, std::move(state.leg_path), static_cast<std::size_t>(rivals - 1)};
      chosen = state.before;
    }
  }

  const RoutingGraph& graph_;
  const MatchRequest& request_;
  Meter meter_;
  Transitions transitions_;
  std::vector<Layer> layers_;  // Of the chain in hand.
  std::vector<std::vector<Fix>> chains_;
};

}  // namespace

std::vector<std::vector<Fix>> find_chains(const RoutingGraph& graph, const MatchRequest& request,
                                          std::span<const std::size_t> observations, Meter meter, SearchStats& stats) {
  return Viterbi(graph, request, meter).run(observations, stats);
}

}  // namespace waymark
