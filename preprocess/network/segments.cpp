#include "preprocess/network/segments.h"

#include <algorithm>
#include <boost/sort/pdqsort/pdqsort.hpp>

#include "preprocess/network/barriers.h"

namespace waymark {
namespace {

// Mappers draw the first metres of a road with little care for their direction.
constexpr std::int32_t kHeadingBaseline = 100;
constexpr std::int64_t kLongestSegment = 400'000'000;  // Once round the Earth.
// Some work on a segment grows faster than its points, such as timing each of them with a running clock.
constexpr std::uint32_t kMostPieces = 500;
constexpr std::size_t kSegmentsPerBlock = 4096;

// Where a segment lies in `RoadMap::way_nodes.items`.
struct Span {
  WayId way;
  std::uint32_t first;
  std::uint32_t last;
};

Weight arc_ticks(double value) { return static_cast<Weight>(std::min<double>(std::round(value), kHeaviestArc)); }

class Cutter {
 public:
  Cutter(const RoadMap& map, const SharedWays& ways, const MapRules& rules, bool weighs_distance)
      : map_(map), ways_(ways), rules_(rules), nodes_(map.way_nodes.items) {
    result_.network.weighs_distance = weighs_distance ? 1 : 0;
    result_.shapes.geometry = &ways.geometry;
    result_.osm_ids = &ways.osm_ids;
    result_.vehicle_limits.limits = rules.limits.all();
  }

  Segments run(const Workers& workers) && {
    number_junctions();
    cut();
    find_extents();
    make_arcs(measure_all(workers));
    add_waits();
    settle_barriers(rules_, result_);
    return std::move(result_);
  }

 private:
  // Calls `visit` with each longest stretch of a usable way that lacks no node and has two different ones.
  template <class Visit>
  void for_each_run(const Visit& visit) const {
    for (const WayId way : map_.way_nodes.ids()) {
      if (!rules_.ways[way].is_usable()) continue;
      const std::uint32_t end = map_.way_nodes.first[index(way) + 1];
      for (std::uint32_t first = map_.way_nodes.first[index(way)], past = first; first < end; first = ++past) {
        bool moves = false;
        for (; past < end && nodes_[past] != kNone<NodeId>; ++past) moves |= nodes_[past] != nodes_[first];
        if (moves) visit(Span{way, first, past - 1});
      }
    }
  }

  bool repeats(const Span& span, std::uint32_t position) const {
    return position > span.first && nodes_[position] == nodes_[position - 1];
  }

  enum Use : std::uint8_t { kUnused, kPassed, kJunction };

  IdArray<NodeId, Use> uses_of_nodes() const {
    IdArray<NodeId, Use> uses(map_.locations.size(), kUnused);
    for_each_run([&](const Span& run) {
      for (std::uint32_t i = run.first; i <= run.last; ++i) {
        if (!repeats(run, i)) uses[nodes_[i]] = uses[nodes_[i]] == kUnused ? kPassed : kJunction;
      }
      uses[nodes_[run.first]] = uses[nodes_[run.last]] = kJunction;
    });
    const auto promote = [&](NodeId node) {
      if (node != kNone<NodeId> && uses[node] == kPassed) uses[node] = kJunction;
    };
    for (const auto& [node, rules] : rules_.nodes) promote(node);
    for (const Restriction& restriction : rules_.restrictions) promote(restriction.via_node);
    for_each_run([&](const Span& run) {
      for (std::uint32_t first = run.first, i = first; i < run.last; ++i) {
        if (i - first == kMostPieces) promote(nodes_[i]);
        if (uses[nodes_[i]] == kJunction) first = i;
      }
    });
    return uses;
  }

  void number_junctions() {
    const IdArray<NodeId, Use> uses = uses_of_nodes();
    Array<std::pair<std::uint64_t, NodeId>> order;
    for (const NodeId node : uses.ids()) {
      if (uses[node] == kJunction) order.emplace_back(hilbert_key(map_.locations[node]), node);
    }
    boost::sort::pdqsort(order.begin(), order.end());
    junction_of_.assign(uses.size(), kNone<JunctionId>);
    for (const auto& [key, node] : order) {
      junction_of_[node] = id_at<JunctionId>(result_.node_of.size());
      result_.node_of.push_back(node);
    }
    auto& [numbers, own] = result_.junction_rules;
    numbers.assign(order.size(), 0);
    for (const auto& [node, rules] : rules_.nodes) {
      if (junction_of_[node] == kNone<JunctionId>) continue;
      numbers[junction_of_[node]] = static_cast<std::uint32_t>(own.size());
      own.push_back(rules);
    }
  }

