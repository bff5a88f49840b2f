#include "engine/services/itinerary.h"

#include <algorithm>

namespace waymark {

Itinerary::Itinerary(const Weighting& weighting, std::span<const Snap> stops, const ItineraryOptions& options)
    : weighting_(weighting), network_(weighting.network()), stops_(stops), options_(options) {
  for (const auto& [departure, handicap] : options.starts) next_.onward.push_back({departure, handicap, kNoLeg});
  if (options.starts.empty()) next_.onward = ways_to_start(stops.front());
  head_for_next_stop();
}

// Legs to a stop are found lightest first, until none is left that would open another way to leave it.
void Itinerary::take(std::optional<Path> path) {
  std::optional<Candidate> leg;
  if (path) leg = leg_along(std::move(*path));
  try_direct_legs(leg);
  if (leg && is_worse_than_turning(*leg)) {
    for (const auto& [departure, handicap, last_leg] : std::exchange(from_.last_resort, {}))
      from_.onward.push_back({departure, std::min(handicap + last_resort(weighting_).weight, kInfinity), last_leg});
  } else if (leg) {
    leg->driven = driven_before(leg->previous_leg) + leg->path.cost.duration;
    legs_.push_back(std::move(*leg));
    lightest_leg_ = first_leg_;
    if (stop_ + 1 == stops_.size()) return head_for_next_stop();
    add_options(legs_.back());
  } else if (legs_.size() > first_leg_) {
    return head_for_next_stop();
  } else {
    from_.onward = std::exchange(from_.last_resort, {});
    has_failed_ = from_.onward.empty();
  }
  ask();
}

std::optional<std::vector<LegPath>> Itinerary::leg_paths() && {
  if (has_failed_) return std::nullopt;
  std::vector<LegPath> paths(stops_.size() - 1);
  for (std::size_t leg = lightest_leg_; leg != kNoLeg; leg = legs_[leg].previous_leg) {
    auto& [path, weight, head, previous_leg, stop, driven] = legs_[leg];
    if (RunningClock* const clock = rules_to(stop).clock) {
      path.traversals.front().turn =
          path.cost - clock->replay(path, options_.earliest[stop - 1] + driven_before(previous_leg));
    } else if (options_.with_turns) {
      find_turns(*rules_to(stop).weighting, path);
    }
    paths[stop - 1] = std::move(path);
  }
  return paths;
}

bool Itinerary::offers(const std::vector<Option>& options, ArcId arc, VertexId head) {
  return std::ranges::any_of(options, [&](const Option& option) {
    return option.departure.from.arc == arc && option.departure.seed.vertex == head;
  });
}

LegRules Itinerary::rules_to(std::size_t stop) const {
  return options_.legs.empty() ? LegRules{&weighting_, options_.clock}
                               : options_.legs[std::min(stop, options_.legs.size()) - 1];
}

std::vector<Itinerary::Option> Itinerary::ways_to_start(const Snap& stop) const {
  std::vector<Option> options;
  for (const Departure& departure : departures(*rules_to(stop_ + 1).weighting, stop))
    options.push_back({departure, 0, kNoLeg});
  return options;
}

// Passes over the stops that the vehicle is at already.
void Itinerary::head_for_next_stop() {
  while (++stop_ < stops_.size()) {
    const Snap& stop = stops_[stop_];
    const bool is_on_junction = stop.junction != kNone<JunctionId>;
    if (share_junction(network_, stops_[stop_ - 1], stop) && (legs_.empty() || is_on_junction)) {
      if (!is_on_junction) next_ = {ways_to_start(stop)};
      continue;
    }
    from_ = std::exchange(next_, {});
    first_leg_ = legs_.size();
    return ask();
  }
}

void Itinerary::ask() {
  const auto [weighting, clock] = rules_to(stop_);
  arrivals_ = arrivals(*weighting, stops_[stop_]);
  std::erase_if(arrivals_, [&](const Arrival& arrival) { return !is_useful(arrival.at.arc, arrival.head); });
  targets_ = seeds_of(arrivals_);
  sources_.clear();
  sources_.reserve(from_.onward.size());
  if (clock != nullptr) {
    least_driven_ = from_.onward.empty() ? 0 : INT64_MAX;
    for (auto& [departure, handicap, last_leg] : from_.onward) {
      least_driven_ = std::min(least_driven_, driven_before(last_leg));
      departure = clock->priced(departure, last_leg == kNoLeg ? stops_[stop_ - 1].junction : kNone<JunctionId>,
                                options_.earliest[stop_ - 1] + driven_before(last_leg));
    }
  }
  for (const Option& option : from_.onward)
    sources_.push_back({option.departure.seed.vertex, capped(option.departure.seed.cost + lead_of(option))});
}

// What its source has beyond the leg's own cost.
Cost Itinerary::lead_of(const Option& option) const {
  const Ticks delay = options_.clock != nullptr ? driven_before(option.last_leg) - least_driven_ : 0;
  return {option.handicap, static_cast<std::int32_t>(delay), 0};
}

std::optional<Cost> Itinerary::cost_on_arc(const Option& option, Position end) const {
  const auto [weighting, clock] = rules_to(stop_);
  const std::optional<Cost> cost = direct_cost(*weighting, option.departure, end);
  if (!cost || clock == nullptr) return cost;
  const Cost along = clock->cost(end.arc, option.departure.from.offset, end.offset,
                                 options_.earliest[stop_ - 1] + driven_before(option.last_leg));
  return along.weight < kInfinity ? std::optional(option.departure.entry + along) : std::nullopt;
}

Itinerary::Candidate Itinerary::leg_along(Path path) const {
  const auto& [departure, handicap, last_leg] = from_.onward[path.source];
  const Arrival& arrival = arrivals_[path.target];
  path.arcs.insert(path.arcs.begin(), departure.from.arc);
  path.arcs.push_back(arrival.at.arc);
  return {{path.cost - lead_of(from_.onward[path.source]),
           traversals_along(network_, path.arcs, departure.from.offset, arrival.at.offset), departure.seed.vertex},
          path.cost.weight,
          arrival.head,
          last_leg,
          stop_};
}

// Those that stay on one arc, which no search sees.
void Itinerary::try_direct_legs(std::optional<Candidate>& best) const {
  const auto order = [](Weight weight, Cost cost) { return Cost{weight, cost.duration, cost.distance}; };
  for (const Position end : end_positions(weighting_, stops_[stop_])) {
    for (const Option& option : from_.onward) {
      const auto& [departure, handicap, last_leg] = option;
      const std::optional<Cost> cost = cost_on_arc(option, end);
      if (!cost || !is_useful(end.arc, departure.seed.vertex)) continue;
      if (best && order(best->weight, best->path.cost) < order(cost->weight + handicap, *cost)) continue;
      best = {{*cost, {{end.arc, departure.from.offset, end.offset}}, departure.seed.vertex},
              cost->weight + handicap,
              departure.seed.vertex,
              last_leg,
              stop_};
    }
  }
}

void Itinerary::add_options(const Candidate& leg) {
  // An inexact search may find a lighter leg later. Counting it as equal keeps the bound.
  const Weight handicap = std::max(0, leg.weight - legs_[first_leg_].weight);
  const auto add = [&](std::vector<Option>& options, const Departure& departure) {
    if (!offers(options, departure.from.arc, departure.seed.vertex))
      options.push_back({departure, handicap, legs_.size() - 1});
  };
  const Position end = {leg.path.traversals.back().arc, leg.path.traversals.back().to};
  const Weighting& next = *rules_to(stop_ + 1).weighting;
  add(next_.onward, depart(next, end, leg.head));
  if (may_leave_by(opposite(end.arc))) add(drives_on() ? next_.last_resort : next_.onward, turn_round(next, end));
}

// A leg is, if it passes through a destination-only area and could have begun by turning round.
bool Itinerary::is_worse_than_turning(const Candidate& leg) const {
  return !from_.last_resort.empty() && weighting_.preferences().has_entrances() &&
         leg.weight >= last_resort(weighting_).weight;
}

bool Itinerary::drives_on() const {
  return options_.continue_straight ||
         (!options_.waypoints.empty() && !std::ranges::binary_search(options_.waypoints, stop_));
}

bool Itinerary::is_useful(ArcId last_arc, VertexId head) const {
  const ArcId back = opposite(last_arc);
  return !offers(next_.onward, last_arc, head) ||
         (may_leave_by(back) &&
          !offers(drives_on() ? next_.last_resort : next_.onward, back, network_.arcs[back].head));
}

}  // namespace waymark
