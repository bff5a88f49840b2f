#include "preprocess/osm/osm_reader.h"

#include <fmt/format.h>

#include <algorithm>
#include <boost/sort/pdqsort/pdqsort.hpp>
#include <map>
#include <unordered_map>

#include "preprocess/osm/road_relations.h"
#include "preprocess/osm/unread_tally.h"
#include "preprocess/profiles/access.h"
#include "preprocess/profiles/features.h"
#include "preprocess/profiles/timed_cases.h"
#include "preprocess/profiles/turn_lanes.h"
#include "preprocess/profiles/way_kind.h"

namespace waymark {
namespace {

constexpr std::int32_t kAntimeridian = 1'800'000'000;
constexpr std::size_t kWaysThatImplyRelations = 20'000;

// Editors number new objects from -1 in every file. Where two files disagree about such an id, each file's
// negative ids are moved into a range of their own.
constexpr std::int64_t kNegativeIdsPerFile = std::int64_t{1} << 48;

// The position of `id` in `sorted`, or kNone. Quick if it lies just after `hint`, which it moves.
template <class Id>
Id find_id(const IdArray<Id, std::int64_t>& sorted, std::int64_t id, std::size_t& hint) {
  const std::span<const std::int64_t> ids = sorted;
  const auto belongs_at = [&](std::size_t at) {
    return (at == 0 || ids[at - 1] < id) && (at == ids.size() || id <= ids[at]);
  };
  if (hint < ids.size() && ids[hint] < id) ++hint;
  if (!belongs_at(hint)) hint = static_cast<std::size_t>(std::ranges::lower_bound(ids, id) - ids.begin());
  return hint < ids.size() && ids[hint] == id ? id_at<Id>(hint) : kNone<Id>;
}

class MapReader {
 public:
  MapReader(std::span<OsmFile> files, Patches& patches, std::span<const Profile> profiles, bool separate_negative_ids)
      : files_(files),
        patches_(patches),
        profiles_(profiles),
        separate_negative_ids_(separate_negative_ids),
        road_relations_(profiles) {
    map_.rules.resize(profiles.size());
    node_rules_.resize(profiles.size());
  }

  // Nothing if the files disagree about a negative id.
  std::optional<RoadMap> read(const Progress& progress) && {
    constexpr double kShareOfWays = 0.65;
    const auto part = [&](double start, double share) {
      return [&progress, start, share, this](double done) {
        progress(start + share * (static_cast<double>(file_) + done) / static_cast<double>(files_.size()));
      };
    };
    const auto on_way = [&](const OsmWay& way) { add_way(way); };
    const auto on_relation = [&](const OsmRelation& relation) { add_relation(relation); };
    for (const std::filesystem::path& file : read_ways(on_way, on_relation, part(0, kShareOfWays)))
      map_.warnings.push_back(
          fmt::format("{} has no relations, and so no turn restrictions: is it cut short or filtered?", file.string()));
    // A relation comes after its ways, which may have had no tags to be kept for.
    if (road_relations_.index_members())
      read_ways([&](const OsmWay& way) { add_member(way); }, [](const OsmRelation& /*relation*/) {},
                [&](double /*done*/) { progress(kShareOfWays); });
    choose_ways();
    read_nodes(part(kShareOfWays, 1 - kShareOfWays));
    if (ids_clash_ && !separate_negative_ids_) return std::nullopt;
    mend_ways();
    road_relations_.finish(map_);
    keep_restrictions();
    for (std::size_t i = 0; i < profiles_.size(); ++i) {
      for (const auto& [node, rules] : node_rules_[i]) map_.rules[i].nodes.emplace_back(stand_in(node), rules);
    }
    map_.unread_tags = unread_.report();
    return std::move(map_);
  }

 private:
  // One copy of a way. Overlapping files may hold several.
  struct WayCopy {
    std::int64_t id;
    std::uint32_t version;
    std::uint32_t position;  // In `copy_nodes_`, and times the number of profiles in `copy_rules_`.
    NameId name;
    bool is_member;  // It has the tags of its relations, and overrules the copy without them.
  };

  struct Member {
    char type;
    std::int64_t id;
    std::string role;
  };

  struct RelationCopy {
    std::uint32_t version;
    std::vector<Member> members;
    std::vector<std::vector<RestrictionRules>> rules;  // By profile.
  };

  bool merges() const { return files_.size() > 1; }

