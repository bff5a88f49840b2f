#pragma once

#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include "engine/graph/shapes.h"
#include "preprocess/profiles/rules.h"
#include "waymark/build.h"

namespace waymark {

enum class NodeId : std::uint32_t {};
enum class WayId : std::uint32_t {};

// The location of a node that the inputs lack.
inline constexpr Location kNowhere = {INT32_MAX, INT32_MAX};

// A turn restriction relation. A member that is no road of the map is kNone.
struct Restriction {
  std::int64_t osm_id = 0;
  RestrictionRules rules{};
  bool is_well_formed = true;  // Has from and to ways, and either one via node or via ways.
  std::vector<WayId> from;
  std::vector<WayId> via_ways;
  NodeId via_node = kNone<NodeId>;
  std::vector<WayId> to;
};

// What the map means to one profile.
struct MapRules {
  IdArray<WayId, WayRules> ways;
  std::vector<std::pair<NodeId, NodeRules>> nodes;  // Only those that matter.
  std::vector<Restriction> restrictions;
  LimitsTable limits;
  TimedRulesTable timed;
  Numbering<TurnLanesId, TurnLanes> turn_lanes;
};

// The roads that the inputs hold, whatever their format. Nodes and ways are in the order of their OSM ids.
struct RoadMap {
  IdArray<NodeId, std::int64_t> node_ids;
  IdArray<NodeId, Location> locations;
  IdArray<WayId, std::int64_t> way_ids;
  Lists<WayId, NodeId> way_nodes;  // kNone where the inputs lack a node.
  IdArray<WayId, NameId> way_names;
  Lists<NameId, char> names;
  std::vector<MapRules> rules;  // By profile.

  std::uint64_t missing_nodes = 0;
  std::vector<std::string> warnings;
  std::vector<UnreadTag> unread_tags;
};

}  // namespace waymark
