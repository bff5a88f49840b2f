#include "engine/snap/snapper.h"

#include <algorithm>
#include <limits>
#include <optional>

#include "engine/snap/streets.h"

namespace waymark {
namespace {

constexpr double kSmallComponentEscapeM = 2000;
constexpr double kUnlimited = std::numeric_limits<double>::infinity();

// Six decimals, as replies print them, miss a junction by up to this many decimetres.
constexpr std::int32_t kJunctionTolerance = 1;

// A point this near to a road's middle is on neither side.
constexpr double kOnTheLineM = 0.25;

// The nearest place on a segment.
struct Foot {
  double square;  // Of its distance in the plane that touches the Earth at the point.
  double distance_m = kUnlimited;
  SegmentId segment = kNone<SegmentId>;
  std::uint32_t piece = 0;
  double share = 0;  // Of its piece.
  Coordinate location{};
  bool forward = false;
  bool backward = false;
};

// Keeps `found` sorted, no longer than `count`, and with one place for each segment.
void keep_if_near(std::vector<Foot>& found, const Foot& foot, std::size_t count) {
  const auto order = [](const Foot& each) { return std::tuple(each.distance_m, each.segment, each.piece); };
  if (found.size() == count && order(found.back()) <= order(foot)) return;
  if (const auto twin = std::ranges::find(found, foot.segment, &Foot::segment); twin != found.end()) {
    if (order(*twin) <= order(foot)) return;
    found.erase(twin);
  }
  if (found.size() == count) found.pop_back();
  found.insert(std::ranges::upper_bound(found, order(foot), {}, order), foot);
}

// Each is a part of the one before.
enum class Eligible { kAll, kOnLand, kStreets };

struct Filter {
  double radius_m;
  Eligible roads;
  bool allow_small_components;
  const StreetName* name = nullptr;

  Filter within(double metres) const { return {std::min(radius_m, metres), roads, allow_small_components, name}; }
};

bool has_heading(const Point& point) { return point.bearing && point.bearing->range < 180; }

// The search around one point.
class Snapper {
 public:
  Snapper(const SnappingMap& map, const Point& point)
      : index_(map.road_index),
        shapes_(*index_.shapes),
        weighting_(map.weighting),
        network_(weighting_.network()),
        connectivity_(map.connectivity),
        closed_boxes_(map.closed_boxes),
        point_(point),
        rules_(map.rules),
        plane_(point.location) {}

  std::vector<Snap> search(const Filter& filter, std::size_t count) {
    filter_ = filter;
    std::vector<Foot> found;
    NearestBoxes boxes(index_.tree, closed_boxes_, to_space(point_.location));
    while (const auto box = boxes.next(filter_.radius_m)) {
      bool is_closed = true;
      index_.for_each_part(index_.runs[*box], [&](const RoadIndex::Part& part) {
        is_closed = is_closed && is_closed_both_ways(part);
        if (const auto foot = project(part)) keep_if_near(found, *foot, count);
        if (found.size() == count) filter_.radius_m = found.back().distance_m;
      });
      if (is_closed) closed_boxes_.add(index_.tree, *box);
    }
    std::vector<Snap> snaps(found.size());
    std::ranges::transform(found, snaps.begin(), [&](const Foot& foot) { return snap_at(foot); });
    return snaps;
  }

 private:
  // A straight part of a segment, all of which is equally open. Without closures, that is a whole piece.
  struct Line {
    std::uint32_t piece;
    Coordinate start;  // Of the piece.
    Coordinate end;
    double first_share = 0;  // Of the piece.
    double last_share = 1;
    std::int32_t from = 0;  // Offsets on the segment, which matter only if it is cut.
    std::int32_t to = 0;
  };

  bool is_wanted(SegmentId segment) const {
    if (filter_.roads == Eligible::kOnLand && network_.arcs[forward_arc(segment)].has(Arc::kFerry)) return false;
    if (filter_.roads == Eligible::kStreets && !is_street(network_, segment, rules_)) return false;
    return filter_.name == nullptr || filter_.name->fits(shapes_.label(forward_arc(segment)));
  }

  bool is_closed_both_ways(const RoadIndex::Part& part) const {
    const ArcId forward = forward_arc(part.segment);
    constexpr unsigned kHindered = AccessFlags::kBarred | AccessFlags::kCut;
    if (!weighting_.access().has(forward, kHindered) || !weighting_.access().has(opposite(forward), kHindered))
      return false;
    const Offsets offsets = shapes_.offsets_of(part.segment);
    const std::int32_t from = offsets[part.first_piece];
    const std::int32_t to = offsets[part.first_piece + part.points.size() - 1];
    return weighting_.is_closed_throughout(forward, from, to) &&
           weighting_.is_closed_throughout(opposite(forward), offsets.back() - to, offsets.back() - from);
  }

