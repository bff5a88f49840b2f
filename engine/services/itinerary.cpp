#include "engine/services/itinerary.h"

#include <algorithm>

namespace waymark {
namespace {

constexpr std::size_t kNoLeg = SIZE_MAX;

// A way to leave the current stop, and the best legs that make it possible.
struct Option {
  Departure departure;
  Weight handicap;  // How much heavier those legs are than the lightest to this stop.
  std::size_t last_leg;
};

// A leg that may become part of the itinerary.
struct Candidate {
  Drive path;
  Weight weight;  // With its option's handicap.
  VertexId head;  // Where its last arc leads.
  std::size_t previous_leg;
  std::size_t stop;  // The one that it ends at.

  Position end() const { return {path.travels.back().arc, path.travels.back().to}; }
};

bool offers(const std::vector<Option>& options, ArcId arc, VertexId head) {
  return std::ranges::any_of(options, [&](const Option& option) {
    return option.departure.from.arc == arc && option.departure.seed.vertex == head;
  });
}

class Planner {
 public:
  Planner(const Roads& roads, Pathfinder& pathfinder, std::span<const Snap> stops, const ItineraryOptions& options)
      : roads_(roads), network_(roads.network()), pathfinder_(pathfinder), stops_(stops), options_(options) {}

  std::optional<std::vector<Drive>> run() && {
    start_at(stops_.front());
    for (std::size_t stop = 1; stop < stops_.size(); ++stop) {
      const bool unmoved = legs_.empty();
      if (share_junction(network_, stops_[stop - 1], stops_[stop]) &&
          (unmoved || stops_[stop].junction != kNone<JunctionId>)) {
        if (unmoved && stops_[stop].junction == kNone<JunctionId>) start_at(stops_[stop]);
        continue;
      }
      const std::vector<Option> onward = std::exchange(onward_, {});
      const std::vector<Option> last_resort = std::exchange(last_resort_, {});
      if (!drive(onward, stop) && !drive(last_resort, stop)) return std::nullopt;
    }
    std::vector<Drive> paths(stops_.size() - 1);
    for (std::size_t leg = lightest_leg_; leg != kNoLeg; leg = legs_[leg].previous_leg) {
      if (options_.with_turns) find_turns(roads_, legs_[leg].path);
      paths[legs_[leg].stop - 1] = std::move(legs_[leg].path);
    }
    return paths;
  }

 private:
  void start_at(const Snap& stop) {
    onward_.clear();
    for (const Departure& departure : departures(roads_, stop)) onward_.push_back({departure, 0, kNoLeg});
  }

  // Finds legs to `stop`, lightest first, until none is left that would open another way to leave it.
  bool drive(const std::vector<Option>& from, std::size_t stop) {
    const std::size_t first_leg = legs_.size();
    while (std::optional<Candidate> leg = lightest_useful_leg(from, stop)) {
      legs_.push_back(std::move(*leg));
      lightest_leg_ = first_leg;
      if (stop + 1 == stops_.size()) break;
      add_options(legs_.back(), legs_.back().weight - legs_[first_leg].weight);
    }
    return legs_.size() > first_leg;
  }

  void add_options(const Candidate& leg, Weight handicap) {
    const auto add = [&](std::vector<Option>& options, Position from, VertexId head) {
      if (!offers(options, from.arc, head)) options.push_back({depart(roads_, from, head), handicap, legs_.size() - 1});
    };
    const Position end = leg.end();
    add(onward_, end, leg.head);
    if (const ArcId back = opposite(end.arc); may_leave_by(back, leg.stop)) {
      add(drives_on(leg.stop) ? last_resort_ : onward_, {back, network_.length(back) - end.offset},
          network_.arcs[back].head);
    }
  }

  bool drives_on(std::size_t stop) const {
    return options_.continue_straight ||
           (!options_.waypoints.empty() && !std::ranges::binary_search(options_.waypoints, stop));
  }

  bool may_leave_by(ArcId arc, std::size_t stop) const { return roads_.admits(arc) && stops_[stop].admits(arc); }

  bool is_useful(ArcId last_arc, VertexId head, std::size_t stop) const {
    const ArcId back = opposite(last_arc);
    return !offers(onward_, last_arc, head) ||
           (may_leave_by(back, stop) &&
            !offers(drives_on(stop) ? last_resort_ : onward_, back, network_.arcs[back].head));
  }

  std::optional<Candidate> lightest_useful_leg(const std::vector<Option>& from, std::size_t stop) {
    std::optional<Candidate> best = search_leg(from, stop);
    const auto order = [](Weight weight, Cost cost) { return Cost{weight, cost.duration, cost.distance}; };
    for (const Position end : end_positions(roads_, stops_[stop])) {
      for (const auto& [departure, handicap, last_leg] : from) {
        const std::optional<Cost> cost = direct_cost(roads_, departure, end);
        if (!cost || !is_useful(end.arc, departure.seed.vertex, stop)) continue;
        if (best && order(best->weight, best->path.cost) < order(cost->weight + handicap, *cost)) continue;
        best = {{*cost, {{end.arc, departure.from.offset, end.offset}}, departure.seed.vertex},
                cost->weight + handicap,
                departure.seed.vertex,
                last_leg,
                stop};
      }
    }
    return best;
  }

  std::optional<Candidate> search_leg(const std::vector<Option>& from, std::size_t stop) {
    std::vector<Arrival> to = arrivals(roads_, stops_[stop]);
    std::erase_if(to, [&](const Arrival& arrival) { return !is_useful(arrival.at.arc, arrival.head, stop); });
    const std::vector<Seed> targets = seeds_of(to);
    std::vector<Seed> sources;
    sources.reserve(from.size());
    for (const auto& [departure, handicap, last_leg] : from) {
      sources.push_back({departure.seed.vertex, capped(departure.seed.cost + Cost{handicap, 0, 0})});
    }
    if (pathfinder_.search(sources, targets) == kInfinity) return std::nullopt;

    Path path = pathfinder_.path(options_.with_travels);
    const Option& option = from[path.source];
    const Arrival& arrival = to[path.target];
    path.arcs.insert(path.arcs.begin(), option.departure.from.arc);
    path.arcs.push_back(arrival.at.arc);
    return Candidate{{path.cost - Cost{option.handicap, 0, 0},
                      travels_along(network_, path.arcs, option.departure.from.offset, arrival.at.offset),
                      option.departure.seed.vertex},
                     path.cost.weight,
                     arrival.head,
                     option.last_leg,
                     stop};
  }

  const Roads& roads_;
  const Network& network_;
  Pathfinder& pathfinder_;
  std::span<const Snap> stops_;
  ItineraryOptions options_;
  std::vector<Candidate> legs_;
  std::size_t lightest_leg_ = kNoLeg;  // To the current stop.
  std::vector<Option> onward_;
  std::vector<Option> last_resort_;  // Turning round, where `continue_straight` allows it only if nothing else works.
};

}  // namespace

std::optional<std::vector<Drive>> plan_itinerary(const Roads& roads, Pathfinder& pathfinder,
                                                 std::span<const Snap> stops, const ItineraryOptions& options) {
  return Planner(roads, pathfinder, stops, options).run();
}

}  // namespace waymark
