#include "engine/services/running_table.h"

#include <algorithm>

namespace waymark {

std::vector<Snap> places_at_departure(const Context& context, std::span<const Point> points, Snapping snapping) {
  const RunningPlanner planner(context, Algorithm::kCh, snapping);
  std::vector<Snap> places;
  for (const TimedPoint& point : planner.locate(points))
    places.push_back(planner.place_of(point, to_ticks(context.time.value().instant)).value_or(point.nearest));
  return places;
}

RunningTable::RunningTable(const Context& base, const Context& context, std::vector<Point> points,
                           std::vector<Snap> places, Snapping snapping)
    : base_(base), context_(context), snapping_(snapping), points_(std::move(points)), places_(std::move(places)) {
  RunningPlanner planner(context, Algorithm::kCh, snapping);
  targets_ = planner.locate(points_);
  for (const Snap& place : places_) arrivals_.push_back(arrivals(planner.pathfinder().bound().weighting(), place));
}

void RunningTable::run_row(const Snap& source, std::size_t slot, std::span<CostVector> columns,
                           SearchStats& stats) const {
  context_.meter().check_in();
  RunningPlanner planner(context_, Algorithm::kCh, snapping_);
  RunningPathfinder& pathfinder = planner.pathfinder();
  const Weighting& bound = pathfinder.bound().weighting();
  const Ticks start = to_ticks(context_.time.value().instant);
  std::vector<Departure> ways = departures(bound, source);
  for (Departure& way : ways) way = pathfinder.clock().priced(way, source.junction, start);

  // A search knows only the trips that pass a vertex.
  const auto is_next_door = [&](const Snap& place) {
    const auto leads_there = [&](const Departure& way) {
      return segment_of(way.from.arc) == place.segment ||
             bound.network().arcs[way.from.arc].to == junction_under(bound.network(), place);
    };
    return share_junction(bound.network(), source, place) || source.segment == place.segment ||
           std::ranges::any_of(ways, leads_there);
  };
  std::vector<Cost> estimates(columns.size());
  for (std::size_t i = 0; i < columns.size(); ++i)
    estimates[i] = is_next_door(places_[i]) ? kUnreachable : capped(columns[i].get(slot));

  const std::vector<std::optional<Cost>> costs = pathfinder.find_all(start, seeds_of(ways), arrivals_, estimates);
  // A stop that has moved by then may call for another pass.
  std::optional<RunningPlanner> without_pass;
  const auto route_to = [&](const TimedPoint& target) {
    if (&base_ == &context_ || target.is_fixed()) return planner.cost_between(source, target, start);
    if (!without_pass) without_pass.emplace(base_, Algorithm::kCh, snapping_);
    return without_pass->cost_between(source, target, start);
  };
  for (std::size_t i = 0; i < columns.size(); ++i) {
    const std::optional<Cost>& cost = costs[i];
    const std::optional<Snap> place = cost ? planner.place_of(targets_[i], start + cost->duration) : std::nullopt;
    columns[i].set(slot, cost && place && place->is_like(places_[i]) ? *cost : route_to(targets_[i]));
  }
  if (without_pass) add_stats(stats, without_pass->stats());
  add_stats(stats, planner.stats());
}

}  // namespace waymark