  // Most parts are too far away, and then only their points are read.
  std::optional<Foot> project(const RoadIndex::Part& part) const {
    Foot foot = {plane_.square_within(filter_.radius_m)};
    std::uint32_t point = part.first_piece;
    Coordinate last{};
    part.points.for_each([&](Location place) {
      const Line piece = {point - 1, std::exchange(last, place.degrees()), last};
      if (point++ != part.first_piece && plane_.foot_on(piece.start, piece.end).square < foot.square)
        consider_piece(part.segment, piece, foot);
    });
    if (foot.segment == kNone<SegmentId>) return std::nullopt;
    // To the millimetre, so that a radius of 0 finds a point that lies on the road.
    foot.distance_m = std::round(great_circle_m(point_.location, foot.location) * 1000) / 1000;
    return foot.distance_m <= filter_.radius_m ? std::optional(foot) : std::nullopt;
  }

  void consider_piece(SegmentId segment, const Line& piece, Foot& foot) const {
    if (!is_wanted(segment)) return;
    const bool is_cut = weighting_.access().has(forward_arc(segment), AccessFlags::kCut) ||
                        weighting_.access().has(backward_arc(segment), AccessFlags::kCut);
    is_cut ? consider_between_closures(segment, piece, foot) : consider(segment, piece, foot);
  }

  // Live closures end where pieces do, but areas end anywhere. They are alike in both directions.
  void consider_between_closures(SegmentId segment, Line line, Foot& foot) const {
    const std::int32_t start = shapes_.offsets_of(segment)[line.piece];
    const std::int32_t end = shapes_.offsets_of(segment)[line.piece + 1];
    const auto consider_up_to = [&](std::int32_t to) {
      line.to = std::min(to, end);
      line.first_share = static_cast<double>(line.from - start) / (end - start);
      line.last_share = static_cast<double>(line.to - start) / (end - start);
      if (line.from < line.to) consider(segment, line, foot);
    };
    line.from = start;
    for (const Stretch& avoided : overlapping(stretches_on(weighting_.avoided(), forward_arc(segment)), start, end)) {
      consider_up_to(avoided.from);
      line.from = std::max(line.from, avoided.to);
    }
    consider_up_to(end);
  }

  void consider(SegmentId segment, const Line& line, Foot& foot) const {
    const auto [share, square] = plane_.foot_on(line.start, line.end, line.first_share, line.last_share);
    if (square >= foot.square) return;

    const Coordinate place = between(line.start, line.end, share);
    const bool forward = may_face(forward_arc(segment), line.start, line.end, place);
    const bool backward = may_face(backward_arc(segment), line.end, line.start, place);
    const std::int32_t length = network_.length(forward_arc(segment));
    const unsigned uses = (forward ? uses_of(forward_arc(segment), line.from, line.to) : 0) |
                          (backward ? uses_of(backward_arc(segment), length - line.to, length - line.from) : 0);
    if (filter_.allow_small_components ? uses == 0 : uses != (kStand | kArrive | kLeave)) return;
    foot = {square, kUnlimited, segment, line.piece, share, place, forward, backward};
  }

  // For a vehicle at `place`, on the line of an arc that runs from `from` to `to`.
  bool may_face(ArcId arc, Coordinate from, Coordinate to, Coordinate place) const {
    if (!weighting_.admits(arc) || (point_.bearing && !fits(*point_.bearing, bearing_degrees(from, to)))) return false;
    if (!has_approach() || !weighting_.admits(opposite(arc))) return true;
    const double angle = turn_degrees(bearing_degrees(from, to), bearing_degrees(place, point_.location));
    const double to_the_right_m = great_circle_m(place, point_.location) * std::sin(angle * kRadiansPerDegree);
    const bool wants_right = (point_.approach == Approach::kCurb) != network_.arcs[arc].has(Arc::kLeftHand);
    return std::abs(to_the_right_m) < kOnTheLineM || (to_the_right_m > 0) == wants_right;
  }

  bool has_approach() const { return point_.approach.value_or(Approach::kUnrestricted) != Approach::kUnrestricted; }

  // What a vehicle can do on a part of an arc. It arrives from the wider network, and leaves for it.
  enum Use : unsigned { kStand = 1U << 0U, kArrive = 1U << 1U, kLeave = 1U << 2U };

  unsigned uses_of(ArcId arc, std::int32_t from, std::int32_t to) const {
    if (!weighting_.is_open(arc, from, to)) return 0;
    const bool arrives = connectivity_.has(arc, Connectivity::kEnterable) && weighting_.is_open(arc, 0, from);
    const bool leaves =
        connectivity_.has(arc, Connectivity::kEscapes) && weighting_.is_open(arc, to, network_.length(arc));
    return kStand | (arrives ? kArrive : 0U) | (leaves ? kLeave : 0U);
  }

