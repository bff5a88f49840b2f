#include "engine/store/structure.h"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "engine/search/landmark_rows.h"

namespace waymark {
namespace {

bool are_sound(const auto& first, std::size_t count, std::size_t items) {
  return first.size() == count + 1 && first[0] == 0 && first.back() == items && std::ranges::is_sorted(first);
}

bool is_sound(const auto& lists, std::size_t count) { return are_sound(lists.first, count, lists.items.size()); }

template <class Id, class T>
bool is_sound(const Packed<Id, T>& values) {
  return values.blocks.size() == (values.size() + values.kPerBlock - 1) / values.kPerBlock &&
         std::ranges::all_of(values.blocks, [&](const auto& block) {
           return std::accumulate(block.widths.begin(), block.widths.end(), block.first_word + kSpareWords) <=
                  values.words.size();
         });
}

bool is_order_of(const auto& order, const auto& ids) {
  return order.size() == ids.size() && std::ranges::all_of(order, [&](auto id) { return index(id) < ids.size(); }) &&
         std::ranges::is_sorted(order, {}, [&](auto id) { return ids.at(index(id)); });
}

class StructureCheck {
 public:
  StructureCheck(const StoreReader& store, const std::string& profile)
      : store_(store), profile_(profile), network_(store.read<Network>(profile)) {}