  std::int64_t own_id(std::int64_t id) const {
    const bool moves = separate_negative_ids_ && id < 0 && id > -kNegativeIdsPerFile;
    return moves ? id - static_cast<std::int64_t>(file_) * kNegativeIdsPerFile : id;
  }

  template <class Object>
  Patches::Sink<Object> patched(const Patches::Sink<Object>& sink) {
    if (patches_.empty()) return sink;
    return [this, sink](const Object& object) { patches_.pass(object, sink); };
  }

  // Returns the files that lack the relations which their size implies.
  std::vector<std::filesystem::path> read_ways(const Patches::Sink<OsmWay>& on_way,
                                               const Patches::Sink<OsmRelation>& on_relation,
                                               const Progress& progress) {
    std::vector<std::filesystem::path> without_relations;
    for (file_ = 0; file_ < files_.size(); ++file_) {
      std::size_t ways = 0;
      std::size_t relations = 0;
      files_[file_].read_ways_and_relations(
          patched<OsmWay>([&](const OsmWay& way) { ++ways, on_way(way); }),
          patched<OsmRelation>([&](const OsmRelation& relation) { ++relations, on_relation(relation); }), progress);
      if (relations == 0 && ways >= kWaysThatImplyRelations) without_relations.push_back(files_[file_].input().path);
    }
    file_ = 0;  // The patches' ids stay as they are.
    patches_.add_ways_and_relations(on_way, on_relation);
    return without_relations;
  }

  void read_nodes(const Progress& progress) {
    const Patches::Sink<OsmNode> on_node = [this](const OsmNode& node) { add_node(node); };
    for (file_ = 0; file_ < files_.size(); ++file_)
      files_[file_].read_nodes(merges() || !patches_.empty(), patched(on_node), progress);
    file_ = 0;
    patches_.add_nodes(on_node);
  }

  void add_member(const OsmWay& way) {
    const std::vector<Tags> readings = road_relations_.readings_of(own_id(way.id), way.tags);
    if (!readings.empty()) add_copy(way, readings, true);
  }

  bool may_be_road(const Tags& tags) const {
    return !tags["highway"].empty() || !tags["route"].empty() ||
           std::ranges::any_of(profiles_, [&](const Profile& profile) { return kind_of(profile, tags).has_value(); });
  }

  void add_way(const OsmWay& way) {
    if (may_be_road(way.tags)) {
      add_copy(way, {&way.tags, 1}, false);
    } else if (merges() && way.version > 1) {
      other_ways_.emplace_back(way.id, way.version);
    }
  }

  // By the reading that gives the profile the best access.
  WayRules best_rules(std::size_t profile, std::int64_t way, std::span<const Tags> readings) {
    std::optional<WayRules> best;
    for (const Tags& tags : readings) {
      WayRules rules = timed_way_rules(profiles_[profile], tags, map_.rules[profile].limits, map_.rules[profile].timed);
      for (std::size_t i = 0; i < kDirections.size(); ++i) {
        if (rules.access[i] != Access::kClosed)
          rules.lanes[i] = map_.rules[profile].turn_lanes.id_of(turn_lanes(profiles_[profile], tags, i));
      }
      if (rules.is_usable() || rules.is_side_road()) unread_.add(profiles_[profile], tags, Object::kRoad, way);
      if (!best || rules.access > best->access) best = rules;
    }
    return *best;
  }

  void add_copy(const OsmWay& way, std::span<const Tags> readings, bool is_member) {
    bool is_usable = false;
    bool is_side_road = false;
    for (std::size_t i = 0; i < profiles_.size(); ++i) {
      const WayRules& rules = copy_rules_.emplace_back(best_rules(i, way.id, readings));
      is_usable |= rules.is_usable();
      is_side_road |= rules.is_side_road();
    }
    // An unusable copy still overrules an older one.
    copies_.push_back({own_id(way.id), way.version, checked_count(copies_.size(), "ways"),
                       is_usable ? name_id(label_text(readings.front())) : kNone<NameId>, is_member});
    if (is_usable || is_side_road) {
      for (const auto& [node, location] : way.nodes) {
        copy_nodes_.items.push_back(own_id(node));
        if (location) locations_on_ways_.emplace_back(own_id(node), *location);
      }
    }
    copy_nodes_.close_list("way nodes");
  }

  NameId name_id(std::string_view name) {
    const auto [entry, added] = name_ids_.try_emplace(std::string(name), id_at<NameId>(name_ids_.size()));
    if (added) {
      map_.names.items.insert(map_.names.items.end(), name.begin(), name.end());
      map_.names.close_list("letters in names");
    }
    return entry->second;
  }

