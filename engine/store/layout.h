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
#include "engine/weighting/connectivity.h"
#include "engine/weighting/timed_rules.h"

// Which arrays a dataset holds, for both writing and reading. docs/dataset-format.md describes them.
namespace waymark {

inline constexpr std::uint32_t kFormatVersion = 2;

// A dataset of format 1 reads as if the arrays whose names begin so were empty.
inline constexpr auto kAddedInFormat2 =
    std::to_array<std::string_view>({"signs/tolls", "signs/speed_limits", "markings/", "timed/", "speeds/", "zones/"});

static_assert(std::endian::native == std::endian::little, "arrays are stored as they lie in memory");
static_assert(sizeof(Arc) == 24 && sizeof(Move) == 12 && sizeof(ChEdge) == 16 && sizeof(Halves) == 6 &&
              sizeof(SideRoad) == 8);
static_assert(sizeof(TimedRules::Case) == 8 && sizeof(TypicalSpeeds::OnArc) == 8);
static_assert(sizeof(Limits) == 96 && sizeof(Dissection::Front) == 24 && sizeof(Dissection::Input) == 8);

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

void for_each_array(MaybeConst<Shapes> auto& shapes, const auto& visit) {
  visit("shapes/first_point", shapes.points.first);
  visit("shapes/points", shapes.points.items);
  visit("shapes/offsets", shapes.offsets);
  visit("shapes/name_ids", shapes.name_ids);
  visit("shapes/first_letter", shapes.names.first);
  visit("shapes/letters", shapes.names.items);
}

void for_each_array(MaybeConst<SideRoads> auto& roads, const auto& visit) { visit("shapes/side_roads", roads.all); }

void for_each_array(MaybeConst<Markings> auto& markings, const auto& visit) {
  visit("markings/turn_lanes", markings.turn_lanes);
  visit("markings/on_arcs", markings.on_arcs);
  visit("markings/exit_numbers", markings.exit_numbers);
  visit("markings/mini_roundabouts", markings.mini_roundabouts);
}

void for_each_array(MaybeConst<OsmIds> auto& ids, const auto& visit) {
  visit("osm/nodes", ids.nodes);
  visit("osm/ways", ids.ways);
}

void for_each_array(MaybeConst<OsmIndex> auto& osm_index, const auto& visit) {
  visit("osm/points_by_node", osm_index.points);
  visit("osm/segments_by_way", osm_index.segments);
}

void for_each_array(MaybeConst<Dissection> auto& dissection, const auto& visit) {
  visit("cch/order", dissection.order);
  visit("cch/places", dissection.places);
  visit("cch/fronts", dissection.fronts);
  visit("cch/first_entrance", dissection.entrances.first);
  visit("cch/entrances", dissection.entrances.items);
  visit("cch/first_exit", dissection.exits.first);
  visit("cch/exits", dissection.exits.items);
  visit("cch/first_input", dissection.inputs.first);
  visit("cch/inputs", dissection.inputs.items);
  visit("cch/first_front", dissection.first_front);
}

void for_each_array(MaybeConst<Hierarchy> auto& hierarchy, const auto& visit) {
  visit("ch/ranks", hierarchy.rank_of);
  visit("ch/first_edge", hierarchy.edges.first);
  visit("ch/edges", hierarchy.edges.items);
  visit("ch/halves", hierarchy.halves);
  visit("ch/top_size", hierarchy.top_size);
  visit("ch/top_weights", hierarchy.top_weights);
}

void for_each_array(MaybeConst<Landmarks> auto& landmarks, const auto& visit) {
  visit("landmarks/vertices", landmarks.vertices);
  visit("landmarks/rows", landmarks.rows);
}

}  // namespace waymark
