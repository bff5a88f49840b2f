#pragma once

#include <bit>
#include <concepts>
#include <cstdint>
#include <type_traits>

#include "engine/cch/dissection.h"
#include "engine/ch/hierarchy.h"
#include "engine/graph/markings.h"
#include "engine/graph/network.h"
#include "engine/graph/side_roads.h"
#include "engine/search/landmarks.h"
#include "engine/snap/road_index.h"
#include "engine/weighting/connectivity.h"
#include "engine/weighting/timed_rules.h"

// Which arrays a dataset holds, for both writing and reading. This is the specification of format 2.
//
// The file WAYMARK holds the line "waymark dataset, format 2". The key `manifest` is JSON, and is written last. It has
// `info`, a DatasetInfo whose `version` is a hash of the content; `settings`, by profile; and `arrays`, which gives the
// `number`, `bytes` and `checksum` of each PROFILE/PART/ARRAY. chunks.h tells how an array lies in the database.
//
// An array's elements are the structs named below, byte for byte: little-endian, and without padding. Ids are 32 bits,
// all of which are set for none. An array `first_X` has one entry more than there are lists, and list `i` is the items
// from first_X[i] up to first_X[i + 1]. A Packed array is three: `/count`, `/blocks` and `/words`. Its words are a
// stream of bits, lowest first, with two spare words at the end.
//
// `verify` derives access flags and small components again and compares them, so their rules are part of the format.
namespace waymark {

inline constexpr std::uint32_t kFormatVersion = 2;

// In place of a profile's name, for the parts that all profiles share.
inline constexpr const char* kSharedByAll = "";

static_assert(std::endian::native == std::endian::little, "arrays are stored as they lie in memory");
static_assert(sizeof(Arc) == 24 && sizeof(Move) == 12 && sizeof(BoxTree::Node) == 192 && sizeof(SideRoad) == 8);
static_assert(sizeof(TimedRules::Case) == 8 && sizeof(TypicalSpeeds::OnArc) == 8);
static_assert(sizeof(Limits) == 96 && sizeof(Dissection::Front) == 24);

template <class Given, class Part>
concept MaybeConst = std::same_as<std::remove_const_t<Given>, Part>;

void for_each_array(MaybeConst<Network> auto& network, const auto& visit) {
  visit("graph/arcs", network.arcs);
  visit("graph/first_exit", network.exits.first);
  visit("graph/exits", network.exits.items);
  visit("graph/first_vertex", network.first_vertex);
  visit("graph/first_move", network.moves.first);
  visit("graph/moves", network.moves.items);
  visit("graph/weighs_distance", network.weighs_distance);
}

void for_each_array(MaybeConst<VehicleLimits> auto& vehicle_limits, const auto& visit) {
  visit("signs/limits", vehicle_limits.limits);
  visit("signs/on_arcs", vehicle_limits.on_arcs);
  visit("signs/at_vertices", vehicle_limits.at_vertices);
  visit("signs/arrivals", vehicle_limits.arrivals);
  visit("signs/tolls", vehicle_limits.tolls);
}

void for_each_array(MaybeConst<ClassSpeedLimits> auto& limits, const auto& visit) {
  visit("signs/speed_limits", limits.kmh);
}

void for_each_array(MaybeConst<TimedRules> auto& rules, const auto& visit) {
  visit("timed/first_hours", rules.hours.first);
  visit("timed/hours", rules.hours.items);
  visit("timed/zones", rules.zones);
  visit("timed/first_schedule", rules.schedules.first);
  visit("timed/schedules", rules.schedules.items);
  visit("timed/first_case", rules.cases.first);
  visit("timed/cases", rules.cases.items);
  visit("timed/first_tag", rules.tags.first);
  visit("timed/tags", rules.tags.items);
  visit("timed/on_arcs", rules.on_arcs);
  visit("timed/at_vertices", rules.at_vertices);
  visit("timed/on_moves", rules.on_moves);
}

void for_each_array(MaybeConst<TypicalSpeeds> auto& speeds, const auto& visit) {
  visit("speeds/on_arcs", speeds.on_arcs);
  visit("speeds/rows", speeds.rows);
  visit("speeds/shares", speeds.shares);
  visit("speeds/pattern_count", speeds.pattern_count);
}

void for_each_array(MaybeConst<RoadZones> auto& roads, const auto& visit) { visit("zones/of_segments", roads.zones); }

void for_each_array(MaybeConst<AccessFlags> auto& access, const auto& visit) {
  visit("permits/arcs", access.arcs);
  visit("permits/turns", access.turns);
}

void for_each_array(MaybeConst<Connectivity> auto& connectivity, const auto& visit) {
  visit("permits/reach", connectivity.arcs);
}

void for_each_array(MaybeConst<Geometry> auto& geometry, const auto& visit) {
  visit("shapes/points", geometry.points);
  visit("osm/ways", geometry.way_ids);
  visit("shapes/name_ids", geometry.name_ids);
  visit("shapes/first_letter", geometry.names.first);
  visit("shapes/letters", geometry.names.items);
}

void for_each_array(MaybeConst<Shapes> auto& shapes, const auto& visit) {
  visit("shapes/extents", shapes.extents);
  visit("shapes/offsets", shapes.offsets);
}

void for_each_array(MaybeConst<SegmentOrder> auto& order, const auto& visit) {
  visit("shapes/segments_by_point", order.segments);
}

void for_each_array(MaybeConst<RoadIndex> auto& road_index, const auto& visit) {
  visit("rtree/runs", road_index.runs);
  visit("rtree/first_node", road_index.tree.first_node);
  visit("rtree/nodes", road_index.tree.nodes);
  visit("rtree/corners", road_index.corners);
}

void for_each_array(MaybeConst<SideRoads> auto& roads, const auto& visit) { visit("shapes/side_roads", roads.all); }

void for_each_array(MaybeConst<Markings> auto& markings, const auto& visit) {
  visit("markings/turn_lanes", markings.turn_lanes);
  visit("markings/on_arcs", markings.on_arcs);
  visit("markings/exit_numbers", markings.exit_numbers);
  visit("markings/mini_roundabouts", markings.mini_roundabouts);
}

void for_each_array(MaybeConst<OsmIds> auto& ids, const auto& visit) { visit("osm/nodes", ids.nodes); }

void for_each_array(MaybeConst<OsmIndex> auto& osm_index, const auto& visit) {
  visit("osm/points_by_node", osm_index.points);
  visit("osm/ways_by_id", osm_index.ways);
}

void for_each_array(MaybeConst<Dissection> auto& dissection, const auto& visit) {
  visit("cch/order", dissection.order);
  visit("cch/places", dissection.places);
  visit("cch/fronts", dissection.fronts);
  visit("cch/first_entrance", dissection.entrances.first);
  visit("cch/entrances", dissection.entrances.items);
  visit("cch/first_exit", dissection.exits.first);
  visit("cch/exits", dissection.exits.items);
  visit("cch/first_input", dissection.first_input);
  visit("cch/inputs", dissection.inputs);
  visit("cch/first_front", dissection.first_front);
}

void for_each_array(MaybeConst<Hierarchy> auto& hierarchy, const auto& visit) {
  visit("ch/ranks", hierarchy.rank_of);
  visit("ch/addresses", hierarchy.addresses);
  visit("ch/records", hierarchy.records);
  visit("ch/top_size", hierarchy.top_size);
  visit("ch/top_width", hierarchy.top_width);
  visit("ch/top_weights", hierarchy.top_weights);
}

void for_each_array(MaybeConst<Landmarks> auto& landmarks, const auto& visit) {
  visit("landmarks/vertices", landmarks.vertices);
  visit("landmarks/from_entries", landmarks.tables[0].entries);
  visit("landmarks/from_rows", landmarks.tables[0].rows);
  visit("landmarks/to_entries", landmarks.tables[1].entries);
  visit("landmarks/to_rows", landmarks.tables[1].rows);
}

}  // namespace waymark