  void add_relation(const OsmRelation& relation) {
    road_relations_.add(relation, [&](std::int64_t id) { return own_id(id); });
    if (!relation.tags["type"].starts_with("restriction")) return;
    RelationCopy copy = {.version = relation.version};
    for (const OsmMember& member : relation.members)
      copy.members.push_back({member.type, own_id(member.id), std::string(member.role)});
    for (std::size_t i = 0; i < profiles_.size(); ++i)
      copy.rules.push_back(timed_restriction_rules(profiles_[i], relation.tags, map_.rules[i].timed));
    const auto [entry, added] = relations_.try_emplace(own_id(relation.id), copy);
    RelationCopy& known = entry->second;
    if (relation.id < 0 && !std::ranges::equal(known.members, copy.members, {}, &Member::id, &Member::id))
      ids_clash_ = true;
    if (std::pair(copy.version, copy.members.size()) >= std::pair(known.version, known.members.size()))
      known = std::move(copy);
  }

  // Keeps each way's newest copy, or of equally new ones the least clipped, and numbers the nodes that they name.
  void choose_ways() {
    std::ranges::sort(copies_, {}, [&](const WayCopy& copy) {
      return std::tuple(copy.id, copy.version, copy.is_member, copy_nodes_[copy.position].size(), copy.position);
    });
    map_.node_ids.assign(copy_nodes_.items.begin(), copy_nodes_.items.end());
    boost::sort::pdqsort(map_.node_ids.begin(), map_.node_ids.end());
    map_.node_ids.erase(std::unique(map_.node_ids.begin(), map_.node_ids.end()), map_.node_ids.end());
    map_.locations.assign(map_.node_ids.size(), kNowhere);
    for (const auto& [node, location] : locations_on_ways_)
      map_.locations[find_id(map_.node_ids, node, node_hint_)] = location;
    if (merges()) node_versions_.assign(map_.node_ids.size(), 0);
    boost::sort::pdqsort(other_ways_.begin(), other_ways_.end());

    std::vector<std::int64_t> disputed;
    map_.way_nodes.items.reserve(copy_nodes_.items.size());
    for (std::size_t i = 0; i < copies_.size(); ++i) {
      const WayCopy& copy = copies_[i];
      const auto nodes = copy_nodes_[copy.position];
      if (i + 1 < copies_.size() && copies_[i + 1].id == copy.id) {
        const WayCopy& next = copies_[i + 1];
        ids_clash_ |=
            copy.id < 0 && copy.is_member == next.is_member && !std::ranges::equal(nodes, copy_nodes_[next.position]);
        if (copy.is_member == next.is_member && !std::ranges::equal(rules_of(copy), rules_of(next)))
          disputed.push_back(copy.id);
      } else if (!nodes.empty() && !is_no_longer_a_road(copy)) {
        keep_way(copy);
      }
    }
    if (!disputed.empty()) {
      map_.warnings.push_back(
          fmt::format("the inputs disagree about {} ways, such as way {}: the newer version counts, or else the "
                      "smaller file's. Give a correction as a --patch, which always wins",
                      disputed.size(), disputed.front()));
    }
    release(copies_);
    release(copy_nodes_);
    release(copy_rules_);
    release(other_ways_);
    release(locations_on_ways_);
  }

  std::span<const WayRules> rules_of(const WayCopy& copy) const {
    return {&copy_rules_[copy.position * profiles_.size()], profiles_.size()};
  }

  bool is_no_longer_a_road(const WayCopy& copy) const {
    const auto newer = std::ranges::upper_bound(other_ways_, std::pair(copy.id, copy.version));
    return newer != other_ways_.end() && newer->first == copy.id;
  }

  void keep_way(const WayCopy& copy) {
    map_.way_ids.push_back(copy.id);
    map_.way_names.push_back(copy.name);
    for (const std::int64_t node : copy_nodes_[copy.position])
      map_.way_nodes.items.push_back(find_id(map_.node_ids, node, node_hint_));
    map_.way_nodes.close_list("way nodes");
    for (std::size_t i = 0; i < profiles_.size(); ++i) map_.rules[i].ways.push_back(rules_of(copy)[i]);
  }

