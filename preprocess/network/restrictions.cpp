#include "preprocess/network/restrictions.h"

#include <algorithm>
#include <functional>

namespace waymark {
namespace {

using Kind = RestrictionRules::Kind;
using Turn = RestrictionRules::Turn;

// Bounds the work that one relation can cause: a history costs the square of its length.
constexpr std::size_t kMostMembers = 64;
constexpr std::size_t kLongestPath = 512;

constexpr std::string_view kConditional = "applies only on a condition that is not understood";
constexpr std::string_view kUnknownValue = "unknown restriction value";
constexpr std::string_view kMalformed = "malformed members";
constexpr std::string_view kMissing = "a member is outside the map or closed to this profile";
constexpr std::string_view kDisconnected = "members do not connect";
constexpr std::string_view kAgainstOneway = "runs against a one-way road";
constexpr std::string_view kAmbiguous = "unsplit ways leave the turn ambiguous";

bool looks_like(Turn turn, double angle) {
  constexpr double kBend = 45;
  switch (turn) {
    case Turn::kLeft:
      return angle < -kBend / 3 && angle > -180 + kBend / 3;
    case Turn::kRight:
      return angle > kBend / 3 && angle < 180 - kBend / 3;
    case Turn::kStraight:
      return std::abs(angle) <= kBend;
    case Turn::kBack:
      return std::abs(angle) >= 180 - kBend;
    default:
      return true;
  }
}

// If any of the paths qualifies, drops the others. Tells whether any does.
template <class Predicate>
bool narrow_down(std::vector<ArcSequence>& paths, const Predicate& qualifies) {
  if (std::ranges::none_of(paths, qualifies)) return false;
  std::erase_if(paths, std::not_fn(qualifies));
  return true;
}

// Stands last in a path for a street that the network lacks, because the profile may not use it at all.
constexpr ArcId kOntoBannedStreet = kNone<ArcId>;

class Resolver {
 public:
  Resolver(const RoadMap& map, const MapRules& rules, const Segments& segments)
      : map_(map), rules_(rules), segments_(segments), network_(segments.network) {}

  // Returns why the restriction was skipped, or nothing.
  std::string_view resolve(const Restriction& restriction, std::vector<ArcSequence>& forbidden) const {
    if (restriction.rules.kind == Kind::kConditional) return kConditional;
    if (restriction.rules.kind == Kind::kUnknown) return kUnknownValue;
    if (!restriction.is_well_formed ||
        restriction.from.size() + restriction.via_ways.size() + restriction.to.size() > kMostMembers) {
      return kMalformed;
    }
    // An `only_*` forbids the other turns even to a vehicle that is banned from the street that it points to.
    const bool is_only = restriction.rules.kind == Kind::kOnly;
    const auto may_follow = [&](WayId way) { return is_road(way) || (is_only && is_banned_street(way)); };
    if (!std::ranges::all_of(restriction.via_ways, may_follow)) return kMissing;

    std::vector<ArcSequence> paths;
    std::string_view reason = kMissing;
    for (const WayId from : restriction.from) {
      for (const WayId to : restriction.to) {
        if (is_road(from) && may_follow(to)) reason = find_paths(restriction, from, to, paths);
      }
    }
    if (paths.empty()) return reason;
    if (is_only) {
      forbid_leaving(paths, forbidden);
    } else {
      forbidden.insert(forbidden.end(), paths.begin(), paths.end());
    }
    return {};
  }

 private:
  bool is_road(WayId way) const { return way != kNone<WayId> && !segments_.of_way[way].empty(); }
  bool is_banned_street(WayId way) const { return way != kNone<WayId> && rules_.ways[way].is_side_road(); }

  bool is_open(ArcId arc) const { return arc != kOntoBannedStreet && network_.arcs[arc].is_open(); }
  bool is_banned(ArcId arc) const { return arc == kOntoBannedStreet || network_.arcs[arc].has(Arc::kBanned); }

  // Adds the paths that the restriction means between two of its members. Returns why there is none, if so.
  std::string_view find_paths(const Restriction& restriction, WayId from, WayId to,
                              std::vector<ArcSequence>& paths) const {
    std::vector<ArcSequence> found = connect(restriction, from, to);
    if (found.empty()) return kDisconnected;
    // A way that runs through the junction offers two arcs. The sign's own direction tells which is meant.
    const bool is_told_by_sign = narrow_down(found, [&](const ArcSequence& path) {
      if (path.back() == kOntoBannedStreet) return false;
      const double back = initial_heading(segments_.shapes, opposite(path.front()));
      return looks_like(restriction.rules.turn, turn_angle(back, initial_heading(segments_.shapes, path.back())));
    });
    const auto is_drivable = [&](const ArcSequence& path) {
      return std::ranges::all_of(path, [&](ArcId arc) { return is_open(arc); });
    };
    const auto binds_though_banned = [&](const ArcSequence& path) {
      return restriction.rules.kind == Kind::kOnly && is_open(path.front()) &&
             std::ranges::all_of(path, [&](ArcId arc) { return is_open(arc) || is_banned(arc); });
    };
    const auto is_usually_drivable = [&](const ArcSequence& path) {
      return is_drivable(path) &&
             std::ranges::none_of(path, [&](ArcId arc) { return network_.arcs[arc].has(Arc::kTimedOnly); });
    };
    if (restriction.rules.binds_without_time) narrow_down(found, is_usually_drivable);
    // It would leave no way on while its own is closed.
    const auto points_to_closed_road = [&](const ArcSequence& path) {
      return std::any_of(path.begin() + 1, path.end(),
                         [&](ArcId arc) { return !is_banned(arc) && network_.arcs[arc].has(Arc::kTimedOnly); });
    };
    if (restriction.rules.kind == Kind::kOnly && restriction.rules.binds_without_time &&
        std::ranges::all_of(found, points_to_closed_road))
      return kMissing;
    if (!narrow_down(found, is_drivable) && !narrow_down(found, binds_though_banned)) return kAgainstOneway;
    if (found.size() > 1 && !is_told_by_sign) return kAmbiguous;
    paths.insert(paths.end(), found.begin(), found.end());
    return {};
  }

