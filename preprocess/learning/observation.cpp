#include "preprocess/learning/observation.h"

#include <algorithm>

#include "engine/matching/viterbi.h"
#include "engine/timed/timed_map.h"

namespace waymark {
namespace {

// A longer stand is for loading or waiting. A shorter one may be at a signal.
constexpr double kLongestTrafficStandS = 120;

// Between fixes further apart in time, the vehicle may have done anything.
constexpr double kLongestHopS = 400;

// Driving at more than so many times the profile's speed is a bad fix, or a bad match.
constexpr double kMostHaste = 4;

// However long the profile takes the turns to be, the roads get this share of a hop's time.
constexpr double kLeastRoadShare = 0.3;

constexpr std::uint64_t kOneHeldOutIn = 10;

// A sample trip is at least so long, and no more than so many times the straight line.
constexpr double kShortestSampleS = 120;
constexpr double kShortestSampleM = 500;
constexpr double kMostSampleWinding = 2.5;

// So much of the standing at each end belongs to a trip: it is setting off, and pulling in.
constexpr double kSettingOffS = 30;

struct Passing {
  ArcId arc;
  std::size_t hour_of_week;
  Tally tally;
};

// The finalizer of SplitMix64.
std::uint64_t hash_of(const LoggedFix& fix) {
  std::uint64_t bits = static_cast<std::uint64_t>(fix.time) ^ (static_cast<std::uint64_t>(fix.place.lon) << 32U) ^
                       static_cast<std::uint32_t>(fix.place.lat);
  bits = (bits ^ (bits >> 30U)) * 0xBF58'476D'1CE4'E5B9ULL;
  bits = (bits ^ (bits >> 27U)) * 0x94D0'49BB'1331'11EBULL;
  return bits ^ (bits >> 31U);
}

class Observer {
 public:
  Observer(const RawTrip& trip, double accuracy_m)
      : trip_(trip), map_(trip.context.graph->profile().timed_map()), last_moving_(trip.fixes.size() - 1) {
    for (const Halt halt : find_halts(trip.fixes, accuracy_m)) {
      if (halt.first == 0) first_moving_ = halt.last;
      if (halt.last + 1 == trip.fixes.size()) last_moving_ = halt.first;
      const bool is_at_end = halt.first == 0 || halt.last + 1 == trip.fixes.size();
      if (!is_at_end && seconds_of(halt, trip.fixes) > kLongestTrafficStandS) stays_.push_back(halt);
    }
  }

  void follow(const Chain& chain) {
    for (std::size_t i = 1; i < chain.size(); ++i) {
      distance_ += chain[i].leg_path.cost.distance;
      if (is_traffic(chain[i - 1].point, chain[i].point)) share_out(chain[i - 1].point, chain[i]);
    }
  }

  std::vector<Passing>& passings() { return passings_; }

  std::optional<SampleTrip> sample(const Chain& whole) const {
    const LoggedFix& first = trip_.fixes.front();
    const LoggedFix& last = trip_.fixes.back();
    const double sets_off = std::max(first.seconds(), trip_.fixes[first_moving_].seconds() - kSettingOffS);
    const double straight_m = great_circle_m(first.place.degrees(), last.place.degrees());
    const double seconds = std::min(last.seconds(), trip_.fixes[last_moving_].seconds() + kSettingOffS) - sets_off;
    if (!stays_.empty() || whole.front().point > first_moving_ || whole.back().point < last_moving_ ||
        seconds < kShortestSampleS || seconds > to_seconds(kHeaviestArc) || straight_m < kShortestSampleM ||
        to_metres(distance_) > kMostSampleWinding * straight_m)
      return std::nullopt;
    return SampleTrip{first.place, last.place, minute_of_week(trip_.fixes[first_moving_], whole.front().at.arc),
                      static_cast<std::int32_t>(seconds * kTicksPerSecond), static_cast<std::int32_t>(distance_)};
  }

