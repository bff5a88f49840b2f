#include "engine/store/format_1.h"

#include <algorithm>

#include "engine/ch/hierarchy_writer.h"
#include "engine/search/landmark_rows.h"
#include "engine/store/store.h"

namespace waymark {
namespace {

template <class T>
Array<T> plain_array(const StoreReader& store, const std::string& profile, const char* name) {
  Array<T> values;
  store.read_values(profile + "/" + name, values);
  return values;
}

struct PlainInput {
  std::uint32_t move;
  Depth row;
  Depth column;
};

// The position of a shortcut's first half, and how far its second lies before that. Or an arc, and 0.
struct PlainHalves {
  std::array<std::uint16_t, 2> first;
  std::uint16_t gap;
};

}  // namespace

bool is_new_in_format_2(std::string_view name) {
  constexpr auto kStarts = std::to_array<std::string_view>(
      {"signs/tolls", "signs/speed_limits", "markings/", "timed/", "speeds/", "zones/"});
  return std::ranges::any_of(kStarts, [&](std::string_view start) { return name.starts_with(start); });
}

// Each segment has points, a name and an OSM id of its own there, so it counts as a way.
bool convert_format_1(const StoreReader& store, const std::string& profile, Shapes& shapes) {
  const auto first = plain_array<std::uint32_t>(store, profile, "shapes/first_point");
  shapes.extents = {first.size() - 1, [&](std::size_t i) {
                      return Shapes::Extent{first[i], first[i + 1] - first[i], first[i], id_at<WayNumber>(i)};
                    }};
  store.read_values(profile + "/shapes/offsets", shapes.offsets);
  return true;
}

bool convert_format_1(const StoreReader& store, const std::string& profile, SegmentOrder& order) {
  order.segments = {plain_array<std::uint32_t>(store, profile, "shapes/first_point").size() - 1, &id_at<SegmentId>};
  return true;
}

bool convert_format_1(const StoreReader& store, const std::string& profile, OsmIndex& osm_index) {
  store.read_values(profile + "/osm/points_by_node", osm_index.points);
  store.read_values(profile + "/osm/segments_by_way", osm_index.ways);
  return true;
}

bool convert_format_1(const StoreReader& store, const std::string& profile, Dissection& dissection) {
  for_each_array(dissection, [&](std::string_view name, auto& values) {
    if (name != "cch/inputs") store.read_values(profile + "/" + std::string(name), values);
  });
  const auto inputs = plain_array<PlainInput>(store, profile, "cch/inputs");
  dissection.inputs = {inputs.size(), [&](std::size_t i) {
                         return Dissection::Input{inputs[i].move, inputs[i].row, inputs[i].column};
                       }};
  return true;
}

bool convert_format_1(const StoreReader& store, const std::string& profile, Hierarchy& hierarchy) {
  const auto first = plain_array<std::uint32_t>(store, profile, "ch/first_edge");  // Two lists for each rank.
  const auto edges = plain_array<ChEdge>(store, profile, "ch/edges");
  const auto halves = plain_array<PlainHalves>(store, profile, "ch/halves");
  HierarchyWriter writer(hierarchy, plain_array<Rank>(store, profile, "ch/ranks"), edges.size());
  const std::uint32_t top_size = plain_array<std::uint32_t>(store, profile, "ch/top_size").at(0);
  writer.write_top(top_size,
                   [top_size, weights = plain_array<Weight>(store, profile, "ch/top_weights")](Rank from, Rank to) {
                     return weights[std::size_t{index(from)} * top_size + index(to)];
                   });
  Array<Rank> owners(edges.size());
  for (std::size_t list = first.size() - 1; list-- > 0;) {
    const auto direction = id_at<Direction>(list % 2);
    for (const std::uint32_t edge : IdRange(first[list], first[list + 1])) {
      owners[edge] = id_at<Rank>(list / 2);
      const auto named = std::bit_cast<std::uint32_t>(halves[edge].first);
      if (halves[edge].gap == 0) {
        writer.add_original(direction, edges[edge], named);
      } else {
        writer.add_shortcut(direction, edges[edge].head, owners[named]);
      }
    }
    if (direction == Direction::kForward) writer.close_record();
  }
  return true;
}

// A vertex's row has, for each landmark, the weight to it and the negated weight from it.
bool convert_format_1(const StoreReader& store, const std::string& profile, Landmarks& landmarks) {
  landmarks.vertices = plain_array<VertexId>(store, profile, "landmarks/vertices");
  const auto rows = plain_array<Weight>(store, profile, "landmarks/rows");
  const std::size_t count = landmarks.vertices.size();
  if (count == 0) return true;
  const std::size_t size = Landmarks::row_size(2 * count);
  for (const Direction direction : {Direction::kForward, Direction::kBackward}) {
    landmarks.tables[index(direction)] =
        tabulate(count, rows.size() / size, [&](std::size_t landmark, VertexId vertex) {
          const Weight* const pair = &rows[index(vertex) * size + 2 * landmark];
          return direction == Direction::kForward ? -pair[1] : pair[0];
        });
  }
  return true;
}

}  // namespace waymark
