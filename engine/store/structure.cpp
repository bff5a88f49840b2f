#include "engine/store/structure.h"

#include <fmt/format.h>

#include <algorithm>

#include "engine/search/landmark_rows.h"

namespace waymark {
namespace {

template <class Id, class T>
bool is_sound(const Lists<Id, T>& lists, std::size_t count) {
  return lists.first.size() == count + 1 && lists.first.front() == 0 && lists.first.back() == lists.items.size() &&
         std::ranges::is_sorted(lists.first);
}

template <class Id>
bool is_order_of(const Array<Id>& order, const Array<std::int64_t>& ids) {
  return order.size() == ids.size() && std::ranges::all_of(order, [&](Id id) { return index(id) < ids.size(); }) &&
         std::ranges::is_sorted(order, {}, [&](Id id) { return ids[index(id)]; });
}

class StructureCheck {
 public:
  StructureCheck(const StoreReader& store, const std::string& profile)
      : store_(store), profile_(profile), network_(store.read<Network>(profile)) {}

  void run() const {
    check_network();
    check_shapes(store_.read<Shapes>(profile_), store_.read<OsmIds>(profile_), store_.read<OsmIndex>(profile_));
    check_hierarchy(store_.read<Hierarchy>(profile_));
    check_dissection(store_.read<Dissection>(profile_));
    check_vehicle_limits(store_.read<VehicleLimits>(profile_));
    check_timed_rules(store_.read<TimedRules>(profile_), store_.read<VehicleLimits>(profile_));
    check_typical_speeds(store_.read<TypicalSpeeds>(profile_), store_.read<RoadZones>(profile_));
    const Weighting weighting(network_, store_.read<AccessFlags>(profile_));
    check_connectivity(weighting);
    check_landmarks(store_.read<Landmarks>(profile_), weighting);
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
      require(index(arc.road_class) < kRoadClasses.size(), "road classes");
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

  void check_shapes(const Shapes& shapes, const OsmIds& ids, const OsmIndex& osm_index) const {
    const std::size_t segments = network_.arcs.size() / 2;
    require(is_sound(shapes.points, segments) && shapes.offsets.size() == shapes.points.items.size(), "points");
    require(ids.nodes.size() == shapes.offsets.size() && ids.ways.size() == segments, "OSM ids");
    require(is_order_of(osm_index.points, ids.nodes) && is_order_of(osm_index.segments, ids.ways), "OSM ids");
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
    check_side_roads(store_.read<SideRoads>(profile_), shapes.offsets.size());
    check_markings(store_.read<Markings>(profile_), shapes.names.size());
  }

  void check_markings(const Markings& markings, std::size_t names) const {
    for (const auto [arc, lanes] : markings.on_arcs) require(markings.turn_lanes.contains(lanes), "lanes");
    for (const auto [junction, text] : markings.exit_numbers) require(index(text) < names, "exit numbers");
    require(std::ranges::is_sorted(markings.on_arcs, {}, &Markings::OnArc::arc) &&
                std::ranges::is_sorted(markings.exit_numbers, {}, &Markings::ExitNumber::junction) &&
                std::ranges::is_sorted(markings.mini_roundabouts),
            "markings");
  }

  void check_side_roads(const SideRoads& roads, std::size_t points) const {
    const auto is_valid = [&](const SideRoad& road) {
      return road.point < points && road.bearing < SideRoad::kFullCircle &&
             index(road.road_class) < kRoadClasses.size();
    };
    require(std::ranges::all_of(roads.all, is_valid) && std::ranges::is_sorted(roads.all, {}, &SideRoad::point),
            "side roads");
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

  // Whether it yields the right routes is left to the samples.
  void check_dissection(const Dissection& dissection) const {
    const std::size_t fronts = dissection.fronts.size();
    require(dissection.order.size() == vertex_count() && dissection.places.size() == vertex_count() &&
                is_sound(dissection.entrances, fronts) && is_sound(dissection.exits, fronts) &&
                is_sound(dissection.inputs, fronts) && dissection.inputs.items.size() == network_.moves.items.size() &&
                dissection.first_front.size() > 1 && std::ranges::is_sorted(dissection.first_front) &&
                index(dissection.first_front.back()) == fronts,
            "fronts' lists");
    std::uint32_t position = 0;
    for (const FrontId id : dissection.fronts.ids()) {
      const Dissection::Front& front = dissection.fronts[id];
      require(front.first_position == position && position + front.size <= vertex_count() &&
                  front.end_depth < Dissection::kDepths && front.parent > id &&
                  index(front.block) < dissection.block_count(),
              "fronts");
      for (const VertexId vertex : std::span(dissection.order).subspan(position, front.size)) {
        require(dissection.places.contains(vertex) && dissection.places[vertex].front == id &&
                    dissection.places[vertex].position == position++,
                "fronts' vertices");
      }
      for (const Dissection::Input& input : dissection.inputs[id]) {
        require(input.move < network_.moves.items.size() && input.row < dissection.entrances[id].size() + front.size &&
                    input.column < dissection.exits[id].size() + front.size,
                "fronts' moves");
      }
    }
  }

  void check_vehicle_limits(const VehicleLimits& vehicle_limits) const {
    const auto is_arc = [&](ArcId arc) { return network_.arcs.contains(arc); };
    require(vehicle_limits.arrivals.size() == vertex_count() && std::ranges::all_of(vehicle_limits.arrivals, is_arc) &&
                std::ranges::is_sorted(vehicle_limits.at_vertices, {}, &VehicleLimits::AtVertex::vertex),
            "limits");
    for (const auto [arc, limits] : vehicle_limits.on_arcs)
      require(is_arc(arc) && vehicle_limits.limits.contains(limits), "limits");
    for (const auto [vertex, limits] : vehicle_limits.at_vertices)
      require(vehicle_limits.limits.contains(limits), "limits");
    require(std::ranges::all_of(vehicle_limits.tolls, is_arc, &VehicleLimits::Toll::arc), "tolls");
    const std::size_t speed_limits = store_.read<ClassSpeedLimits>(profile_).kmh.size();
    require(speed_limits == 0 || speed_limits == network_.arcs.size(), "speed limits");
    const AccessFlags expected =
        access_for(network_, vehicle_limits, {{store_.manifest().settings.at(profile_).vehicle}});
    const auto stored = store_.read<AccessFlags>(profile_);
    require(stored.arcs == expected.arcs && stored.turns == expected.turns, "access flags");
  }

  bool is_zone(ZoneId zone) const {
    return index(zone) < std::max<std::size_t>(store_.manifest().info.timezones.size(), 1);
  }

  void check_timed_rules(const TimedRules& rules, const VehicleLimits& vehicle_limits) const {
    const std::size_t count = rules.schedules.size();
    require(is_sound(rules.hours, rules.zones.size()) && is_sound(rules.schedules, count) &&
                is_sound(rules.cases, count) && is_sound(rules.tags, count),
            "timed rules' lists");
    for (const ZoneId zone : rules.zones) require(is_zone(zone), "schedules");
    for (const ScheduleId schedule : rules.schedules.items) require(rules.zones.contains(schedule), "schedules");
    for (const RuleId rule : rules.schedules.ids()) {
      const std::size_t schedules = rules.schedules[rule].size();
      require(schedules <= TimedRules::kMostSchedules && rules.cases[rule].size() == std::size_t{1} << schedules,
              "cases");
    }
    for (const TimedRules::Case& each : rules.cases.items)
      require(each.limits == kNone<LimitsId> || vehicle_limits.limits.contains(each.limits), "cases");
    const auto check_bindings = [&](const auto& bindings, std::size_t ids) {
      require(std::ranges::is_sorted(bindings), "timed rules");
      for (const auto [id, rule] : bindings) require(index(id) < ids && index(rule) < count, "timed rules");
    };
    check_bindings(rules.on_arcs, network_.arcs.size());
    check_bindings(rules.at_vertices, vertex_count());
    check_bindings(rules.on_moves, network_.moves.items.size());
  }

  void check_typical_speeds(const TypicalSpeeds& speeds, const RoadZones& roads) const {
    require(roads.zones.empty() || 2 * roads.zones.size() == network_.arcs.size(), "time zones");
    for (const ZoneId zone : roads.zones) require(is_zone(zone), "time zones");
    if (speeds.on_arcs.empty()) return;
    require(
        speeds.on_arcs.size() == network_.arcs.size() && speeds.rows.size() == TypicalSpeeds::kSlots &&
            speeds.shares.size() == (index(std::ranges::max(speeds.rows)) + std::size_t{1}) * speeds.pattern_count &&
            std::ranges::count(speeds.shares, 0) == 0,
        "speed patterns");
    for (const TypicalSpeeds::OnArc& arc : speeds.on_arcs)
      require(arc.best == 0 || (arc.pattern < speeds.pattern_count && arc.limit > 0), "typical speeds");
  }

  void check_connectivity(const Weighting& weighting) const {
    require(store_.read<Connectivity>(profile_).arcs == find_connectivity(weighting).arcs, "small components");
  }

  void check_landmarks(const Landmarks& landmarks, const Weighting& weighting) const {
    require(landmarks.rows.size() == Landmarks::row_size(landmarks.vertices.size()) * vertex_count(), "landmarks");
    for (const VertexId tail : network_.moves.ids()) require(bounds_hold(landmarks, weighting, tail), "landmarks");
  }

  const StoreReader& store_;
  const std::string& profile_;
  Network network_;
};

}  // namespace

void check_structure(const StoreReader& store, const std::string& profile) { StructureCheck(store, profile).run(); }

}  // namespace waymark
