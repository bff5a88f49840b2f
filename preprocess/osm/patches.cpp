#include "preprocess/osm/patches.h"

#include <fmt/format.h>

#include <algorithm>

#include "engine/base/utf8.h"
#include "preprocess/profiles/features.h"
#include "preprocess/profiles/timed_cases.h"
#include "preprocess/profiles/turn_lanes.h"

namespace waymark {
namespace {

using CorrectionKind = Correction::Kind;

// Editors number new objects from -1 in every file, so each patch's are moved into a range of their own.
constexpr std::int64_t kNewIdsPerPatch = 1'000'000'000'000;

constexpr std::uint32_t kNewestVersion = UINT32_MAX;

constexpr char type_of(const OsmNode& /*node*/) { return 'n'; }
constexpr char type_of(const OsmWay& /*way*/) { return 'w'; }
constexpr char type_of(const OsmRelation& /*relation*/) { return 'r'; }

OsmNode with_tags(const OsmNode& node, const Tags& tags) { return {node.id, node.version, node.location, tags}; }
OsmWay with_tags(const OsmWay& way, const Tags& tags) { return {way.id, way.version, tags, way.nodes}; }
OsmRelation with_tags(const OsmRelation& relation, const Tags& tags) {
  return {relation.id, relation.version, tags, relation.members};
}

Tags retagged(Tags tags, const Correction& correction) {
  std::erase_if(tags, [&](const Tag& tag) { return correction.tags.contains(std::string(tag.key)); });
  for (const auto& [key, value] : correction.tags) {
    if (!value.empty()) tags.push_back({key, value});
  }
  return tags;
}

bool is_whole(const Correction& correction) {
  return correction.kind == CorrectionKind::kCreate || correction.kind == CorrectionKind::kReplace;
}

}  // namespace

Patches::Patches(std::span<const InputFile> files, std::span<const Profile> profiles) : profiles_(profiles) {
  for (std::size_t i = 0; i < files.size(); ++i) {
    std::vector<Correction> corrections = read_patch(files[i]);
    if (corrections.empty()) remarks_.insert(files[i].path.string() + ": it holds no correction");
    std::map<ObjectKey, std::string> own;
    for (const Correction& each : corrections) {
      if (each.kind == CorrectionKind::kCreate && each.key.second < 0) own.emplace(each.key, each.origin);
    }
    const auto move_id = [&](ObjectKey& key) {
      key.second -= own.contains(key) ? static_cast<std::int64_t>(i + 1) * kNewIdsPerPatch : 0;
    };
    for (Correction& each : corrections) {
      move_id(each.key);
      for (Correction::Member& member : each.members) move_id(member.key);
      add(std::move(each));
    }
    new_ids_.merge(own);
  }
  keep_needed_context();
}

void Patches::add(Correction correction) {
  const auto [found, is_new] = entries_.try_emplace(correction.key, Entry{correction});
  Entry& known = found->second;
  if (is_new || correction.kind == CorrectionKind::kContext) return;
  if (correction.kind != CorrectionKind::kRetag || known.kind == CorrectionKind::kContext) {
    if (known.kind != CorrectionKind::kContext) {
      remarks_.insert(fmt::format("{}: {} is overruled by {}; to keep both changes, make them in one file",
                                  known.origin, to_string(known.key), correction.origin));
    }
    known = {std::move(correction)};
  } else if (known.kind == CorrectionKind::kDelete) {
    remarks_.insert(fmt::format("{}: {} is deleted by {}", correction.origin, to_string(known.key), known.origin));
  } else {
    retag(known, correction);
  }
}

// The older of the two versions is the one to watch.
void Patches::retag(Entry& known, const Correction& later) {
  if (is_whole(known)) known.idle_keys.merge(idle_keys(retagged({}, known), later));
  for (const auto& [key, value] : later.tags) {
    const auto [tag, is_new] = known.tags.try_emplace(key, value);
    if (std::exchange(tag->second, value) != value && !is_whole(known))
      remarks_.insert(
          fmt::format("{}: {} of {} is overruled by {}", known.origin, quote(key), to_string(known.key), later.origin));
  }
  if (later.version == 0 || (known.version > 0 && known.version <= later.version)) return;
  known.version = later.version;
  known.origin = later.origin;
}

// A key is idle if it changes nothing, neither alone nor with the others.
std::set<std::string> Patches::idle_keys(const Tags& before, const Correction& correction) const {
  const Tags after = retagged(before, correction);
  std::set<std::string> idle;
  for (const auto& [key, value] : correction.tags) {
    if (key == "note" || key == "source") continue;
    const Correction alone = {.key = correction.key, .tags = {{key, value}}};
    Correction others = {.key = correction.key, .tags = correction.tags};
    others.tags.erase(key);
    const char type = correction.key.first;
    if (!differ(type, before, retagged(before, alone)) && !differ(type, retagged(before, others), after))
      idle.insert(key);
  }
  return idle;
}

// The new ways that do not lead to anything of the map's, not even along others.
std::set<ObjectKey> Patches::loose_ways() const {
  const auto is_new = [&](ObjectKey key) {
    const auto found = entries_.find(key);
    return found != entries_.end() && found->second.kind == CorrectionKind::kCreate && !found->second.map_version;
  };
  std::set<ObjectKey> loose;
  std::multimap<ObjectKey, ObjectKey> ways_at;
  std::vector<ObjectKey> joined;  // Nodes.
  for (const auto& [key, entry] : entries_) {
    if (key.first != 'w' || !is_whole(entry)) continue;
    if (is_new(key)) loose.insert(key);
    for (const Correction::Member& node : entry.members) {
      ways_at.emplace(node.key, key);
      if (!is_new(key) || !is_new(node.key)) joined.push_back(node.key);
    }
  }
  while (!joined.empty()) {
    const auto way = ways_at.extract(joined.back());
    if (!way) {
      joined.pop_back();
    } else if (loose.erase(way.mapped()) > 0) {
      for (const Correction::Member& node : entries_.at(way.mapped()).members) joined.push_back(node.key);
    }
  }
  return loose;
}

// What the patches' own ways and relations stand on is watched too.
void Patches::keep_needed_context() {
  std::map<ObjectKey, std::string> needed;
  for (const auto& [key, entry] : entries_) {
    if (!is_whole(entry)) continue;
    for (const Correction::Member& member : entry.members) needed.emplace(member.key, entry.origin);
  }
  std::erase_if(entries_, [&](const auto& each) {
    return each.second.kind == CorrectionKind::kContext && !needed.contains(each.first);
  });
  for (const auto& [key, origin] : needed)
    entries_.try_emplace(key, Entry{{key, CorrectionKind::kContext, origin}, false});
}

bool Patches::differ(char type, const Tags& before, const Tags& after) const {
  return type == 'r' || label_text(before) != label_text(after) ||
         std::ranges::any_of(profiles_, [&](const Profile& profile) {
           LimitsTable limits;
           TimedRulesTable timed;
           if (type == 'n')
             return timed_node_rules(profile, before, limits, timed) != timed_node_rules(profile, after, limits, timed);
           return timed_way_rules(profile, before, limits, timed) != timed_way_rules(profile, after, limits, timed) ||
                  turn_lanes(profile, before, 0) != turn_lanes(profile, after, 0) ||
                  turn_lanes(profile, before, 1) != turn_lanes(profile, after, 1);
         });
}

template <class Object>
void Patches::pass(const Object& object, const Sink<Object>& sink) {
  const ObjectKey key = {type_of(object), object.id};
  if (const auto clash = object.id < 0 ? new_ids_.find(key) : new_ids_.end(); clash != new_ids_.end())
    remarks_.insert(
        fmt::format("{}: {} is added as a new one, beside the map's of that id", clash->second, to_string(key)));
  const auto found = entries_.find(key);
  if (found == entries_.end()) return sink(object);
  Entry& entry = found->second;
  entry.map_version = std::max(object.version, entry.map_version.value_or(0));
  if (entry.kind == CorrectionKind::kContext) return sink(object);
  if (entry.kind != CorrectionKind::kRetag) return;
  const Tags tags = retagged(object.tags, entry);
  entry.idle_keys = idle_keys(object.tags, entry);
  sink(with_tags(object, tags));
}

template void Patches::pass(const OsmNode&, const Sink<OsmNode>&);
template void Patches::pass(const OsmWay&, const Sink<OsmWay>&);
template void Patches::pass(const OsmRelation&, const Sink<OsmRelation>&);

void Patches::add_ways_and_relations(const Sink<OsmWay>& on_way, const Sink<OsmRelation>& on_relation) const {
  for (const auto& [key, entry] : entries_) {
    if (!is_whole(entry) || key.first == 'n') continue;
    std::vector<OsmWayNode> nodes;
    std::vector<OsmMember> members;
    for (const auto& [member, role] : entry.members) {
      nodes.push_back({member.second, std::nullopt});
      members.push_back({member.first, member.second, role});
    }
    const Tags tags = retagged({}, entry);
    key.first == 'w' ? on_way({key.second, kNewestVersion, tags, nodes})
                     : on_relation({key.second, kNewestVersion, tags, members});
  }
}

// A node that has gone from the map still shapes the patch's own ways.
void Patches::add_nodes(const Sink<OsmNode>& on_node) const {
  for (const auto& [key, entry] : entries_) {
    const bool stands_in = entry.kind == CorrectionKind::kContext && entry.has_place && !entry.map_version;
    if (key.first == 'n' && (is_whole(entry) || stands_in))
      on_node({key.second, kNewestVersion, entry.location, retagged({}, entry)});
  }
}

// Empty if all is well.
std::string Patches::warning_of(const Entry& entry) {
  using enum Correction::Kind;
  if (entry.kind == kCreate) return entry.map_version ? "is in the map by now, and the patch's takes its place" : "";
  if (!entry.map_version) {
    if (entry.kind == kContext) return "is gone from the map, so what the patch joins to it may be cut off";
    return entry.kind == kReplace ? "is gone from the map; the patch puts it back"
                                  : "is gone from the map, so this correction does nothing";
  }
  if (entry.version > 0 && *entry.map_version > entry.version) {
    return fmt::format("has changed in the map, from version {} to {}{}", entry.version, *entry.map_version,
                       entry.kind == kContext ? "" : "; the patch still wins, so check that it is still right");
  }
  if (entry.kind == kContext) return "";
  if (*entry.map_version == 0) return "has no version in the map, so a change there would go unnoticed";
  return entry.version > 0
             ? ""
             : fmt::format("has no version in the patch; give it version = {} to be warned when it changes",
                           *entry.map_version);
}

std::vector<std::string> Patches::warnings() const {
  constexpr std::size_t kMostWarnings = 100;
  std::vector<std::string> all(remarks_.begin(), remarks_.end());
  const std::set<ObjectKey> loose = loose_ways();
  for (const auto& [key, entry] : entries_) {
    const std::string subject = fmt::format("{}: {} ", entry.origin, to_string(key));
    if (const std::string warning = warning_of(entry); !warning.empty()) all.push_back(subject + warning);
    if (loose.contains(key)) all.push_back(subject + "shares no node with the map, so no route can reach it");
    for (const std::string& idle : entry.idle_keys)
      all.push_back(
          fmt::format("{}is the same for every profile with this {}; is it misspelt, or has the map caught up?",
                      subject, quote(idle)));
  }
  if (all.size() <= kMostWarnings) return all;
  // Those about versions that are lacking matter least.
  std::ranges::stable_partition(
      all, [](const std::string& text) { return text.find("has no version") == std::string::npos; });
  all[kMostWarnings - 1] = fmt::format("and {} more about the patches", all.size() - kMostWarnings + 1);
  all.resize(kMostWarnings);
  return all;
}

}  // namespace waymark