  void cut() {
    Array<Span> in_way_order;
    for_each_run([&](const Span& run) {
      for (std::uint32_t first = run.first, i = first + 1; i <= run.last; ++i) {
        if (repeats(run, i) || junction_of_[nodes_[i]] == kNone<JunctionId>) continue;
        in_way_order.push_back({run.way, std::exchange(first, i), i});
      }
    });
    checked_count(2 * in_way_order.size(), "arcs");
    const auto by_junction = group_into_lists<JunctionId, std::uint32_t>(result_.node_of.size(), [&](const auto& add) {
      for (std::uint32_t i = 0; i < in_way_order.size(); ++i) add(junction_of_[nodes_[in_way_order[i].first]], i);
    });
    Array<SegmentId> segment_at(in_way_order.size());
    spans_.reserve(in_way_order.size());
    for (const std::uint32_t position : by_junction.items) {
      segment_at[position] = id_at<SegmentId>(spans_.size());
      spans_.push_back(in_way_order[position]);
    }
    result_.of_way = group_into_lists<WayId, SegmentId>(map_.way_ids.size(), [&](const auto& add) {
      for (std::size_t i = 0; i < in_way_order.size(); ++i) add(in_way_order[i].way, segment_at[i]);
    });
  }

  void find_extents() {
    IdArray<SegmentId, Shapes::Extent> extents(spans_.size());
    for (const WayId way : result_.of_way.ids()) {
      std::uint32_t position = map_.way_nodes.first[index(way)];
      std::uint32_t points_before = ways_.places[way].first_point;
      const auto point_at = [&](std::uint32_t goal) {
        for (; position <= goal; ++position) points_before += is_point(map_, way, position) ? 1 : 0;
        return points_before - 1;
      };
      for (const SegmentId segment : result_.of_way[way]) {
        const std::uint32_t first = point_at(spans_[segment].first);
        extents[segment] = {first, point_at(spans_[segment].last) + 1 - first, 0, ways_.places[way].number};
      }
    }
    std::size_t offsets = 0;
    for (Shapes::Extent& extent : extents)
      extent.first_offset = checked_count(std::exchange(offsets, offsets + extent.point_count), "points");
    result_.shapes.extents = Packed<SegmentId, Shapes::Extent>(extents);
    for (const Span& span : spans_) result_.way_of.push_back(span.way);
  }

  // Fills in the offsets, and returns each segment's exact length.
  Array<double> measure_all(const Workers& workers) {
    Shapes& shapes = result_.shapes;
    Array<double> metres(spans_.size());
    if (spans_.empty()) return metres;
    const Shapes::Extent last = shapes.extents.at(spans_.size() - 1);
    Array<std::int32_t> offsets(std::size_t{last.first_offset} + last.point_count);
    workers.for_blocks(spans_.size(), kSegmentsPerBlock, [&](std::size_t begin, std::size_t end) {
      for (std::size_t i = begin; i < end; ++i)
        metres[i] = measure(shapes.points_of(id_at<SegmentId>(i)), &offsets[shapes.extents.at(i).first_offset]);
    });
    shapes.offsets = Packed<std::size_t, std::int32_t>(offsets);
    return metres;
  }

  static double measure(const Points& points, std::int32_t* offsets) {
    double metres = 0;
    offsets[0] = 0;
    for (std::size_t i = 1; i < points.size(); ++i) {
      metres += great_circle_m(points[i - 1].degrees(), points[i].degrees());
      const std::int64_t offset = std::min<std::int64_t>(std::llround(metres * kTicksPerMetre), kLongestSegment);
      offsets[i] = std::max(offsets[i - 1] + 1, static_cast<std::int32_t>(offset));
    }
    return metres;
  }

  std::int32_t length(SegmentId segment) const { return result_.shapes.offsets_of(segment).back(); }

  Cost cost(SegmentId segment, std::size_t direction, double metres) const {
    const WayId way = spans_[segment].way;
    const WayRules& rules = rules_.ways[way];
    if (rules.access[direction] == Access::kClosed) return {kInfinity, 0, length(segment)};
    double duration = 0;
    if (rules.duration[direction] == WayRules::kBySpeed) {
      // Rounding up keeps every arc under the top speed, which A* relies on for a tight estimate.
      duration = std::max(1.0, std::ceil(metres * 3.6 / rules.speed_kmh[direction] * kTicksPerSecond));
    } else {
      double way_length = 0;
      for (const SegmentId part : result_.of_way[way]) way_length += length(part);
      duration = std::round(rules.duration[direction] * (length(segment) / way_length));
    }
    const double weight = result_.network.weighs_distance != 0 ? length(segment) : duration * rules.weight_factor;
    return {arc_ticks(weight), arc_ticks(duration), length(segment)};
  }

