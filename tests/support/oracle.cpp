#include "tests/support/oracle.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <set>

#include "tests/support/sketch.h"

namespace waymark::test {
namespace {

using Timed = RandomTown::Timed;

// The town lies on the equator, where degrees are square.
double metres(Coordinate a, Coordinate b) { return std::hypot(a.lon - b.lon, a.lat - b.lat) * kMetresPerDegree; }

// The shares of the line at which it enters and leaves. It is clipped to each side's half-plane in turn.
std::pair<double, double> part_in(const Polygon& area, Coordinate from, Coordinate to) {
  double first = 0;
  double last = 1;
  for (std::size_t i = 0; i < area.outline.size(); ++i) {
    const Coordinate a = area.outline[i];
    const Coordinate b = area.outline[(i + 1) % area.outline.size()];
    const auto inside = [&](Coordinate c) {
      return (b.lon - a.lon) * (c.lat - a.lat) - (b.lat - a.lat) * (c.lon - a.lon);
    };
    if (inside(from) < 0 && inside(to) < 0) return {1, 0};
    if (inside(from) < 0) first = std::max(first, inside(from) / (inside(from) - inside(to)));
    if (inside(to) < 0) last = std::min(last, inside(from) / (inside(from) - inside(to)));
  }
  return {first, last};
}

bool touches(const Polygon& area, Coordinate from, Coordinate to) {
  const auto [first, last] = part_in(area, from, to);
  return first <= last;
}

double factor_of(const Vehicle& vehicle, const std::string& name) {
  return vehicle.factors.contains(name) ? vehicle.factors.at(name) : 1;
}

}  // namespace

Oracle::Oracle(const RandomTown& town, Vehicle vehicle, Speeds speeds, Start start)
    : town_(town),
      vehicle_(std::move(vehicle)),
      speeds_(std::move(speeds)),
      start_(start),
      entry_penalty_(entry_penalty()) {
  for (const auto& restriction : town.restrictions) restrictions_from_.emplace(restriction.spots.front(), &restriction);
}

bool Oracle::admits(const RandomTown::Way& road, double time) const {
  if (road.is(Timed::kBan, time) || (road.is(Timed::kBanAbove3t, time) && vehicle_.weight_t > 3)) return false;
  if (vehicle_.tunnel_code && 'B' + static_cast<int>(*vehicle_.tunnel_code) <= road.tunnel_category) return false;
  if (vehicle_.weight_t.value_or(2) > road.toll_above_t && vehicle_.exclude.contains(Exclude::kToll)) return false;
  return vehicle_.height_m.value_or(2) <= road.max_height_m &&
         (vehicle_.weight_t.value_or(2) <= road.max_weight_t || road.exempts_deliveries);
}

int Oracle::zone(const RandomTown::Way& road, double time) const {
  return std::max(road.restriction,
                  vehicle_.weight_t.value_or(2) > road.max_weight_t || road.is(Timed::kDestination, time) ? 1 : 0);
}

// Of the stretch between two junctions, barriers or signals that the step lies on.
double Oracle::share_in(const Polygon& area, int here, int next) const {
  const std::vector<int>& spots = way(here, next).spots;
  const auto is_end = [&](auto position) {
    const RandomTown::Spot& spot = town_.spots[*position];
    return position == spots.begin() || position + 1 == spots.end() || spot.ways.size() > 2 || spot.has_bollard ||
           spot.has_signal || std::isfinite(spot.max_height_m) || spot.gate_is_shut.to > 0;
  };
  auto first = std::min(std::ranges::find(spots, here), std::ranges::find(spots, next));
  auto last = first + 1;
  while (!is_end(first)) --first;
  while (!is_end(last)) ++last;
  double inside = 0;
  double all = 0;
  for (; first != last; ++first) {
    const Coordinate from = town_.spots[first[0]].place;
    const Coordinate to = town_.spots[first[1]].place;
    const auto [enters, leaves] = part_in(area, from, to);
    inside += std::max(0.0, leaves - enters) * metres(from, to);
    all += metres(from, to);
  }
  return inside / all;
}

double Oracle::factor_on(int here, int next) const {
  const RandomTown::Way& road = way(here, next);
  double product = factor_of(vehicle_, "tertiary");
  if (vehicle_.weight_t.value_or(2) > road.toll_above_t) product *= factor_of(vehicle_, "toll");
  if (road.is_truck_route()) product *= factor_of(vehicle_, "truck_route");
  for (const auto& [area, factor] : vehicle_.area_factors)
    product *= std::lerp(1, factor, share_in(area.front(), here, next));
  return product;
}

// An hour, times the most that the factors can come to. There must be no more than one area with a factor.
double Oracle::entry_penalty() const {
  double in_area = 1;
  for (const auto& [area, factor] : vehicle_.area_factors) {
    for (const RandomTown::Way& road : town_.ways) {
      for (std::size_t i = 1; i < road.spots.size(); ++i)
        in_area = std::max(in_area, std::lerp(1, factor, share_in(area.front(), road.spots[i - 1], road.spots[i])));
    }
  }
  double penalty = 3600 * in_area;
  for (const auto& [name, factor] : vehicle_.factors) penalty *= std::max(1.0, factor);
  return penalty;
}

int Oracle::corner_beyond(int from, int spot) const {
  if (town_.spots[spot].is_corner) return spot;
  const auto& neighbours = town_.spots[spot].ways;
  return corner_beyond(spot,
                       neighbours.begin()->first == from ? neighbours.rbegin()->first : neighbours.begin()->first);
}

double Oracle::speed_kmh(int here, int next, double time) const {
  const RandomTown::Way& road = way(here, next);
  const auto live = speeds_.find({corner_beyond(next, here), corner_beyond(here, next)});
  if (live != speeds_.end()) return std::min<double>(live->second, road.limit_names_cars ? road.limit_kmh : 130);
  double kmh = road.rush.hold_at(time) ? std::min(road.rush_kmh, road.limit_names_cars ? road.limit_kmh : 130)
                                       : 0.8 * road.limit_kmh;
  if (road.is(Timed::kLimitOf10, time)) kmh = std::min(kmh, 8.0);
  return road.is(Timed::kEventSlowsTo10, time) ? std::min(kmh, 10.0) : kmh;
}

// The speed changes only on the minute.
double Oracle::drive_seconds(int here, int next, double elapsed) const {
  const Coordinate from = town_.spots[here].place;
  const Coordinate to = town_.spots[next].place;
  if (std::ranges::any_of(vehicle_.avoid, [&](const Polygon& area) { return touches(area, from, to); }))
    return INFINITY;
  const double start = time_after(elapsed);
  double left = metres(from, to);
  for (double time = start;; time = 60 * std::floor(time / 60 + 1)) {
    const double speed = std::min(speed_kmh(here, next, time), vehicle_.top_speed_kmh.value_or(INFINITY)) / 3.6 /
                         vehicle_.duration_factor.value_or(1);
    const double within_minute = speed * (60 * std::floor(time / 60 + 1) - time);
    if (!start_.runs || left <= within_minute) return time - start + left / speed;
    left -= within_minute;
  }
}

// Closures do not count here: they make no place to turn.
bool Oracle::is_allowed(const History& history, int next, double time) const {
  const int here = history.back();
  const RandomTown::Spot& spot = town_.spots[here];
  const RandomTown::Way& road = way(here, next);
  const bool enters = spot.is_corner || history.size() == 1;
  const bool is_oneway = road.is_oneway || (enters && road.is(Timed::kOneway, time));
  if (is_oneway && std::ranges::find(road.spots, next) < std::ranges::find(road.spots, here)) return false;
  const bool blocks =
      spot.has_bollard || vehicle_.height_m.value_or(2) > spot.max_height_m || spot.gate_is_shut.hold_at(time);
  if (enters && !admits(road, time)) return false;
  if (history.size() > 1 && blocks && next != history[history.size() - 2]) return false;
  return obeys_restrictions(history, next, time);
}

bool Oracle::obeys_restrictions(const History& history, int next, double time) const {
  for (auto start = history.begin(); start + 1 < history.end(); ++start) {
    const auto driven = static_cast<std::size_t>(history.end() - start);
    for (auto [entry, end] = restrictions_from_.equal_range(*start); entry != end; ++entry) {
      const auto& [is_only, ways, path, hours] = *entry->second;
      if (hours && !hours->hold_at(time)) continue;
      if (driven >= path.size() || !std::equal(start, history.end(), path.begin())) continue;
      if (is_only ? next != path[driven] : next == path[driven] && driven + 1 == path.size()) return false;
    }
  }
  return true;
}

bool Oracle::enters_private(const History& history, int next, double time) const {
  const int here = history.back();
  const int restriction = zone(way(here, next), time);
  if (history.size() > 1) return restriction != 0 && restriction != zone(way(here, history[history.size() - 2]), time);
  return std::ranges::any_of(town_.spots[here].ways, [&](const auto& entry) {
    return admits(town_.ways[entry.second], time) && zone(town_.ways[entry.second], time) < restriction;
  });
}

Oracle::Spent Oracle::turn(int before, int here, int next) const {
  // With the penalty for turning 4.8 m of car round in no room.
  if (before == next) return {25 + std::round(6 * 4.8 * (1 + 0.8 * way(here, next).limit_kmh / 50)), 25};
  const double signal = (town_.spots[here].has_signal ? 3 : 0) + (town_.spots[here].gate_is_shut.to > 0 ? 10 : 0);
  if (town_.spots[here].ways.size() < 3) return {signal, signal};
  const Coordinate a = town_.spots[before].place;
  const Coordinate b = town_.spots[here].place;
  const Coordinate c = town_.spots[next].place;
  const double to_the_left =
      std::remainder(std::atan2(c.lat - b.lat, c.lon - b.lon) - std::atan2(b.lat - a.lat, b.lon - a.lon), 2 * M_PI);
  const std::array seconds =
      to_the_left > 0 ? std::array{0.0, 0.7, 5.0, 7.5, 8.0} : std::array{0.0, 0.3, 2.2, 6.0, 7.5};
  const double eighths = std::abs(to_the_left) / (M_PI / 4);
  const auto whole = static_cast<std::size_t>(eighths);
  const double taken = signal + std::lerp(seconds.at(whole), seconds.at(whole + 1), eighths - std::floor(eighths));
  return {taken, taken};
}

double Oracle::area_penalty(int here, int next, Ends leg) const {
  double weight = 0;
  for (const Polygon& area : vehicle_.destination_only) {
    if (touches(area, leg.first, leg.first) || touches(area, leg.second, leg.second)) continue;
    const auto [first, last] = part_in(area, town_.spots[here].place, town_.spots[next].place);
    if (first > 0 && first <= last) weight += entrance_penalty();
  }
  return weight;
}

Oracle::Spent Oracle::step(const History& history, int next, double elapsed, Ends leg) const {
  const int here = history.back();
  const double time = time_after(elapsed);
  if (!town_.spots[here].ways.contains(next) || !is_allowed(history, next, time)) return {INFINITY};
  if (town_.spots[here].is_corner && way(here, next).is(Timed::kEventCloses, time)) return {INFINITY};
  Spent spent = {enters_private(history, next, time) ? entry_penalty_ : 0};
  if (history.size() > 1) {
    const int before = history[history.size() - 2];
    for (const auto& [other, id] : town_.spots[here].ways) {
      if (next == before && other != before && is_allowed(history, other, time) &&
          !enters_private(history, other, time))
        return {INFINITY};
    }
    const Spent usual = turn(before, here, next);
    const double more = usual.seconds * (vehicle_.duration_factor.value_or(1) - 1);
    spent = spent + usual + Spent{more, more};
  }
  const double driven = drive_seconds(here, next, elapsed + spent.seconds);
  return spent + Spent{driven * factor_on(here, next) + area_penalty(here, next, leg), driven};
}

// Forgets the oldest spots for as long as no restriction starts with what is left.
Oracle::History Oracle::after(History history, int next) const {
  history.push_back(next);
  const auto matters = [&](const auto& entry) {
    return std::ranges::mismatch(history, entry.second->spots).in1 == history.end();
  };
  while (history.size() > 2) {
    const auto [first, last] = restrictions_from_.equal_range(history.front());
    if (std::any_of(first, last, matters)) break;
    history.erase(history.begin());
  }
  return history;
}

Oracle::States Oracle::reach(const States& from, Ends leg) const {
  std::set<std::pair<Spent, History>> queue;
  for (const auto& [history, spent] : from) queue.emplace(spent, history);
  std::set<History> settled;
  States arrivals;
  while (!queue.empty()) {
    const auto [spent, history] = queue.extract(queue.begin()).value();
    if (!settled.insert(history).second) continue;
    if (town_.spots[history.back()].place == leg.second) arrivals[history] = spent;
    for (const auto& [next, id] : town_.spots[history.back()].ways) {
      if (const Spent more = step(history, next, spent.seconds, leg); std::isfinite(more.weight))
        queue.emplace(spent + more, after(history, next));
    }
  }
  return arrivals;
}

// Turning round is free, and forgets the way there.
Oracle::States Oracle::with_turning(const States& arrivals, Ends leg, double handicap) const {
  States all = arrivals;
  for (const auto& [history, spent] : arrivals) {
    const History back = {history.back(), history[history.size() - 2]};
    if (way(back[0], back[1]).is_oneway) continue;
    const double driven = drive_seconds(back[0], back[1], spent.seconds);
    if (!std::isfinite(driven)) continue;
    const Spent turned = spent + Spent{driven + area_penalty(back[0], back[1], leg) + handicap, driven, handicap};
    Spent& known = all.try_emplace(back, turned).first->second;
    known = std::min(known, turned);
  }
  return all;
}

double Oracle::best_weight(const std::vector<int>& stops, bool continue_straight) const {
  const auto leg_to = [&](std::size_t i) { return Ends(town_.spots[stops[i - 1]].place, town_.spots[stops[i]].place); };
  States arrivals = reach({{{stops[0]}, {}}}, leg_to(1));
  for (std::size_t i = 2; i < stops.size() && !arrivals.empty(); ++i) {
    const States before = arrivals;
    arrivals = continue_straight ? reach(before, leg_to(i)) : States();
    const double handicap = entrance_penalty() / 3;
    if (arrivals.empty()) {
      arrivals = reach(with_turning(before, leg_to(i), 0), leg_to(i));
    } else if (!vehicle_.destination_only.empty() &&
               std::ranges::max_element(arrivals, {}, &States::value_type::second)->second.weight >=
                   std::ranges::min_element(before, {}, &States::value_type::second)->second.weight + handicap) {
      arrivals = reach(with_turning(before, leg_to(i), handicap), leg_to(i));
    }
  }
  Spent best = {INFINITY};
  for (const auto& [history, spent] : arrivals) best = std::min(best, spent);
  return best.weight - best.handicap;
}

double Oracle::replay(const std::vector<Coordinate>& line) const {
  const auto start =
      std::ranges::min_element(town_.spots, {}, [&](const auto& spot) { return metres(spot.place, line.front()); });
  History history = {static_cast<int>(start - town_.spots.begin())};
  Spent spent;
  for (const Coordinate goal : line) {
    const auto distance = [&](int spot) { return metres(town_.spots[spot].place, goal); };
    while (distance(history.back()) > 1) {
      const int here = history.back();
      const int next = std::ranges::min_element(town_.spots[here].ways, {}, [&](const auto& entry) {
                         return distance(entry.first);
                       })->first;
      if (distance(next) >= distance(here)) return INFINITY;
      spent = spent + step(history, next, spent.seconds, {line.front(), line.back()});
      history.push_back(next);
    }
  }
  return spent.weight;
}

}  // namespace waymark::test
