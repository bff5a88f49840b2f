#include "tests/support/oracle.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <set>

#include "tests/support/sketch.h"

namespace waymark::test {
namespace {

// The town lies on the equator, where degrees are square.
double metres(Coordinate a, Coordinate b) { return std::hypot(a.lon - b.lon, a.lat - b.lat) * kMetresPerDegree; }

// Clips the line to each side's half-plane in turn.
bool touches(const Polygon& area, Coordinate from, Coordinate to) {
  double first = 0;
  double last = 1;
  for (std::size_t i = 0; i < area.outline.size(); ++i) {
    const Coordinate a = area.outline[i];
    const Coordinate b = area.outline[(i + 1) % area.outline.size()];
    const auto inside = [&](Coordinate c) {
      return (b.lon - a.lon) * (c.lat - a.lat) - (b.lat - a.lat) * (c.lon - a.lon);
    };
    if (inside(from) < 0 && inside(to) < 0) return false;
    if (inside(from) < 0) first = std::max(first, inside(from) / (inside(from) - inside(to)));
    if (inside(to) < 0) last = std::min(last, inside(from) / (inside(from) - inside(to)));
  }
  return first <= last;
}

}  // namespace

Oracle::Oracle(const RandomTown& town, Vehicle vehicle, Speeds speeds)
    : town_(town), vehicle_(std::move(vehicle)), speeds_(std::move(speeds)) {
  for (const auto& restriction : town.restrictions) restrictions_from_.emplace(restriction.spots.front(), &restriction);
}

bool Oracle::admits(const RandomTown::Way& road) const {
  if (vehicle_.tunnel_code && 'B' + static_cast<int>(*vehicle_.tunnel_code) <= road.tunnel_category) return false;
  if (vehicle_.weight_t.value_or(2) > road.toll_above_t && vehicle_.exclude.contains(Exclude::kToll)) return false;
  return vehicle_.height_m.value_or(2) <= road.max_height_m &&
         (vehicle_.weight_t.value_or(2) <= road.max_weight_t || road.exempts_deliveries);
}

int Oracle::zone(const RandomTown::Way& road) const {
  return std::max(road.restriction, vehicle_.weight_t.value_or(2) > road.max_weight_t ? 1 : 0);
}

int Oracle::corner_beyond(int from, int spot) const {
  if (town_.spots[spot].is_corner) return spot;
  const auto& neighbours = town_.spots[spot].ways;
  return corner_beyond(spot,
                       neighbours.begin()->first == from ? neighbours.rbegin()->first : neighbours.begin()->first);
}

double Oracle::drive_seconds(int here, int next) const {
  const Coordinate from = town_.spots[here].place;
  const Coordinate to = town_.spots[next].place;
  if (std::ranges::any_of(vehicle_.avoid, [&](const Polygon& area) { return touches(area, from, to); }))
    return INFINITY;
  const auto live = speeds_.find({corner_beyond(next, here), corner_beyond(here, next)});
  if (live != speeds_.end() && live->second == 0) return INFINITY;
  const RandomTown::Way& road = way(here, next);
  const double top_kmh = road.limit_names_cars ? road.limit_kmh : 130;
  return metres(from, to) * 3.6 / (live != speeds_.end() ? std::min(live->second, top_kmh) : 0.8 * road.limit_kmh);
}

// Closures do not count here: they make no place to turn.
bool Oracle::is_allowed(const History& history, int next) const {
  const int here = history.back();
  const std::vector<int>& spots = way(here, next).spots;
  if (way(here, next).is_oneway && std::ranges::find(spots, next) < std::ranges::find(spots, here)) return false;
  const bool blocks = town_.spots[here].has_bollard || vehicle_.height_m.value_or(2) > town_.spots[here].max_height_m;
  if (!admits(way(here, next))) return false;
  if (history.size() > 1 && blocks && next != history[history.size() - 2]) return false;
  for (auto start = history.begin(); start + 1 < history.end(); ++start) {
    const auto driven = static_cast<std::size_t>(history.end() - start);
    for (auto [entry, end] = restrictions_from_.equal_range(*start); entry != end; ++entry) {
      const auto& [is_only, ways, path] = *entry->second;
      if (driven >= path.size() || !std::equal(start, history.end(), path.begin())) continue;
      if (is_only ? next != path[driven] : next == path[driven] && driven + 1 == path.size()) return false;
    }
  }
  return true;
}

bool Oracle::enters_private(const History& history, int next) const {
  const int here = history.back();
  const int restriction = zone(way(here, next));
  if (history.size() > 1) return restriction != 0 && restriction != zone(way(here, history[history.size() - 2]));
  return std::ranges::any_of(town_.spots[here].ways, [&](const auto& entry) {
    return admits(town_.ways[entry.second]) && zone(town_.ways[entry.second]) < restriction;
  });
}

double Oracle::turn_seconds(int before, int here, int next) const {
  // Its time, and the penalty for turning 4.8 m of car round in no room.
  if (before == next) return 25 + std::round(6 * 4.8 * (1 + 0.8 * way(here, next).limit_kmh / 50));
  const double signal = town_.spots[here].has_signal ? 3 : 0;
  if (town_.spots[here].ways.size() < 3) return signal;
  const Coordinate a = town_.spots[before].place;
  const Coordinate b = town_.spots[here].place;
  const Coordinate c = town_.spots[next].place;
  const double to_the_left =
      std::remainder(std::atan2(c.lat - b.lat, c.lon - b.lon) - std::atan2(b.lat - a.lat, b.lon - a.lon), 2 * M_PI);
  const std::array seconds =
      to_the_left > 0 ? std::array{0.0, 0.7, 5.0, 7.5, 8.0} : std::array{0.0, 0.3, 2.2, 6.0, 7.5};
  const double eighths = std::abs(to_the_left) / (M_PI / 4);
  const auto whole = static_cast<std::size_t>(eighths);
  return signal + std::lerp(seconds.at(whole), seconds.at(whole + 1), eighths - std::floor(eighths));
}

double Oracle::step_weight(const History& history, int next) const {
  const int here = history.back();
  if (!town_.spots[here].ways.contains(next) || !is_allowed(history, next)) return INFINITY;
  const double weight = drive_seconds(here, next) + (enters_private(history, next) ? 3600 : 0);
  if (history.size() == 1) return weight;
  const int before = history[history.size() - 2];
  for (const auto& [other, id] : town_.spots[here].ways) {
    if (next == before && other != before && is_allowed(history, other) && !enters_private(history, other))
      return INFINITY;
  }
  return weight + turn_seconds(before, here, next);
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

Oracle::States Oracle::reach(const States& from, int stop) const {
  std::set<std::pair<double, History>> queue;
  for (const auto& [history, weight] : from) queue.emplace(weight, history);
  std::set<History> settled;
  States arrivals;
  while (!queue.empty()) {
    const auto [weight, history] = queue.extract(queue.begin()).value();
    if (!settled.insert(history).second) continue;
    if (history.back() == stop) arrivals[history] = weight;
    for (const auto& [next, id] : town_.spots[history.back()].ways) {
      if (const double step = step_weight(history, next); std::isfinite(step))
        queue.emplace(weight + step, after(history, next));
    }
  }
  return arrivals;
}

double Oracle::best_weight(const std::vector<int>& stops, bool continue_straight) const {
  States arrivals = reach({{{stops[0]}, 0}}, stops[1]);
  for (std::size_t i = 2; i < stops.size(); ++i) {
    States with_turning = arrivals;
    for (const auto& [history, weight] : arrivals) {
      // Turning round is free, and forgets the way there.
      const History back = {history.back(), history[history.size() - 2]};
      if (way(back[0], back[1]).is_oneway) continue;
      const double turned = weight + drive_seconds(back[0], back[1]);
      if (!std::isfinite(turned)) continue;
      double& known = with_turning.try_emplace(back, turned).first->second;
      known = std::min(known, turned);
    }
    arrivals = continue_straight ? reach(arrivals, stops[i]) : States();
    if (arrivals.empty()) arrivals = reach(with_turning, stops[i]);
  }
  double best = INFINITY;
  for (const auto& [history, weight] : arrivals) best = std::min(best, weight);
  return best;
}

double Oracle::replay(const std::vector<Coordinate>& line) const {
  const auto start =
      std::ranges::min_element(town_.spots, {}, [&](const auto& spot) { return metres(spot.place, line.front()); });
  History history = {static_cast<int>(start - town_.spots.begin())};
  double weight = 0;
  for (const Coordinate goal : line) {
    const auto distance = [&](int spot) { return metres(town_.spots[spot].place, goal); };
    while (distance(history.back()) > 1) {
      const int here = history.back();
      const int next = std::ranges::min_element(town_.spots[here].ways, {}, [&](const auto& entry) {
                         return distance(entry.first);
                       })->first;
      if (distance(next) >= distance(here)) return INFINITY;
      weight += step_weight(history, next);
      history.push_back(next);
    }
  }
  return weight;
}

}  // namespace waymark::test