  void add_limits(ArcId arc, const WayRules& rules, std::size_t direction) {
    VehicleLimits& limits = result_.vehicle_limits;
    if (rules.limits[direction] != kNone<LimitsId>) limits.on_arcs.push_back({arc, rules.limits[direction]});
    if (rules.toll_payers[direction] != WeightRange()) limits.tolls.push_back({arc, rules.toll_payers[direction]});
    if (rules.class_limit_kmh[direction] == 0) return;
    result_.speed_limits.kmh.own().resize(2 * spans_.size(), 0);
    result_.speed_limits.kmh.own()[arc] = rules.class_limit_kmh[direction];
  }

  void make_arcs(std::span<const double> metres) {
    Network& network = result_.network;
    network.arcs.own().reserve(2 * spans_.size());
    for (const SegmentId segment : spans_.ids()) {
      const Span& span = spans_[segment];
      const WayRules& rules = rules_.ways[span.way];
      for (const std::size_t direction : {0, 1}) {
        std::uint16_t flags = rules.flags[direction];
        if (rules.access[direction] == Access::kDestination) flags |= Arc::kDestination;
        if (rules.access[direction] == Access::kPrivate) flags |= Arc::kPrivate;
        if (rules.timed[direction] != kNone<TimedRuleId>) {
          flags |= Arc::kTimed;
          result_.timed.arcs.emplace_back(id_at<ArcId>(network.arcs.size()), rules.timed[direction]);
        }
        const JunctionId to = junction_of_[nodes_[direction == 0 ? span.last : span.first]];
        add_limits(id_at<ArcId>(network.arcs.size()), rules, direction);
        network.arcs.own().push_back({cost(segment, direction, metres[index(segment)]), to, kNone<VertexId>, flags,
                                      rules.road_class, rules.is_link});
      }
    }
    network.exits = StoredLists(group_into_lists<JunctionId, ArcId>(result_.node_of.size(), [&](const auto& add) {
      for (const ArcId arc : network.arcs.ids()) add(network.from(arc), arc);
    }));
  }

  // A wait goes on a ferry's first arc, unless that only continues another ferry's way on open water.
  void add_waits() {
    Network& network = result_.network;
    const auto is_ferry = [&](ArcId arc) { return network.arcs[arc].has(Arc::kFerry); };
    for (const WayId way : rules_.ways.ids()) {
      const std::int32_t wait = rules_.ways[way].wait;
      if (wait == 0 || result_.of_way[way].empty()) continue;
      for (const ArcId first : {forward_arc(result_.of_way[way].front()), backward_arc(result_.of_way[way].back())}) {
        if (!network.arcs[first].is_open() || std::ranges::all_of(network.exits[network.from(first)], is_ferry))
          continue;
        Cost& total = network.arcs.own()[first].cost;
        total.duration = arc_ticks(total.duration + wait);
        if (network.weighs_distance == 0) total.weight = arc_ticks(total.weight + wait);
      }
    }
  }

  const RoadMap& map_;
  const SharedWays& ways_;
  const MapRules& rules_;
  const Array<NodeId>& nodes_;
  IdArray<NodeId, JunctionId> junction_of_;
  IdArray<SegmentId, Span> spans_;
  Segments result_;
};

}  // namespace

Segments cut_into_segments(const RoadMap& map, const SharedWays& ways, const MapRules& rules, bool weighs_distance,
                           const Workers& workers) {
  return Cutter(map, ways, rules, weighs_distance).run(workers);
}

SegmentOrder order_by_point(const Shapes& shapes) {
  Array<std::pair<std::uint32_t, SegmentId>> order(shapes.size());
  for (const SegmentId segment : shapes.ids()) order[index(segment)] = {shapes.extents[segment].first_point, segment};
  boost::sort::pdqsort(order.begin(), order.end());
  return {{order.size(), [&](std::size_t i) { return order[i].second; }}};
}

double initial_heading(const Shapes& shapes, ArcId arc) {
  const auto points = shapes.points_of(segment_of(arc));
  const auto offsets = shapes.offsets_of(segment_of(arc));
  const std::size_t last = points.size() - 1;
  const auto point = [&](std::size_t step) { return is_forward(arc) ? step : last - step; };
  std::size_t step = 1;
  while (step < last && std::abs(offsets[point(step)] - offsets[point(0)]) < kHeadingBaseline) ++step;
  return bearing_degrees(points[point(0)].degrees(), points[point(step)].degrees());
}

}  // namespace waymark