  void run() const {
    check_network();
    const Shapes shapes = store_.read_shapes(profile_);
    check_geometry(store_.shared_parts(profile_));
    check_shapes(shapes, store_.read<SegmentOrder>(profile_));
    check_road_index(store_.read_road_index(profile_, shapes));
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
    require(is_sound(first_vertex) && first_vertex.size() > 0 && std::ranges::is_sorted(first_vertex), "vertices");
    require(is_sound(network_.exits, first_vertex.size() - 1) &&
                is_sound(network_.moves, index(first_vertex[first_vertex.size() - 1])),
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

  void check_geometry(const SharedParts& shared) const {
    const auto& [points, way_ids, name_ids, names] = shared.geometry();
    const OsmIds& ids = shared.osm_ids();
    const OsmIndex& osm_index = shared.osm_index();
    require(is_sound(points) && is_sound(ids.nodes) && is_sound(way_ids) && is_sound(osm_index.points) &&
                is_sound(osm_index.ways) && ids.nodes.size() == points.size() && way_ids.size() == name_ids.size() &&
                is_order_of(osm_index.points, ids.nodes) && is_order_of(osm_index.ways, way_ids),
            "OSM ids");
    require(!names.first.empty() && is_sound(names, names.size()) && is_sound(name_ids), "names");
    for (const NameId name : name_ids) require(index(name) < shared.geometry().names.size(), "names");
  }

  void check_shapes(const Shapes& shapes, const SegmentOrder& order) const {
    const Geometry& geometry = *shapes.geometry;
    require(is_sound(shapes.extents) && is_sound(shapes.offsets) && 2 * shapes.size() == network_.arcs.size(),
            "points");
    for (const SegmentId segment : shapes.ids()) {
      const auto [first_point, count, first_offset, way] = shapes.extents[segment];
      require(count >= 2 && std::size_t{first_point} + count <= geometry.points.size() &&
                  std::size_t{first_offset} + count <= shapes.offsets.size() && index(way) < geometry.name_ids.size(),
              "points");
      const Offsets offsets = shapes.offsets_of(segment);
      require(offsets.front() == 0 && offsets.back() == network_.length(forward_arc(segment)) &&
                  std::ranges::adjacent_find(offsets, std::greater_equal()) == offsets.end(),
              "lengths");
    }
    const auto is_segment = [&](SegmentId segment) { return index(segment) < shapes.size(); };
    const auto first_point = [&](SegmentId segment) { return shapes.extents[segment].first_point; };
    require(is_sound(order.segments) && order.segments.size() == shapes.size() &&
                std::ranges::all_of(order.segments, is_segment) &&
                std::ranges::adjacent_find(order.segments, std::greater_equal(), first_point) == order.segments.end(),
            "segments' order");
    check_side_roads(store_.read<SideRoads>(profile_), geometry.points.size());
    check_markings(store_.read<Markings>(profile_), geometry.names.size());
  }

  // Each piece must be in one run, and be found where it lies.
  void check_road_index(const RoadIndex& road_index) const {
    const Shapes& shapes = *road_index.shapes;
    const auto& first_node = road_index.tree.first_node;
    std::size_t nodes = 0;
    std::size_t width = road_index.runs.size();
    for (const std::uint32_t first : first_node) {
      width = (width + BoxTree::kFanOut - 1) / BoxTree::kFanOut;
      require(first == std::exchange(nodes, nodes + width), "spatial index's levels");
    }
    require(is_sound(road_index.runs) && width == 1 && nodes == road_index.tree.nodes.size() &&
                road_index.corners.size() == 2,
            "spatial index's levels");
    std::size_t pieces = 0;
    for (const RoadIndex::Run run : road_index.runs) {
      require(
          index(run.first_segment) < shapes.size() && run.first_piece + 1 < shapes.points_of(run.first_segment).size(),
          "spatial index's runs");
      const Coordinate start = shapes.points_of(run.first_segment)[run.first_piece].degrees();
      require(std::ranges::binary_search(road_index.segments_near(start, start), run.first_segment),
              "spatial index's boxes");
      pieces += run.piece_count;
    }
    require(pieces == shapes.offsets.size() - shapes.size(), "spatial index's runs");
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
    require(is_sound(hierarchy.rank_of) && hierarchy.rank_of.size() == vertex_count() &&
                std::ranges::all_of(hierarchy.rank_of, [&](Rank rank) { return index(rank) < vertex_count(); }),
            "ranks");
    const auto& addresses = hierarchy.addresses;
    require(addresses.size() == vertex_count() && std::ranges::is_sorted(addresses, std::greater()) &&
                addresses[Rank{}] + kSpareWords < hierarchy.records.size(),
            "hierarchy's records");
    require(
        hierarchy.top_size <= vertex_count() &&
            hierarchy.top_weights.size() ==
                (std::size_t{hierarchy.top_size} * hierarchy.top_size * hierarchy.top_width + 31) / 32 + kSpareWords,
        "top weights");
    for (const Rank rank : addresses.ids()) {
      const Record record = hierarchy.record(rank);
      for (const std::uint32_t number : IdRange<std::uint32_t>(record.size())) {
        const ChEdge edge = record.edge(number, rank);
        require(edge.head < rank, "ranks");
        const auto [is_original, payload, first, second] = record.halves(number);
        require(is_original ? payload < network_.arcs.size() : first.record < addresses[rank], "shortcuts");
        if (is_original) continue;
        const Record middle(hierarchy.records, first.record);
        require(second.number < first.number && first.number < middle.size() &&
                    middle.edge(first.number, {}).cost + middle.edge(second.number, {}).cost == edge.cost,
                "shortcuts");
      }
    }
  }

  // Whether it yields the right routes is left to the samples.
  void check_dissection(const Dissection& dissection) const {
    const std::size_t fronts = dissection.fronts.size();
    require(dissection.order.size() == vertex_count() && dissection.places.size() == vertex_count() &&
                is_sound(dissection.entrances, fronts) && is_sound(dissection.exits, fronts) &&
                is_sound(dissection.order) && is_sound(dissection.inputs) &&
                are_sound(dissection.first_input, fronts, dissection.inputs.size()) &&
                dissection.inputs.size() == network_.moves.items.size() && dissection.first_front.size() > 1 &&
                std::ranges::is_sorted(dissection.first_front) && index(dissection.first_front.back()) == fronts,
            "fronts' lists");
    std::uint32_t position = 0;
    for (const FrontId id : dissection.fronts.ids()) {
      const Dissection::Front& front = dissection.fronts[id];
      require(front.first_position == position && position + front.size <= vertex_count() &&
                  front.end_depth < Dissection::kDepths && front.parent > id &&
                  index(front.block) < dissection.block_count(),
              "fronts");
      for (const VertexId vertex : dissection.order.slice(position, front.size)) {
        require(index(vertex) < vertex_count() && dissection.places[vertex].front == id &&
                    dissection.places[vertex].position == position++,
                "fronts' vertices");
      }
      const auto inputs = dissection.first_input.span(index(id), 2);
      for (const Dissection::Input input : dissection.inputs.slice(inputs[0], inputs[1] - inputs[0])) {
        require(input.move < network_.moves.items.size() && input.row < dissection.entrances[id].size() + front.size &&
                    input.column < dissection.exits[id].size() + front.size,
                "fronts' moves");
      }
    }
  }

  void check_vehicle_limits(const VehicleLimits& vehicle_limits) const {
    const auto is_arc = [&](ArcId arc) { return network_.arcs.contains(arc); };
    require(is_sound(vehicle_limits.arrivals) && vehicle_limits.arrivals.size() == vertex_count() &&
                std::ranges::all_of(vehicle_limits.arrivals, is_arc) &&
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
    require(stored.arcs.joined() == expected.arcs.joined() && stored.turns.joined() == expected.turns.joined(),
            "access flags");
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
    require(store_.read<Connectivity>(profile_).arcs.joined() == find_connectivity(weighting).arcs.joined(),
            "small components");
  }

  void check_landmarks(const Landmarks& landmarks, const Weighting& weighting) const {
    if (landmarks.vertices.empty()) return;
    for (const Landmarks::Table& table : landmarks.tables) {
      const std::size_t rows = table.rows.size() / Landmarks::row_size(landmarks.vertices.size());
      require(table.entries.size() == vertex_count(), "landmarks");
      for (const auto [row, offset] : table.entries)
        require(row < rows && offset >= 0 && offset <= kInfinity, "landmarks");
    }
    for (const VertexId tail : network_.moves.ids()) require(bounds_hold(landmarks, weighting, tail), "landmarks");
  }

  const StoreReader& store_;
  const std::string& profile_;
  Network network_;
};

}  // namespace

void check_structure(const StoreReader& store, const std::string& profile) { StructureCheck(store, profile).run(); }

}  // namespace waymark
