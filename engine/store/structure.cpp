#include "engine/store/structure.h"

#include <fmt/core.h>

#include <algorithm>

namespace waymark {
namespace {

template <class Id, class T>
bool is_sound(const Lists<Id, T>& lists, std::size_t count) {
  return lists.first.size() == count + 1 && lists.first.front() == 0 && lists.first.back() == lists.items.size() &&
         std::ranges::is_sorted(lists.first);
}

class StructureCheck {
 public:
  StructureCheck(const StoreReader& store, const std::string& profile)
      : store_(store), profile_(profile), network_(store.read<Network>(profile)) {}

  void run() const {
    check_network();
    check_shapes(store_.read<Shapes>(profile_), store_.read<OsmIds>(profile_));
    check_hierarchy(store_.read<Hierarchy>(profile_));
    check_landmarks(store_.read<Landmarks>(profile_));
  }

 private:
  void require(bool holds, std::string_view what) const {
    if (!holds) store_.report_damage(fmt::format("the {} of profile {} are inconsistent", what, profile_));
  }

  std::size_t vertex_count() const { return network_.moves.size(); }

  bool lies_at(VertexId vertex, JunctionId junction) const {
    return index(junction) < network_.exits.size() && vertex >= network_.first_vertex[index(junction)] &&
           vertex < network_.first_vertex[index(junction) + 1];
  }

  void check_network() const {
    const auto& first_vertex = network_.first_vertex;
    require(!first_vertex.empty() && std::ranges::is_sorted(first_vertex), "vertices");
    require(is_sound(network_.exits, first_vertex.size() - 1) && is_sound(network_.moves, index(first_vertex.back())),
            "lists");
    require(network_.arcs.size() % 2 == 0 && network_.exits.items.size() == network_.arcs.size(), "arcs");
    for (const Arc& arc : network_.arcs) {
      require(arc.cost.distance > 0 && arc.cost.weight >= 0 && (!arc.is_open() || lies_at(arc.head, arc.to)), "arcs");
    }
    for (const JunctionId junction : network_.exits.ids()) {
      const auto leaves = [&](ArcId arc) { return network_.arcs.contains(arc) && network_.from(arc) == junction; };
      require(!network_.exits[junction].empty() && std::ranges::all_of(network_.exits[junction], leaves), "exits");
      for (const VertexId vertex : network_.vertices_at(junction)) {
        for (const Move& move : network_.moves[vertex]) {
          require(
              leaves(move.arc) && network_.arcs[move.arc].is_open() && lies_at(move.head, network_.arcs[move.arc].to),
              "moves");
        }
      }
    }
  }

  void check_shapes(const Shapes& shapes, const OsmIds& ids) const {
    const std::size_t segments = network_.arcs.size() / 2;
    require(is_sound(shapes.points, segments) && shapes.offsets.size() == shapes.points.items.size(), "points");
    require(ids.nodes.size() == shapes.offsets.size() && ids.ways.size() == segments, "OSM ids");
    require(!shapes.names.first.empty() && is_sound(shapes.names, shapes.names.size()) &&
                shapes.name_ids.size() == segments,
            "names");
    for (const SegmentId segment : shapes.points.ids()) {
      const auto offsets = shapes.offsets_of(segment);
      require(offsets.size() >= 2 && offsets.front() == 0 && offsets.back() == network_.length(forward_arc(segment)) &&
                  std::ranges::adjacent_find(offsets, std::greater_equal()) == offsets.end(),
              "lengths");
      require(index(shapes.name_ids[segment]) < shapes.names.size(), "names");
    }
  }

  void check_hierarchy(const Hierarchy& hierarchy) const {
    const auto& edges = hierarchy.edges.items;
    require(hierarchy.rank_of.size() == vertex_count() &&
                std::ranges::all_of(hierarchy.rank_of, [&](Rank rank) { return index(rank) < vertex_count(); }),
            "ranks");
    require(is_sound(hierarchy.edges, 2 * vertex_count()) && hierarchy.halves.size() == edges.size(),
            "hierarchy's lists");
    require(hierarchy.top_size <= vertex_count() &&
                hierarchy.top_weights.size() == std::size_t{hierarchy.top_size} * hierarchy.top_size,
            "top weights");
    for (const std::uint32_t list : hierarchy.edges.ids()) {
      for (const ChEdge& edge : hierarchy.edges[list]) require(index(edge.head) < list / 2, "ranks");
    }
    for (std::size_t edge = 0; edge < edges.size(); ++edge) {
      const Halves halves = hierarchy.halves[edge];
      require(halves.is_original()
                  ? halves.payload() < network_.arcs.size()
                  : edge < halves.second() && halves.second() < halves.first() && halves.first() < edges.size() &&
                        edges[halves.first()].cost + edges[halves.second()].cost == edges[edge].cost,
              "shortcuts");
    }
  }

  // No move may beat the bound that the landmarks give for it.
  void check_landmarks(const Landmarks& landmarks) const {
    const std::size_t size = Landmarks::row_size(landmarks.vertices.size());
    require(landmarks.rows.size() == size * vertex_count(), "landmarks");
    for (const VertexId tail : network_.moves.ids()) {
      for (const Move& move : network_.moves[tail]) {
        Weight bound = 0;
        for (std::size_t i = 0; i < size; ++i) {
          bound = std::max(bound, landmarks.rows[index(tail) * size + i] - landmarks.rows[index(move.head) * size + i]);
        }
        require(bound <= network_.cost(move).weight, "landmarks");
      }
    }
  }

  const StoreReader& store_;
  const std::string& profile_;
  Network network_;
};

}  // namespace

void check_structure(const StoreReader& store, const std::string& profile) { StructureCheck(store, profile).run(); }

}  // namespace waymark
