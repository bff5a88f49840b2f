#include "engine/services/running_planner.h"

#include <algorithm>

#include "engine/services/waypoints.h"

namespace waymark {
namespace {

using std::chrono::seconds;

// Each try goes to the place that is open when the one before got there.
constexpr int kMostPlacesTried = 4;

// A drive that has no route just in time is looked for so much earlier, at most, and in steps of up to this length.
constexpr seconds kLongestLead = std::chrono::hours(24);
constexpr seconds kLongestStepBack = std::chrono::minutes(30);

// To keep out of a destination-only area, it leaves up to so much earlier than it could by passing through.
constexpr seconds kLongestLeadToKeepOut = std::chrono::hours(2);

Ticks duration_of(const Drive& drive, std::span<const TimedPoint> points) {
  Ticks duration = 0;
  for (std::size_t i = 0; i < drive.leg_paths.size(); ++i)
    duration += stay_at(*points[i].point, i, points.size()) + drive.leg_paths[i].cost.duration;
  return duration;
}

// Moves the departure by as much as the arrival misses. Where a ban makes the arrival jump, it halves the gap instead.
// `probe(departure)` gives a Drive, if there is one then. A first one is looked for backwards through `starts`.
template <class Probe>
std::optional<Drive> latest_in_time(Instant arrival, Period starts, std::span<const TimedPoint> points,
                                    const Probe& probe) {
  constexpr int kStepsBeforeHalving = 6;
  std::optional<Drive> in_time;
  Instant too_late = arrival + seconds(1);
  seconds lead = std::chrono::minutes(1);
  Instant departure = starts.last;
  for (int step = 0; !in_time || in_time->departure + seconds(1) < too_late; ++step) {
    std::optional<Drive> drive = probe(departure);
    const Instant tried = departure;
    if (drive) {
      departure = arrival - std::chrono::ceil<seconds>(TickDuration(duration_of(*drive, points)));
    } else if (!in_time) {
      if (departure < starts.first) break;
      departure -= std::exchange(lead, std::min(2 * lead, kLongestStepBack));
    }
    if (drive && departure >= tried) {
      in_time = std::move(drive);
      departure = std::max(departure, tried + seconds(1));
    } else {
      too_late = tried;
    }
    if (in_time && (step >= kStepsBeforeHalving || departure <= in_time->departure || departure >= too_late))
      departure = in_time->departure + (too_late - in_time->departure) / 2;
  }
  return in_time;
}

}  // namespace

RunningPlanner::RunningPlanner(const Context& context, Algorithm algorithm, Snapping snapping)
    : context_(context),
      time_(context.time.value()),
      snapping_(snapping),
      algorithm_(algorithm),
      bound_(pathfinder().bound()) {}

RunningPathfinder& RunningPlanner::pathfinder_for(const Context& context) {
  const auto [found, is_new] =
      pathfinders_.try_emplace(&context, *context.time.value().graphs, algorithm_, context.meter());
  if (is_new && context.graph->weighting().measures_tolls()) found->second.clock().measure_tolls();
  return found->second;
}

SearchStats RunningPlanner::stats() const {
  SearchStats stats = {.algorithm = algorithm_};
  for (const auto& [context, pathfinder] : pathfinders_) add_stats(stats, pathfinder.stats());
  return stats;
}

std::vector<TimedPoint> RunningPlanner::locate(std::span<const Point> points) const {
  const SharedGraph always_open = time_.graphs->get(Period::all_time(), Reading::kWorstCase, context_.meter());
  std::vector<TimedPoint> located;
  std::vector<std::size_t> failed;
  for (std::size_t i = 0; i < points.size(); ++i) {
    check_point(points[i], i);
    context_.meter().check_in();
    if (std::optional<Snap> nearest = snap_on(context_, bound_, points[i], snapping_)) {
      located.push_back({&points[i], i, std::move(*nearest), snap_on(context_, *always_open, points[i], snapping_)});
    } else {
      failed.push_back(i);
    }
  }
  if (!failed.empty()) throw no_segment(std::move(failed));
  return located;
}

std::optional<Snap> RunningPlanner::place_of(const TimedPoint& point, Ticks time, Ticks stay) const {
  if (point.is_fixed()) return point.nearest;
  const SharedGraph open =
      time_.graphs->get({to_instant(time), to_instant(time + stay)}, Reading::kWorstCase, context_.meter());
  return snap_on(context_, *open, *point.point, snapping_);
}

std::vector<LegRules> RunningPlanner::rules_of(std::span<const Snap> stops, std::span<const std::size_t> waypoints) {
  std::vector<LegRules> rules;
  for (std::size_t i = 1; i < stops.size(); ++i) {
    RunningPathfinder& own = pathfinder_after(i - 1, stops, waypoints);
    rules.push_back({&own.bound().weighting(), &own.clock()});
  }
  return rules;
}

std::optional<std::vector<LegPath>> RunningPlanner::leg_paths(std::span<const Snap> stops, ItineraryOptions options) {
  options.clock = &pathfinder().clock();
  options.legs = rules_of(stops, options.waypoints);
  return plan_itinerary(bound_.weighting(), stops, options, [&](const Itinerary& itinerary) {
    return pathfinder_after(itinerary.last_stop(), stops, options.waypoints)
        .find(itinerary.start(), itinerary.sources(), itinerary.ways_there());
  });
}

Cost RunningPlanner::drive_between(const Snap& from, const Snap& to, Ticks departure) {
  const auto paths = leg_paths(std::array{from, to}, {.earliest = {&departure, 1}});
  return paths ? paths->front().cost : kUnreachable;
}

// When the vehicle gets there depends on the place, and the place on when it gets there. Where the two do not settle,
// or it could not get away again, it keeps to the roads that are always open.
std::optional<RunningPlanner::Visit> RunningPlanner::visit(const Snap& from, Ticks departure, const TimedPoint& to,
                                                           Ticks stay, const TimedPoint* next) {
  if (to.is_fixed()) return Visit{to.nearest, drive_between(from, to.nearest, departure)};
  const auto is_safe = [&](const Snap& place) { return to.safe && to.safe->is_like(place); };
  const auto gets_away = [&](const Snap& place, Ticks time) {
    const auto reaches = [&](const Snap& onward) { return drive_between(place, onward, time).weight < kInfinity; };
    return next == nullptr || is_safe(place) || (next->safe && reaches(*next->safe)) || reaches(next->nearest);
  };
  std::optional<Visit> fallback;
  std::optional<Snap> place = place_of(to, departure, stay);
  if (!place) place = to.nearest;
  for (int tries = 0; place && tries < kMostPlacesTried; ++tries) {
    Visit tried = {*place, drive_between(from, *place, departure)};
    if (is_safe(tried.place)) fallback = tried;
    if (tried.cost.weight == kInfinity) {
      place = fallback ? std::nullopt : to.safe;
      continue;
    }
    const Ticks arrival = departure + tried.cost.duration;
    place = place_of(to, arrival, stay);
    if (!place || !place->is_like(tried.place)) continue;
    if (gets_away(tried.place, arrival + stay)) return tried;
    break;
  }
  if (!fallback && to.safe) fallback = {*to.safe, drive_between(from, *to.safe, departure)};
  return fallback;
}

Cost RunningPlanner::cost_between(const Snap& from, const TimedPoint& to, Ticks departure) {
  const std::optional<Visit> found = visit(from, departure, to, 0, nullptr);
  return found ? found->cost : kUnreachable;
}

std::vector<Snap> RunningPlanner::places_for(std::span<const TimedPoint> points, Ticks departure) {
  std::optional<Snap> first = place_of(points.front(), departure);
  if (!first) throw no_segment({points.front().position});
  std::vector<Snap> places = {std::move(*first)};
  const auto last_timed = std::find_if_not(points.rbegin(), points.rend(), std::mem_fn(&TimedPoint::is_fixed));
  for (std::size_t i = 1; i < static_cast<std::size_t>(points.rend() - last_timed); ++i) {
    const bool is_last = i + 1 == points.size();
    const Ticks stay = stay_at(*points[i].point, i, points.size());
    const std::optional<Visit> found =
        visit(places.back(), departure, points[i], stay, is_last ? nullptr : &points[i + 1]);
    if (!found) throw no_segment({points[i].position});
    places.push_back(found->place);
    departure += found->cost.duration + stay;
  }
  for (const TimedPoint& point : points.subspan(places.size())) places.push_back(point.nearest);
  return places;
}

std::optional<Drive> RunningPlanner::leaving_at(Instant departure, std::span<const TimedPoint> points,
                                                ItineraryOptions options) {
  const std::vector<Snap> stops = places_for(points, to_ticks(departure));
  std::vector<Ticks> earliest = {to_ticks(departure)};
  for (std::size_t i = 1; i < points.size(); ++i)
    earliest.push_back(earliest.back() + stay_at(*points[i].point, i, points.size()));
  options.earliest = earliest;
  std::optional<std::vector<LegPath>> paths = leg_paths(stops, options);
  if (!paths) return std::nullopt;
  return Drive{stops, std::move(*paths), rules_of(stops, options.waypoints), departure};
}

bool RunningPlanner::passes_through(const Drive& drive) const {
  const Preferences& preferences = bound_.weighting().preferences();
  const auto pays = [&](const LegPath& path) { return path.cost.weight >= preferences.area_penalty(); };
  return preferences.has_entrances() && std::ranges::any_of(drive.leg_paths, pays);
}

std::optional<Drive> RunningPlanner::arriving_by(Instant arrival, std::span<const TimedPoint> points,
                                                 const ItineraryOptions& options) {
  std::optional<Error> no_road;
  const auto any_drive = [&](Instant time) -> std::optional<Drive> {
    try {
      return leaving_at(time, points, options);
    } catch (const Error& error) {
      if (error.code() != ErrorCode::kNoSegment) throw;
      no_road = error;
      return std::nullopt;
    }
  };
  std::optional<Drive> latest = latest_in_time(arrival, {arrival - kLongestLead, arrival}, points, any_drive);
  if (!latest && no_road) throw no_segment(no_road->points());
  if (!latest || !passes_through(*latest)) return latest;

  const auto keeping_out = [&](Instant time) {
    const std::optional<Drive> drive = any_drive(time);
    return drive && passes_through(*drive) ? std::nullopt : drive;
  };
  const Period earlier = {latest->departure - kLongestLeadToKeepOut, latest->departure};
  return latest_in_time(arrival, earlier, points, keeping_out).value_or(*latest);
}

std::optional<Drive> RunningPlanner::plan(std::span<const TimedPoint> points, const ItineraryOptions& options) {
  return time_.is_arrival ? arriving_by(time_.instant, points, options) : leaving_at(time_.instant, points, options);
}

}  // namespace waymark
