#include "engine/services/tile_service.h"

#include <fmt/format.h>

#include <algorithm>
#include <numbers>

#include "engine/base/simplify.h"
#include "engine/graph/roads_by_class.h"
#include "engine/guidance/leg_path.h"
#include "waymark/error.h"

namespace waymark {
namespace {

constexpr std::uint32_t kDeepestZoom = 24;
constexpr double kBuffer = 64;  // Beyond the tile's edges, in its own units.
constexpr double kTolerance = 2;

// From this zoom on a tile has every road. Above it, lesser classes are added only while it has few segments.
constexpr std::uint32_t kFullZoom = 14;
constexpr std::size_t kEnoughSegments = 12'000;

// Up to this zoom, going through the main roads is quicker than going through all that lie in the tile.
constexpr std::uint32_t kDeepestOverviewZoom = 8;

// The least important class that each zoom shows, unless there is nothing else.
RoadClass least_class_at(std::uint32_t zoom) {
  constexpr auto kNames = std::to_array<std::string_view>(
      {"primary", "secondary", "secondary", "tertiary", "living_street", "living_street", "steps"});
  return road_class_of(kNames[std::clamp(zoom, kDeepestOverviewZoom - 1, kFullZoom - 1) - (kDeepestOverviewZoom - 1)]);
}

class TilePainter {
 public:
  TilePainter(const RoutingGraph& graph, const StretchMap& fed, const TileRequest& request)
      : graph_(graph),
        fed_(fed),
        weighting_(graph.weighting()),
        network_(weighting_.network()),
        shapes_(graph.profile().shapes()),
        tile_(request),
        tiles_across_(std::ldexp(1, static_cast<int>(request.zoom))) {}

  std::vector<TileRoad> paint() && {
    const Coordinate south_west = place_at(-kBuffer, TileRoad::kExtent + kBuffer);
    const Coordinate north_east = place_at(TileRoad::kExtent + kBuffer, -kBuffer);
    const bool is_overview = tile_.zoom <= kDeepestOverviewZoom;
    Lists<RoadClass, SegmentId> nearby;
    if (!is_overview)
      nearby = group_by_class(network_, graph_.profile().road_index().segments_near(south_west, north_east));
    const auto& by_class = is_overview ? graph_.profile().roads_by_class().segments : nearby;
    for (const RoadClass road_class : by_class.ids()) {
      const std::size_t count = by_class[road_class].size();
      const bool is_wanted = road_class <= least_class_at(tile_.zoom) &&
                             (is_overview ? lines_.size() : lines_.size() + count / 2) < kEnoughSegments;
      const bool has_roads = !lines_.empty() && lines_.back().road_class != "ferry";
      if (tile_.zoom < kFullZoom && !is_wanted && (has_roads || count > 100 * kEnoughSegments)) break;
      if (!is_overview) {
        for (const SegmentId segment : by_class[road_class]) paint(segment);
        continue;
      }
      for (const auto& [segments, low, high] : graph_.profile().roads_by_class().groups[road_class]) {
        if (high.degrees().lon < south_west.lon || low.degrees().lon > north_east.lon ||
            high.degrees().lat < south_west.lat || low.degrees().lat > north_east.lat)
          continue;
        for (const SegmentId segment : segments) paint(segment);
      }
    }
    return std::move(lines_);
  }

 private:
  // What holds along a part of an arc.
  struct Look {
    double speed_kmh;
    bool is_live;
    bool is_by_event;

    bool operator==(const Look&) const = default;
  };

  Coordinate place_at(double x, double y) const {
    const double north = std::numbers::pi * (1 - 2 * (tile_.y + y / TileRoad::kExtent) / tiles_across_);
    return {(tile_.x + x / TileRoad::kExtent) / tiles_across_ * 360 - 180,
            std::atan(std::sinh(north)) / kRadiansPerDegree};
  }

  PlanePoint project(Coordinate place) const {
    const double north = std::asinh(std::tan(std::clamp(place.lat, -89.0, 89.0) * kRadiansPerDegree));
    return {((place.lon + 180) / 360 * tiles_across_ - tile_.x) * TileRoad::kExtent,
            ((1 - north / std::numbers::pi) / 2 * tiles_across_ - tile_.y) * TileRoad::kExtent};
  }

  Look look_of(ArcId arc, std::int32_t from, std::int32_t to) const {
    const bool is_live = is_altered(arc) && is_covered(weighting_.live()->on(arc), from, to);
    const auto closes = [&](const StretchMap& live) {
      return std::ranges::any_of(overlapping(live.on(arc), from, to), &Stretch::is_closed);
    };
    if (!weighting_.is_open(arc, from, to)) return {0, is_live, closes(*weighting_.live()) && !closes(fed_)};
    const Cost cost = is_live ? weighting_.cost(arc, from, to) : network_.arcs[arc].cost;
    return {std::max(1.0, std::round(to_metres(cost.distance) / to_seconds(std::max(1, cost.duration)) * 3.6)), is_live,
            is_live && !is_covered(fed_.on(arc), from, to)};
  }