  Snap snap_at(const Foot& foot) const {
    const auto offsets = shapes_.offsets_of(foot.segment);
    const std::int32_t start = offsets[foot.piece];
    const auto along = static_cast<std::int32_t>(std::lround(foot.share * (offsets[foot.piece + 1] - start)));
    Snap snap = {foot.segment,    foot.piece,   start + along, foot.location,     point_.location,
                 foot.distance_m, foot.forward, foot.backward, kNone<JunctionId>, {}};

    const std::int32_t to_end = offsets.back() - snap.offset;
    if (std::min(snap.offset, to_end) > kJunctionTolerance) return snap;
    const bool at_start = snap.offset <= to_end;
    const auto points = shapes_.points_of(snap.segment);
    snap.offset = at_start ? 0 : offsets.back();
    snap.piece = at_start ? 0 : static_cast<std::uint32_t>(points.size() - 2);
    snap.location = (at_start ? points.front() : points.back()).degrees();
    const JunctionId junction = network_.arcs[at_start ? backward_arc(snap.segment) : forward_arc(snap.segment)].to;
    if (has_heading(point_) || (has_approach() && snap.distance_m >= kOnTheLineM)) {
      snap.facing = arc_ends_facing(junction);
    } else {
      snap.junction = junction;
    }
    return snap;
  }

  std::vector<Position> arc_ends_facing(JunctionId junction) const {
    std::vector<Position> ends;
    for (const ArcId exit : network_.exits[junction]) {
      const Coordinate here = shapes_.start_of(exit).degrees();
      const Coordinate next = shapes_.location(ArcPoints(shapes_, exit).point(1)).degrees();
      if (may_face(exit, here, next, here)) ends.push_back({exit, 0});
      if (may_face(opposite(exit), next, here, here)) ends.push_back({opposite(exit), network_.length(exit)});
    }
    return ends;
  }

  const RoadIndex& index_;
  const Shapes& shapes_;
  const Weighting& weighting_;
  const Network& network_;
  const Connectivity& connectivity_;
  const IdleBoxes& closed_boxes_;
  const Point& point_;
  const SnapRules& rules_;
  Plane plane_;
  Filter filter_{};
};

// Whether the point is more likely an address beside or above the road than a vehicle on it.
bool is_off_road(const Network& network, const Snap& snap, const SnapRules& rules) {
  const bool is_tunnel = network.arcs[forward_arc(snap.segment)].has(Arc::kTunnel);
  return snap.distance_m > (is_tunnel ? rules.in_tunnel_m : rules.on_motorway_m);
}

Eligible eligible_for(Snapping snapping) {
  if (snapping == Snapping::kAny) return Eligible::kAll;
  return snapping == Snapping::kStop ? Eligible::kStreets : Eligible::kOnLand;
}

}  // namespace

bool fits(const Bearing& bearing, double heading) {
  return std::abs(turn_degrees(bearing.degrees, std::fmod(std::round(heading), 360))) <= bearing.range;
}

std::vector<Snap> nearest_places(const SnappingMap& map, const Point& point, Snapping snapping, std::size_t count) {
  const Network& network = map.weighting.network();
  const SnapRules& rules = map.rules;
  Snapper snapper(map, point);
  Filter filter = {point.radius_m.value_or(kUnlimited), eligible_for(snapping), snapping == Snapping::kAny};
  if (snapping == Snapping::kAny && point.street.empty()) return snapper.search(filter, count);

  // The best place decides which roads the others are taken from.
  std::vector<Snap> best = snapper.search(filter.within(kSmallComponentEscapeM), 1);
  if (best.empty()) {
    filter.allow_small_components = true;
    best = snapper.search(filter, 1);
    if (best.empty()) return best;
  }
  const auto prefer = [&](const Filter& narrower, double further_m) {
    std::vector<Snap> found = snapper.search(narrower.within(best.front().distance_m + further_m), 1);
    if (found.empty()) return;
    best = std::move(found);
    filter = narrower;
  };
  std::optional<StreetName> name;
  if (!point.street.empty()) {
    Filter named = filter.within(best.front().distance_m + rules.to_named_street_m);
    named.name = &name.emplace(point.street);
    prefer(named, rules.to_named_street_m);
  }
  if (snapping == Snapping::kDefault && !has_heading(point) && !is_street(network, best.front().segment, rules) &&
      is_off_road(network, best.front(), rules)) {
    Filter streets = filter;
    streets.roads = Eligible::kStreets;
    prefer(streets, rules.to_street_m);
  }
  if (count > 1) return snapper.search(filter, count);
  return best;
}

}  // namespace waymark
