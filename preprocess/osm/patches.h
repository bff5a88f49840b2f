#pragma once

#include <functional>
#include <map>
#include <set>

#include "preprocess/osm/patch_file.h"
#include "preprocess/profiles/profile.h"

namespace waymark {

// The corrections of all patches, as a filter on the objects of a map.
class Patches {
 public:
  template <class Object>
  using Sink = std::function<void(const Object&)>;

  // A later file wins over an earlier one.
  Patches(std::span<const InputFile> files, std::span<const Profile> profiles);

  bool empty() const { return entries_.empty(); }

  // Hands on an object of the map as it is or with other tags, unless a patch deletes or replaces it.
  template <class Object>
  void pass(const Object& object, const Sink<Object>& sink);

  // These hand on the patches' own objects. Call them once the map's have passed.
  void add_ways_and_relations(const Sink<OsmWay>& on_way, const Sink<OsmRelation>& on_relation) const;
  void add_nodes(const Sink<OsmNode>& on_node) const;

  // Of what has gone from the map, has changed in it, or does nothing. Known once all objects have passed.
  std::vector<std::string> warnings() const;

 private:
  struct Entry : Correction {
    bool has_place = true;                       // Otherwise it is a node that a patch names, but does not hold.
    std::optional<std::uint32_t> map_version{};  // Absent if the map lacks it.
    std::set<std::string> idle_keys{};           // Those whose new values change nothing.
  };

  void add(Correction correction);
  void keep_needed_context();
  void retag(Entry& known, const Correction& later);
  std::set<std::string> idle_keys(const Tags& before, const Correction& correction) const;
  std::set<ObjectKey> loose_ways() const;
  bool differ(char type, const Tags& before, const Tags& after) const;
  static std::string warning_of(const Entry& entry);

  std::span<const Profile> profiles_;
  std::map<ObjectKey, Entry> entries_;
  std::map<ObjectKey, std::string> new_ids_;  // The negative ones as the patches have them, with their origins.
  std::set<std::string> remarks_;
};

}  // namespace waymark