  bool is_altered(ArcId arc) const { return weighting_.access().has(arc, AccessFlags::kCut | AccessFlags::kLive); }

  void paint(SegmentId segment) {
    const ArcId forward = forward_arc(segment);
    const ArcId backward = backward_arc(segment);
    const std::int32_t length = network_.length(forward);
    const bool is_two_way = weighting_.admits(forward) && weighting_.admits(backward) && !is_altered(forward) &&
                            !is_altered(backward) && look_of(forward, 0, length) == look_of(backward, 0, length);
    if (weighting_.admits(forward)) paint(forward, is_two_way);
    if (weighting_.admits(backward) && !is_two_way) paint(backward, false);
  }

  // One line for each run of pieces that look alike.
  void paint(ArcId arc, bool is_two_way) {
    std::vector<PlanePoint> line;
    Look look{};
    for_each_piece(shapes_, {arc, 0, network_.length(arc)},
                   [&](std::size_t start, std::size_t end, std::int32_t from, std::int32_t to) {
                     const Look next = line.empty() || is_altered(arc) ? look_of(arc, from, to) : look;
                     const Coordinate first = shapes_.location(start).degrees();
                     const Coordinate second = shapes_.location(end).degrees();
                     const bool wraps = std::abs(first.lon - second.lon) > 180;
                     if (!line.empty() && (next != look || wraps))
                       add_clipped(std::exchange(line, {}), arc, look, is_two_way);
                     look = next;
                     if (wraps) return;
                     if (line.empty()) line.push_back(project(first));
                     line.push_back(project(second));
                   });
    add_clipped(line, arc, look, is_two_way);
  }

  // After Liang and Barsky: the shares of the line from `a` to `b` between which it is near enough.
  static std::pair<double, double> clip(PlanePoint a, PlanePoint b) {
    double first = 0;
    double last = 1;
    for (const auto& [start, change] : {std::pair(a.x, b.x - a.x), std::pair(a.y, b.y - a.y)}) {
      if (change == 0 && (start < -kBuffer || start > TileRoad::kExtent + kBuffer)) return {1, 0};
      if (change == 0) continue;
      const auto [enters, leaves] =
          std::minmax({(-kBuffer - start) / change, (TileRoad::kExtent + kBuffer - start) / change});
      first = std::max(first, enters);
      last = std::min(last, leaves);
    }
    return {first, last};
  }

  void add_clipped(std::span<const PlanePoint> line, ArcId arc, Look look, bool is_two_way) {
    std::vector<PlanePoint> inside;
    for (std::size_t i = 1; i < line.size(); ++i) {
      const auto at = [&](double share) {
        return PlanePoint{std::lerp(line[i - 1].x, line[i].x, share), std::lerp(line[i - 1].y, line[i].y, share)};
      };
      const auto [first, last] = clip(line[i - 1], line[i]);
      if (first <= last && inside.empty()) inside.push_back(at(first));
      if (first <= last) inside.push_back(at(last));
      if (!inside.empty() && (last < 1 || first > last || i + 1 == line.size()))
        add(std::exchange(inside, {}), arc, look, is_two_way);
    }
  }

  // A line that rounds to one place is left out. Its neighbours meet there.
  void add(std::span<const PlanePoint> line, ArcId arc, Look look, bool is_two_way) {
    TileRoad road = {.speed_kmh = look.speed_kmh,
                     .is_two_way = is_two_way,
                     .is_live = look.is_live,
                     .is_by_event = look.is_by_event};
    for (const std::size_t kept : simplify(line, kTolerance)) {
      const std::array corner = {static_cast<std::int32_t>(std::lround(line[kept].x)),
                                 static_cast<std::int32_t>(std::lround(line[kept].y))};
      if (road.line.empty() || road.line.back() != corner) road.line.push_back(corner);
    }
    if (road.line.size() < 2) return;
    const auto either_has = [&](Connectivity::Flag flag) {
      return graph_.connectivity().has(arc, flag) || graph_.connectivity().has(opposite(arc), flag);
    };
    road.name = shapes_.label(arc).name;
    road.road_class = kRoadClasses.at(index(network_.arcs[arc].road_class));
    road.is_scrap = !either_has(Connectivity::kEnterable) || !either_has(Connectivity::kEscapes);
    lines_.push_back(std::move(road));
  }

  const RoutingGraph& graph_;
  const StretchMap& fed_;
  const Weighting& weighting_;
  const Network& network_;
  const Shapes& shapes_;
  const TileRequest& tile_;
  double tiles_across_;
  std::vector<TileRoad> lines_;
};

}  // namespace

std::vector<TileRoad> draw_tile(const RoutingGraph& graph, const StretchMap& fed, const TileRequest& request) {
  if (request.zoom > kDeepestZoom || std::max(request.x, request.y) >> request.zoom != 0) {
    throw Error(ErrorCode::kInvalidOptions, fmt::format("There is no tile {},{} at zoom {}. Zooms go up to {}.",
                                                        request.x, request.y, request.zoom, kDeepestZoom));
  }
  return TilePainter(graph, fed, request).paint();
}

}  // namespace waymark