  void add_node(const OsmNode& node) {
    const NodeId id = find_id(map_.node_ids, own_id(node.id), node_hint_);
    if (id == kNone<NodeId> || !node.location || (merges() && node.version < node_versions_[id])) return;
    if (merges() && std::exchange(node_versions_[id], node.version) < node.version) {
      for (auto& rules : node_rules_) rules.erase(id);
    }
    if (node.id < 0 && map_.locations[id] != kNowhere && map_.locations[id] != *node.location) ids_clash_ = true;
    map_.locations[id] = *node.location;
    if (node.tags.empty()) return;
    for (std::size_t i = 0; i < profiles_.size(); ++i) {
      unread_.add(profiles_[i], node.tags, Object::kNode, node.id);
      NodeRules rules = timed_node_rules(profiles_[i], node.tags, map_.rules[i].limits, map_.rules[i].timed);
      if (node.tags["highway"] == "motorway_junction" && !node.tags["ref"].empty())
        rules.exit_number = name_id(node.tags["ref"]);
      if (rules != NodeRules{}) node_rules_[i][id] = rules;
    }
  }

  Restriction restriction_of(std::int64_t id, const RelationCopy& relation) {
    Restriction restriction = {.osm_id = id};
    std::size_t via_nodes = 0;
    std::size_t way_hint = 0;
    for (const Member& member : relation.members) {
      if (member.role == "via" && member.type == 'n') {
        restriction.via_node = stand_in(find_id(map_.node_ids, member.id, node_hint_));
        ++via_nodes;
      } else if (member.role == "from" || member.role == "via" || member.role == "to") {
        auto& ends = member.role == "from" ? restriction.from : restriction.to;
        (member.role == "via" ? restriction.via_ways : ends).push_back(find_id(map_.way_ids, member.id, way_hint));
        restriction.is_well_formed &= member.type == 'w';
      }
    }
    restriction.is_well_formed &=
        !restriction.from.empty() && !restriction.to.empty() && (via_nodes == 1 || !restriction.via_ways.empty());
    return restriction;
  }

  void keep_restrictions() {
    for (const auto& [id, relation] : relations_) {
      Restriction restriction = restriction_of(id, relation);
      for (std::size_t i = 0; i < profiles_.size(); ++i) {
        for (const RestrictionRules& rules : relation.rules[i]) {
          restriction.rules = rules;
          map_.rules[i].restrictions.push_back(restriction);
        }
      }
    }
  }

  // No node for a missing one, and one node for both ends of a road that OSM had to split at the antimeridian.
  NodeId stand_in(NodeId node) {
    if (node == kNone<NodeId> || map_.locations[node] == kNowhere) return kNone<NodeId>;
    const Location place = map_.locations[node];
    return std::abs(place.lon) == kAntimeridian ? on_antimeridian_.try_emplace(place.lat, node).first->second : node;
  }

  void mend_ways() {
    map_.missing_nodes = static_cast<std::uint64_t>(std::ranges::count(map_.locations, kNowhere));
    for (NodeId& node : map_.way_nodes.items) node = stand_in(node);
  }

  std::span<OsmFile> files_;
  Patches& patches_;
  std::span<const Profile> profiles_;
  bool separate_negative_ids_;
  std::size_t file_ = 0;  // The one being read.
  bool ids_clash_ = false;
  std::size_t node_hint_ = 0;

  Array<WayCopy> copies_;
  Lists<std::uint32_t, std::int64_t> copy_nodes_;
  Array<WayRules> copy_rules_;
  Array<std::pair<std::int64_t, std::uint32_t>> other_ways_;  // Id and version, of ways that may once have been roads.
  Array<std::pair<std::int64_t, Location>> locations_on_ways_;
  IdArray<NodeId, std::uint32_t> node_versions_;
  std::vector<std::map<NodeId, NodeRules>> node_rules_;  // By profile.
  std::unordered_map<std::string, NameId> name_ids_;
  std::map<std::int64_t, RelationCopy> relations_;
  std::map<std::int32_t, NodeId> on_antimeridian_;  // By latitude.
  RoadRelations road_relations_;
  UnreadTally unread_;
  RoadMap map_;
};

}  // namespace

RoadMap read_osm(std::span<OsmFile> files, Patches& patches, std::span<const Profile> profiles,
                 const Progress& progress) {
  for (bool separate_negative_ids = false;; separate_negative_ids = true) {
    if (auto map = MapReader(files, patches, profiles, separate_negative_ids).read(progress)) return std::move(*map);
  }
}

}  // namespace waymark
