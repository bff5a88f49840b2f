#pragma once

#include <bit>
#include <concepts>
#include <cstdint>
#include <type_traits>

#include "engine/ch/hierarchy.h"
#include "engine/graph/network.h"
#include "engine/search/landmarks.h"

// Which arrays a dataset holds, for both writing and reading. docs/dataset-format.md describes them.
namespace waymark {

inline constexpr std::uint32_t kFormatVersion = 1;

static_assert(std::endian::native == std::endian::little, "arrays are stored as they lie in memory");
static_assert(sizeof(Arc) == 24 && sizeof(Move) == 12 && sizeof(ChEdge) == 16 && sizeof(Halves) == 6);

template <class Given, class Part>
concept MaybeConst = std::same_as<std::remove_const_t<Given>, Part>;

void for_each_array(MaybeConst<Network> auto& network, const auto& visit) {
  visit("graph/arcs", network.arcs);
  visit("graph/first_exit", network.exits.first);
  visit("graph/exits", network.exits.items);
  visit("graph/first_vertex", network.first_vertex);
  visit("graph/first_move", network.moves.first);
  visit("graph/moves", network.moves.items);
}

void for_each_array(MaybeConst<Shapes> auto& shapes, const auto& visit) {
  visit("shapes/first_point", shapes.points.first);
  visit("shapes/points", shapes.points.items);
  visit("shapes/offsets", shapes.offsets);
  visit("shapes/name_ids", shapes.name_ids);
  visit("shapes/first_letter", shapes.names.first);
  visit("shapes/letters", shapes.names.items);
}

void for_each_array(MaybeConst<OsmIds> auto& ids, const auto& visit) {
  visit("osm/nodes", ids.nodes);
  visit("osm/ways", ids.ways);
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
