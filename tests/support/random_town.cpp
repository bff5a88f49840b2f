#include "tests/support/random_town.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "tests/support/sketch.h"

namespace waymark::test {
namespace {

std::string timed_tag_of(const RandomTown::Way& way) {
  const auto tags = std::to_array({"motor_vehicle:conditional=no @ ({})", "access:conditional=no @ ({} AND weight>3)",
                                   "motor_vehicle:conditional=destination @ ({})", "oneway:conditional=yes @ ({})",
                                   "maxspeed:conditional=10 @ ({})"});
  const auto kind = static_cast<std::size_t>(way.timed);
  return way.hours.to > 0 && kind < tags.size() ? fmt::format(fmt::runtime(tags.at(kind)), way.hours.text()) + ',' : "";
}

std::string tags_of(const RandomTown::Way& way) {
  const std::map<double, std::string> tolls = {
      {0, "toll=yes"}, {3.5, "toll:hgv=yes"}, {12, "toll:N3=yes"}, {INFINITY, "toll=no"}};
  return (way.is_truck_route() ? "hgv=designated," : "") +
         fmt::format("highway=tertiary,maxspeed{}={},oneway={},access={},", way.limit_names_cars ? ":motorcar" : "",
                     way.limit_kmh, way.is_oneway ? "yes" : "no",
                     std::array{"yes", "destination", "private"}.at(way.restriction)) +
         fmt::format("maxheight={},maxweight={},{},hazmat:adr_tunnel_cat={},{}", way.max_height_m, way.max_weight_t,
                     tolls.at(way.toll_above_t), way.tunnel_category,
                     way.exempts_deliveries ? "maxweight:conditional=none @ delivery" : "");
}

}  // namespace

RandomTown::RandomTown(unsigned seed, int side) : random_(seed) {
  for (int row = 0; row < side; ++row) {
    for (int column = 0; column < side; ++column) {
      const Coordinate place = {10 + (column * 300 + below(100)) * 1e-5, (row * 300 + below(100)) * 1e-5};
      spots.push_back({place, true, below(25) == 0, below(6) == 0});
    }
  }
  for (int i = 0; i < 2 * side * side; ++i) add_way(side);
  for (int i = 0; i < side * side; ++i) add_restriction();
}

void RandomTown::add_way(int side) {
  Way way = {{below(static_cast<std::size_t>(side) * side)},
             below(4) == 0,
             below(7) == 0 ? 1 + below(2) : 0,
             20 + 10 * below(6)};
  for (int steps = 1 + below(3); steps > 0; --steps) {
    const int from = way.spots.back();
    const int step = below(2) == 0 ? 1 : side;
    const int to = below(2) == 0 ? from + step : from - step;
    const bool is_neighbour = to >= 0 && to < side * side && (step == side || to / side == from / side);
    if (is_neighbour && std::ranges::count(way.spots, to) == 0 &&
        !std::exchange(is_paved_[std::minmax(from, to)], true))
      extend(way, to);
  }
  if (way.spots.size() > 1) ways.push_back(way);
}

void RandomTown::extend(Way& way, int corner) {
  const Coordinate from = spots[way.spots.back()].place;
  const Coordinate to = spots[corner].place;
  for (int third = 1; third <= 3; ++third) {
    if (third < 3)
      spots.push_back({{from.lon + (to.lon - from.lon) * third / 3, from.lat + (to.lat - from.lat) * third / 3}});
    const int next = third < 3 ? static_cast<int>(spots.size()) - 1 : corner;
    spots[next].ways[way.spots.back()] = spots[way.spots.back()].ways[next] = static_cast<int>(ways.size());
    way.spots.push_back(next);
  }
}

// Walks from way end to way end, as a driver may.
void RandomTown::add_restriction() {
  Restriction restriction = {.is_only = below(4) == 0};
  std::vector<int> junctions;
  const std::size_t member_count = 2 + (below(2) == 0 ? below(4) : 0);
  for (int attempt = 0; attempt < 400 && restriction.ways.size() < member_count; ++attempt) {
    const int id = below(ways.size());
    std::vector<int> path = ways[id].spots;
    if (!ways[id].is_oneway && below(2) == 0) std::ranges::reverse(path);
    const bool is_last = restriction.ways.size() + 1 == member_count;
    if (restriction.ways.empty()) {
      restriction.spots = {path[path.size() - 2], path.back()};
    } else {
      // A loop among the members would give the relation a second reading.
      const bool loops = std::ranges::count(junctions, path.back()) +
                             std::ranges::count(ways[restriction.ways[0]].spots, path.back()) >
                         0;
      if (path.front() != junctions.back() || (loops && !is_last)) continue;
      restriction.spots.insert(restriction.spots.end(), path.begin() + 1, is_last ? path.begin() + 2 : path.end());
    }
    restriction.ways.push_back(id);
    junctions.push_back(path.back());
  }
  if (restriction.ways.size() == member_count) restrictions.push_back(restriction);
}

void RandomTown::add_limits_and_tolls() {
  for (Spot& spot : spots) {
    if (spot.is_corner && below(12) == 0) spot.max_height_m = 1.5 + below(3);
  }
  for (Way& way : ways) {
    if (below(6) == 0) way.max_height_m = 1.5 + below(3);
    if (below(4) == 0) way.max_weight_t = 1.5 + 5 * below(3);
    way.exempts_deliveries = below(3) > 0;
    if (below(5) == 0) way.toll_above_t = std::array{0.0, 3.5, 12.0}.at(below(3));
    if (below(6) == 0) way.tunnel_category = static_cast<char>('B' + below(4));
    way.limit_names_cars = below(3) == 0;
  }
}

std::string RandomTown::Hours::text() const { return fmt::format("08:{:02}-08:{:02}", from, to); }

// Only on ways of one block, so that it is plain where a vehicle enters them.
void RandomTown::add_timed_rules() {
  const auto some_minutes = [&] {
    const int from = below(15);
    return Hours{from, from + 1 + below(6)};
  };
  for (Way& way : ways) {
    if (way.spots.size() > 4 || way.restriction != 0 || way.limit_names_cars || std::isfinite(way.max_weight_t) ||
        below(3) == 0)
      continue;
    way.timed = static_cast<Timed>(below(7));
    way.hours = some_minutes();
  }
  for (Spot& spot : spots) {
    if (spot.is_corner && !spot.has_bollard && !spot.has_signal && below(15) == 0) spot.gate_is_shut = some_minutes();
  }
  for (Restriction& restriction : restrictions) {
    if (below(2) == 0) restriction.hours = some_minutes();
  }
}

void RandomTown::add_rush_hours() {
  for (Way& way : ways) {
    if (below(4) == 0) continue;
    const int from = 5 * below(4);
    way.rush = {from, from + 5 + 5 * below(2)};
    way.rush_kmh = 5 + below(way.limit_kmh);
  }
}

std::string RandomTown::speeds_csv() const {
  std::string csv;
  for (std::size_t i = 0; i < ways.size(); ++i) {
    if (ways[i].rush_kmh > 0) csv += fmt::format("{},{},{}\n", i + 1, ways[i].rush.text(), ways[i].rush_kmh);
  }
  return csv.empty() ? csv : "way,hours,speed\n" + csv;
}

std::vector<Event> RandomTown::events(std::chrono::sys_seconds eight_o_clock) const {
  std::vector<Event> all;
  for (std::size_t i = 0; i < ways.size(); ++i) {
    if (ways[i].timed < Timed::kEventCloses) continue;
    Event& event = all.emplace_back(Event{.id = std::to_string(i), .ways = {static_cast<std::int64_t>(i) + 1}});
    event.closed = ways[i].timed == Timed::kEventCloses;
    if (!event.closed) event.speed_kmh = 10;
    if (i % 2 == 0) {
      event.schedule = ways[i].hours.text();
    } else {
      event.starts = eight_o_clock + std::chrono::minutes(ways[i].hours.from);
      event.ends = eight_o_clock + std::chrono::minutes(ways[i].hours.to);
    }
  }
  return all;
}

std::string RandomTown::xml() const {
  OsmXml xml;
  for (std::size_t id = 0; id < spots.size() && spots[id].is_corner; ++id) {
    const std::string signal =
        fmt::format("maxheight={},{}", spots[id].max_height_m, spots[id].has_signal ? "highway=traffic_signals" : "");
    const Hours& shut = spots[id].gate_is_shut;
    const std::string gate =
        shut.to > 0 ? fmt::format("barrier=gate,access=yes,access:conditional=no @ ({}),", shut.text()) : "";
    xml.node(static_cast<std::int64_t>(id) + 1, spots[id].place,
             (spots[id].has_bollard ? "barrier=bollard," : gate) + signal);
  }
  std::int64_t id = 0;
  for (const Way& way : ways) {
    std::vector<std::int64_t> nodes;
    for (std::size_t i = 0; i < way.spots.size(); i += 3) nodes.push_back(way.spots[i] + 1);
    xml.way(++id, nodes, timed_tag_of(way) + tags_of(way));
  }
  for (const Restriction& restriction : restrictions) {
    std::vector<OsmXml::Member> members = {{"way", restriction.ways.front() + 1, "from"},
                                           {"way", restriction.ways.back() + 1, "to"}};
    for (std::size_t i = 1; i + 1 < restriction.ways.size(); ++i)
      members.push_back({"way", restriction.ways[i] + 1, "via"});
    if (members.size() == 2) members.push_back({"node", restriction.spots[1] + 1, "via"});
    xml.relation(
        ++id, members,
        fmt::format("type=restriction,restriction{}={}_left_turn{}", restriction.hours ? ":conditional" : "",
                    restriction.is_only ? "only" : "no", restriction.hours ? " @ " + restriction.hours->text() : ""));
  }
  return xml.text();
}

int RandomTown::random_spot() {
  const std::vector<int>& on_way = ways[below(ways.size())].spots;
  return on_way[below(on_way.size())];
}

}  // namespace waymark::test
