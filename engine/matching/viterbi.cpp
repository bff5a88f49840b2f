#include "engine/matching/viterbi.h"

#include <algorithm>

#include "engine/matching/candidates.h"
#include "engine/matching/observations.h"
#include "engine/matching/transitions.h"
#include "engine/routing/timed_graphs.h"

namespace waymark {
namespace {

// So many observations in a row may be left out, or more while they stay near.
constexpr std::size_t kMostSkipped = 4;
constexpr std::size_t kMostSkippedNearby = 30;
constexpr double kNearbyM = 500;

// A detour of this many metres is e times less likely than none.
constexpr double kDetourScaleM = 10;
constexpr double kNearlyAsLikely = 3 * kDetourScaleM;

// A path is driven at no more than so many times the profile's top speed, and within these bounds.
constexpr double kSpeedMargin = 1.25;
constexpr double kLeastTopSpeedKmh = 60;

// A nearly straight one may be faster by this factor, because drivers and clocks are.
constexpr double kStraightSpeedMargin = 1.5;
constexpr double kNearlyStraight = 1.1;

// Whatever the time, a path between two points is at most so many times the straight line, and this much more.
constexpr double kMostWinding = 3;
constexpr double kRoundTheBlockM = 1000;

constexpr double kUsualSpeed = 8;  // In metres a second, for a trace without times.

// A pause is a gap only if it is so many times the trace's median interval, too.
constexpr double kGapInIntervals = 10;

// The points, in the parts that gaps in time leave.
std::vector<std::vector<std::size_t>> split_trace(const MatchRequest& request) {
  const std::vector<double>& times = request.timestamps_s;
  std::vector<double> intervals;
  for (std::size_t i = 1; i < times.size() && request.split_at_gaps; ++i) intervals.push_back(times[i] - times[i - 1]);
  std::ranges::sort(intervals);
  const double longest = intervals.empty() ? INFINITY : kGapInIntervals * intervals[(intervals.size() - 1) / 2];
  std::vector<std::vector<std::size_t>> parts = {{0}};
  for (std::size_t i = 1; i < request.points.size(); ++i) {
    const double pause = times.empty() ? 0 : times[i] - times[i - 1];
    if (pause > longest && is_gap(pause, great_circle_m(request.points[i - 1].location, request.points[i].location)))
      parts.emplace_back();
    parts.back().push_back(i);
  }
  return parts;
}

class Viterbi {
 public:
  Viterbi(const Context& context, const MatchRequest& request)
      : graph_(*context.graph),
        request_(request),
        meter_(context.meter()),
        rules_(graph_.weighting(), context.history ? &context.history->roads() : nullptr),
        transitions_(graph_, rules_, meter_) {}

  std::vector<Chain> run(SearchStats& stats) && {
    for (const std::vector<std::size_t>& part : split_trace(request_))
      follow(choose_observations(request_.points, part));
    add_stats(stats, transitions_.stats());
    return std::move(chains_);
  }

 private:
  struct Layer {
    std::size_t point;
    std::size_t first_state;
  };

  // Points without any road do not count among those skipped: they may lie in a tunnel, or on a road that the map
  // lacks.
  void follow(std::span<const std::size_t> observations) {
    for (std::size_t next = 0; next < observations.size();) {
      if (!find_states(observations[next++])) continue;
      transitions_.begin(new_states_);
      states_ = new_states_;
      layers_ = {{observations[next - 1], 0}};
      for (std::size_t tried = next, skipped = 0; tried < observations.size() && may_skip(skipped, observations[tried]);
           ++tried) {
        if (!find_states(observations[tried])) continue;
        skipped = extend_chain(observations[tried], skipped) ? 0 : skipped + 1;
        if (skipped == 0) next = tried + 1;
      }
      end_chain();
    }
  }

  bool may_skip(std::size_t skipped, std::size_t point) const {
    return skipped <= kMostSkipped ||
           (skipped <= kMostSkippedNearby &&
            great_circle_m(request_.points[layers_.back().point].location, request_.points[point].location) < kNearbyM);
  }

  void set_time_of(std::size_t point) {
    if (!request_.timestamps_s.empty()) rules_.set_time(request_.timestamps_s[point]);
  }

  bool find_states(std::size_t point) {
    meter_.check_in();
    set_time_of(point);
    find_candidates(graph_, request_.points[point], candidates_);
    new_states_.clear();
    for (const auto& [at, location, distance_m] : candidates_) {
      if (rules_.is_cut(at.arc, at.offset - 1, at.offset + 1) ||
          (!rules_.admits(at.arc) && rules_.is_cut(opposite(at.arc), 0, INT32_MAX)))
        continue;
      // Normal near the road; further off, errors are more common than that would say.
      const double deviations = distance_m / deviation_of(request_.points[point]);
      new_states_.push_back(
          {at, location, kDetourScaleM * (deviations < 2 ? deviations * deviations / 2 : 2 * deviations - 2)});
    }
    return !new_states_.empty();
  }