 private:
  bool is_traffic(std::size_t from, std::size_t to) const {
    const auto overlaps = [&](Halt stay) { return from < stay.last && stay.first < to; };
    const auto has_gap = [](const LoggedFix& one, const LoggedFix& next) {
      return is_gap(next.seconds() - one.seconds(), great_circle_m(one.place.degrees(), next.place.degrees()));
    };
    const auto fixes = trip_.fixes.subspan(from, to + 1 - from);
    return std::ranges::adjacent_find(fixes, has_gap) == fixes.end() && from >= first_moving_ && to <= last_moving_ &&
           std::ranges::none_of(stays_, overlaps);
  }

  // A holiday counts as a Sunday, as it does for typical speeds.
  std::uint32_t minute_of_week(const LoggedFix& fix, ArcId near) const {
    const LocalTime time = trip_.time_of(fix, segment_of(near)).local;
    const auto day = std::chrono::floor<std::chrono::days>(time);
    const unsigned weekday =
        std::ranges::binary_search(map_.calendar.holidays(), day) ? 0 : std::chrono::weekday(day).c_encoding();
    return weekday * kMinutesPerDay +
           static_cast<std::uint32_t>(std::chrono::floor<std::chrono::minutes>(time - day).count());
  }

  // Among the roads, as the profile does. Turns keep their own times.
  void share_out(std::size_t from, const Fix& to) {
    const Network& network = map_.network;
    const double taken = (trip_.fixes[to.point].seconds() - trip_.fixes[from].seconds()) * kTicksPerSecond;
    const std::size_t first = passings_.size();
    const std::size_t hour = minute_of_week(trip_.fixes[from], to.at.arc) / 60;
    double roads = 0;
    double turns = 0;
    bool is_sound = to.contradictions.empty() && taken <= kLongestHopS * kTicksPerSecond;
    for (const auto& [arc, start, end, tail, turn] : to.leg_path.traversals) {
      is_sound &= network.arcs[arc].is_open() && !network.arcs[arc].has(Arc::kFerry);
      if (!is_sound) break;
      const std::int32_t usual = (network.cost_up_to(arc, end) - network.cost_up_to(arc, start)).duration;
      passings_.push_back({arc, hour, {0, usual}});
      roads += usual;
      turns += turn.duration;
    }
    if (!is_sound || roads > kMostHaste * taken) return passings_.resize(first);
    const double on_roads = std::max(taken - turns, kLeastRoadShare * taken);
    const auto hop = std::span(passings_).subspan(first);
    for (Passing& passing : hop)
      passing.tally.taken = std::llround(on_roads * (roads > 0 ? static_cast<double>(passing.tally.usual) / roads
                                                               : 1 / static_cast<double>(hop.size())));
  }

  const RawTrip& trip_;
  const TimedMap& map_;
  std::size_t first_moving_ = 0;
  std::size_t last_moving_;
  std::vector<Halt> stays_;
  std::vector<Passing> passings_;
  std::int64_t distance_ = 0;
};

}  // namespace

TripOutcome observe(const RawTrip& trip, double accuracy_m, SplitTotals& totals) {
  SearchStats stats;
  const std::vector<Chain> chains = find_chains(trip.context, trip.request, stats);
  Observer observer(trip, accuracy_m);
  TripOutcome outcome;
  for (const Chain& chain : chains) {
    outcome.is_matched |= chain.size() > 1;
    observer.follow(chain);
    for (const Fix& fix : chain)
      outcome.contradictions.insert(outcome.contradictions.end(), fix.contradictions.begin(), fix.contradictions.end());
  }
  const std::uint64_t hash = hash_of(trip.fixes.front());
  outcome.deliver = [&own = totals[hash % kOneHeldOutIn == 0 ? kHeldOut : kTraining],
                     &network = trip.context.graph->profile().network(), hash,
                     sample = chains.size() == 1 ? observer.sample(chains.front()) : std::nullopt,
                     passings = std::move(observer.passings())] {
    own.trips += passings.empty() ? 0 : 1;
    for (const auto& [arc, hour, tally] : passings) {
      own.arcs[arc][day_part_of(hour)] += tally;
      own.hours[group_of(network.arcs[arc].road_class)][hour] += tally;
    }
    if (sample) own.add_sample(hash, *sample);
  };
  return outcome;
}

}  // namespace waymark