  // Every path from an arc of `from`, through the via members, onto an arc of `to`, open or not.
  // One that meets a banned street among those members ends there.
  std::vector<ArcSequence> connect(const Restriction& restriction, WayId from, WayId to) const {
    std::vector<ArcSequence> paths;
    for (const SegmentId segment : segments_.of_way[from]) {
      for (const ArcId first : {forward_arc(segment), backward_arc(segment)}) {
        ArcSequence path = {first};
        const std::vector<WayId> unreached = follow(restriction.via_ways, path);
        const JunctionId end = network_.arcs[path.back()].to;
        const NodeId node = segments_.node_of[end];
        if (path.size() > kLongestPath || (restriction.via_ways.empty() && node != restriction.via_node)) continue;
        const auto leads_on = [&](WayId way) { return is_banned_street(way) && carries_traffic_from(way, node); };
        if (unreached.empty() ? leads_on(to) : std::ranges::any_of(unreached, leads_on))
          paths.emplace_back(path).push_back(kOntoBannedStreet);
        if (!unreached.empty()) continue;
        for (const ArcId last : network_.exits[end]) {
          if (segments_.way_of[segment_of(last)] == to) paths.emplace_back(path).push_back(last);
        }
      }
    }
    return paths;
  }

  bool carries_traffic_from(WayId banned_street, NodeId node) const {
    const auto nodes = map_.way_nodes[banned_street];
    const WayRules& street = rules_.ways[banned_street];
    return (street.is_banned(0) && std::ranges::count(nodes.first(nodes.size() - 1), node) > 0) ||
           (street.is_banned(1) && std::ranges::count(nodes.subspan(1), node) > 0);
  }

  // Extends `path` along as many of `ways` as it can, and returns the rest. Mappers do not always list them in order.
  std::vector<WayId> follow(std::vector<WayId> ways, ArcSequence& path) const {
    for (auto way = ways.begin(); way != ways.end() && path.size() <= kLongestPath;) {
      if (is_road(*way) && traverse(*way, path)) {
        ways.erase(way);
        way = ways.begin();
      } else {
        ++way;
      }
    }
    return ways;
  }

  // Extends `path` from one end of `way` to the other, if it has got to one.
  bool traverse(WayId way, ArcSequence& path) const {
    const auto parts = segments_.of_way[way];
    const JunctionId here = network_.arcs[path.back()].to;
    const bool forward = network_.from(forward_arc(parts.front())) == here;
    ArcSequence longer = path;
    for (std::size_t i = 0; i < parts.size(); ++i) {
      const ArcId arc = forward ? forward_arc(parts[i]) : backward_arc(parts[parts.size() - 1 - i]);
      if (network_.from(arc) != network_.arcs[longer.back()].to) return false;
      longer.push_back(arc);
    }
    path = std::move(longer);
    return true;
  }

  void forbid_leaving(const std::vector<ArcSequence>& paths, std::vector<ArcSequence>& forbidden) const {
    const auto is_on_a_path = [&](const ArcSequence& start) {
      return std::ranges::any_of(
          paths, [&](const ArcSequence& path) { return std::ranges::mismatch(start, path).in1 == start.end(); });
    };
    for (const ArcSequence& path : paths) {
      for (auto next = path.begin() + 1; next != path.end(); ++next) {
        for (const ArcId exit : network_.exits[network_.arcs[*std::prev(next)].to]) {
          ArcSequence sequence(path.begin(), next);
          sequence.push_back(exit);
          if (network_.arcs[exit].is_open() && !is_on_a_path(sequence)) forbidden.push_back(std::move(sequence));
        }
      }
    }
  }

  const RoadMap& map_;
  const MapRules& rules_;
  const Segments& segments_;
  const Network& network_;
};

}  // namespace

ResolvedRestrictions resolve_restrictions(const RoadMap& map, const MapRules& rules, const Segments& segments) {
  const Resolver resolver(map, rules, segments);
  ResolvedRestrictions resolved;
  for (const Restriction& restriction : rules.restrictions) {
    std::vector<ArcSequence> forbidden;
    const std::string_view reason = resolver.resolve(restriction, forbidden);
    std::optional<TimedBan> only_at;
    if (restriction.rules.timed != kNone<TimedRuleId>)
      only_at = {restriction.rules.timed, restriction.rules.binds_without_time};
    for (ArcSequence& arcs : forbidden) resolved.forbidden.push_back({std::move(arcs), only_at});
    if (!reason.empty()) resolved.skipped.push_back({restriction.osm_id, reason});
  }
  return resolved;
}

}  // namespace waymark