  Transitions::Hop hop_between(std::size_t from, std::size_t to) const {
    const Point& start = request_.points[from];
    const Point& end = request_.points[to];
    const double errors_m = search_radius_of(start) + search_radius_of(end);
    const double straight_m = great_circle_m(start.location, end.location);
    Transitions::Hop hop = {start.location, end.location,
                            errors_m,       kMostWinding * straight_m + errors_m + kRoundTheBlockM,
                            INFINITY,       straight_m / kUsualSpeed};
    const std::vector<double>& times = request_.timestamps_s;
    if (times.empty() || times[to] == times[from]) return hop;

    hop.seconds = times[to] - times[from];
    hop.unseen_s = 0;
    for (std::size_t i = from; i < to; ++i) hop.unseen_s = std::max(hop.unseen_s, times[i + 1] - times[i]);
    const double top_speed =
        std::max(kLeastTopSpeedKmh, kSpeedMargin * graph_.profile().settings().top_speed_kmh) / 3.6;
    const double if_straight_m =
        std::min(kNearlyStraight * straight_m, (hop.seconds + 1) * kStraightSpeedMargin * top_speed) + errors_m;
    // The points in between show that the vehicle stayed near, but for the time that it was not seen.
    const double if_near_m = kMostWinding * straight_m + errors_m + hop.unseen_s * top_speed;
    hop.longest_m = std::min({hop.longest_m, if_near_m, std::max(hop.seconds * top_speed, if_straight_m)});
    return hop;
  }

  std::span<const MatchState> states_of(std::size_t layer) const {
    const std::size_t end = layer + 1 < layers_.size() ? layers_[layer + 1].first_state : states_.size();
    return {states_.data() + layers_[layer].first_state, states_.data() + end};
  }

  // After some have been skipped, the chain's last few may be what led it astray.
  bool extend_chain(std::size_t point, std::size_t skipped) {
    const std::size_t doubted = skipped > kMostSkipped ? std::min(kMostSkipped, layers_.size() - 1) : 0;
    std::size_t kept = layers_.size();
    while (true) {
      transitions_.step(states_of(kept - 1), new_states_, hop_between(layers_[kept - 1].point, point));
      if (!new_states_.empty()) break;
      if (--kept + doubted < layers_.size()) return false;
      find_states(point);
    }
    if (kept < layers_.size()) states_.resize(layers_[kept].first_state);
    layers_.resize(kept);
    layers_.push_back({point, states_.size()});
    states_.insert(states_.end(), new_states_.begin(), new_states_.end());
    return true;
  }

  void note_contradiction(const TraceRules::Passage& passage, const Traversal& onto, Fix& fix) const {
    const ProfileData& profile = graph_.profile();
    if (passage.contradiction)
      fix.contradictions.push_back({*passage.contradiction, profile.shapes().way_id(segment_of(onto.arc)),
                                    place_on(profile.shapes(), onto.arc, onto.from)});
  }

  void retrace(const MatchState& from, const MatchState& to, bool is_first, Fix& fix) {
    const Network& network = graph_.weighting().network();
    const std::span<const ArcId> arcs = transitions_.arcs_to(to);
    const bool turns_round = arcs.front() != from.at.arc;
    LegPath& path = fix.leg_path;
    path.traversals = traversals_along(
        network, arcs, turns_round ? network.length(arcs.front()) - from.at.offset : from.at.offset, to.at.offset);
    set_time_of(fix.point);
    TraceRules::Passage passage = rules_.start_on(arcs.front());
    path.head = passage.head = turns_round ? passage.head : from.head;
    if (is_first) note_contradiction(passage, path.traversals.front(), fix);
    for (std::size_t i = 1; i < arcs.size(); ++i) {
      Traversal& traversal = path.traversals[i];
      traversal.tail = passage.head;
      passage = rules_.passage(passage.head, arcs[i - 1], arcs[i]);
      traversal.turn = passage.turn + (passage.is_private ? kEntryPenalty : Cost{});
      if (passage.contradiction && (rules_.admits(arcs[i - 1]) || rules_.admits(arcs[i])))
        note_contradiction(passage, traversal, fix);
    }
    path.cost = cost_of(graph_.weighting(), path.traversals);
  }

  void end_chain() {
    Chain& chain = chains_.emplace_back(layers_.size());
    const std::span<const MatchState> last = states_of(layers_.size() - 1);
    const MatchState* state = &*std::ranges::min_element(last, {}, &MatchState::cost);
    for (std::size_t i = layers_.size(); i-- > 0;) {
      const auto rivals = std::ranges::count_if(
          states_of(i), [&](const MatchState& other) { return other.cost < state->cost + kNearlyAsLikely; });
      chain[i] = {layers_[i].point, state->at, {}, static_cast<std::size_t>(rivals - 1)};
      if (i == 0) break;
      const MatchState& before = states_of(i - 1)[state->before];
      retrace(before, *std::exchange(state, &before), i == 1, chain[i]);
    }
    // One that never meets a road that is open to its vehicle is more likely another's.
    const auto is_on_own_road = [&](const Fix& fix) {
      set_time_of(fix.point);
      return rules_.admits(fix.at.arc) || rules_.admits(opposite(fix.at.arc));
    };
    if (std::ranges::none_of(chain, is_on_own_road)) chains_.pop_back();
  }

  const RoutingGraph& graph_;
  const MatchRequest& request_;
  Meter meter_;
  TraceRules rules_;
  Transitions transitions_;
  std::vector<Candidate> candidates_;
  std::vector<MatchState> new_states_;

  // Of the chain in hand.
  std::vector<Layer> layers_;
  std::vector<MatchState> states_;

  std::vector<Chain> chains_;
};

}  // namespace

// One that is still where it was has waited, and one that has kept up some speed was in a tunnel.
bool is_gap(double seconds, double metres) {
  constexpr double kShortestS = 120;
  constexpr double kLongestS = 1800;
  constexpr double kSamePlaceM = 100;
  constexpr double kSlowestSpeed = 2;
  return seconds > kLongestS || (seconds > kShortestS && metres > kSamePlaceM && metres < kSlowestSpeed * seconds);
}

std::vector<Chain> find_chains(const Context& context, const MatchRequest& request, SearchStats& stats) {
  return Viterbi(context, request).run(stats);
}

}  // namespace waymark
