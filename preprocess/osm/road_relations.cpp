#include "preprocess/osm/road_relations.h"

#include <algorithm>
#include <cmath>
#include <set>

#include "preprocess/profiles/speeds.h"
#include "preprocess/profiles/way_kind.h"

namespace waymark {
namespace {

// Each once, and without those that the map lacks.
std::vector<WayId> ways_among(const RoadMap& map, std::span<const std::int64_t> osm_ids) {
  std::set<WayId> ways;
  for (const std::int64_t id : osm_ids) {
    const auto found = std::ranges::lower_bound(map.way_ids, id);
    if (found != map.way_ids.end() && *found == id)
      ways.insert(id_at<WayId>(static_cast<std::size_t>(found - map.way_ids.begin())));
  }
  return {ways.begin(), ways.end()};
}

// Nothing if it lacks a node.
std::optional<double> way_length_m(const RoadMap& map, WayId way) {
  const auto nodes = map.way_nodes[way];
  if (std::ranges::count(nodes, kNone<NodeId>) > 0) return std::nullopt;
  double metres = 0;
  for (std::size_t i = 1; i < nodes.size(); ++i)
    metres += great_circle_m(map.locations[nodes[i - 1]].degrees(), map.locations[nodes[i]].degrees());
  return metres;
}

// By length, to those ways that have no duration of their own.
void share_duration(double seconds, std::span<const WayId> ways, const RoadMap& map, MapRules& rules) {
  std::vector<std::pair<WayId, double>> lengths;
  double total_m = 0;
  for (const WayId way : ways) {
    if (rules.ways[way].road_class != road_class_of("ferry")) continue;
    const std::optional<double> metres = way_length_m(map, way);
    if (!metres) return;
    lengths.emplace_back(way, *metres);
    total_m += *metres;
  }
  if (total_m == 0) return;
  for (const auto& [way, metres] : lengths) {
    const auto share = static_cast<std::int32_t>(std::lround(seconds * kTicksPerSecond * metres / total_m));
    std::ranges::replace(rules.ways[way].duration, WayRules::kBySpeed, share);
  }
}

// The nodes that the tracks share with other ways, but for those where a line ends.
std::set<NodeId> level_crossings(const RoadMap& map, std::span<const WayId> tracks) {
  std::map<NodeId, unsigned> neighbours;
  for (const WayId track : tracks) {
    const auto nodes = map.way_nodes[track];
    for (std::size_t i = 1; i < nodes.size(); ++i) {
      ++neighbours[nodes[i - 1]];
      ++neighbours[nodes[i]];
    }
  }
  neighbours.erase(kNone<NodeId>);
  std::set<NodeId> crossings;
  for (const WayId way : map.way_nodes.ids()) {
    if (std::ranges::binary_search(tracks, way)) continue;
    for (const NodeId node : map.way_nodes[way]) {
      if (const auto found = neighbours.find(node); found != neighbours.end() && found->second > 1)
        crossings.insert(node);
    }
  }
  return crossings;
}

// Puts a nearby node of the line in each crossing's place: the same one in every track, so that they stay joined.
void bypass_level_crossings(RoadMap& map, std::span<const WayId> tracks) {
  const std::set<NodeId> crossings = level_crossings(map, tracks);
  const auto is_crossing = [&](NodeId node) { return crossings.contains(node); };
  std::map<NodeId, NodeId> substitutes;
  for (const WayId track : tracks) {
    const auto nodes = map.way_nodes[track];
    const auto first_clear = std::ranges::find_if_not(nodes, is_crossing);
    if (first_clear == nodes.end()) continue;
    NodeId last_clear = *first_clear;
    for (const NodeId node : nodes) {
      if (is_crossing(node)) {
        substitutes.try_emplace(node, last_clear);
      } else {
        last_clear = node;
      }
    }
  }
  for (const WayId track : tracks) {
    for (std::uint32_t i = map.way_nodes.first[index(track)]; i < map.way_nodes.first[index(track) + 1]; ++i) {
      NodeId& node = map.way_nodes.items[i];
      if (is_crossing(node)) node = substitutes.try_emplace(node, kNone<NodeId>).first->second;
    }
  }
}

bool is_part_of_line(const OsmMember& member) {
  constexpr auto kRoles = std::to_array<std::string_view>({"", "forward", "backward", "route", "outer", "inner"});
  return member.type == 'w' && std::ranges::count(kRoles, member.role) > 0;
}

}  // namespace

void RoadRelations::add(const OsmRelation& relation, const std::function<std::int64_t(std::int64_t)>& own_id) {
  const bool is_route = relation.tags["type"] == "route";
  if (!is_route && relation.tags["type"] != "multipolygon") return;
  Tags tags = relation.tags;
  // These speak of the whole, in a direction that its ways need not have.
  std::erase_if(tags, [](const Tag& tag) {
    return tag.key.starts_with("duration") || tag.key.starts_with("oneway") || tag.key == "area";
  });
  if (!is_route) tags.push_back({"area", "yes"});
  const auto uses = [&](const Profile& profile) {
    const std::optional<WayKind> kind = kind_of(profile, tags);
    LimitsTable unused;
    return kind && kind->is_ferry == is_route && (is_route || way_rules(profile, tags, unused).is_usable());
  };
  if (std::ranges::none_of(profiles_, uses)) return;

  Relation copy = {relation.version, is_route, is_route ? crossing_time_s(relation.tags, "") : std::nullopt};
  for (const Tag& tag : tags) copy.tags.emplace_back(tag.key, tag.value);
  for (const OsmMember& member : relation.members) {
    if (is_part_of_line(member)) copy.ways.push_back(own_id(member.id));
  }
  Relation& known = relations_[own_id(relation.id)];
  if (std::pair(copy.version, copy.ways.size()) >= std::pair(known.version, known.ways.size())) known = std::move(copy);
}

bool RoadRelations::index_members() {
  for (const auto& [id, relation] : relations_) {
    for (const std::int64_t way : relation.ways) by_way_.emplace(way, &relation);
  }
  return !by_way_.empty();
}

bool RoadRelations::is_vehicle_class(std::string_view key) const {
  return std::ranges::any_of(profiles_, [&](const Profile& profile) {
    return profile.mode == "driving" && std::ranges::count(profile.classes, key) > 0;
  });
}

std::vector<Tags> RoadRelations::readings_of(std::int64_t way, const Tags& own) {
  std::vector<Tags> readings;
  const auto [first, last] = by_way_.equal_range(way);
  if (first == last || (!own["highway"].empty() && own["route"].empty())) return readings;
  const bool is_railway = !own["railway"].empty() && own["route"].empty();
  for (auto member = first; member != last; ++member) {
    const Relation& relation = *member->second;
    // The tags of a railway, or of a building on a square, say nothing of the trip along it.
    Tags& tags = readings.emplace_back(relation.is_route && !is_railway ? own : Tags());
    // The relation's `motorcar=yes` would overrule a way's `motor_vehicle=no`.
    const bool has_ban = tags["access"] == "no" || tags["vehicle"] == "no" || tags["motor_vehicle"] == "no";
    for (const auto& [key, value] : relation.tags) {
      if (tags[key].empty() && !(has_ban && value != "no" && is_vehicle_class(key))) tags.push_back({key, value});
    }
    if (relation.is_route && is_railway) railways_.push_back(way);
  }
  return readings;
}

void RoadRelations::finish(RoadMap& map) const {
  for (const auto& [id, relation] : relations_) {
    if (!relation.duration_s) continue;
    // A part of a route that leaves the map would get the duration of the whole.
    const std::vector<WayId> ways = ways_among(map, relation.ways);
    if (ways.size() < std::set(relation.ways.begin(), relation.ways.end()).size()) continue;
    for (MapRules& rules : map.rules) share_duration(*relation.duration_s, ways, map, rules);
  }
  if (!railways_.empty()) bypass_level_crossings(map, ways_among(map, railways_));
}

}  // namespace waymark
