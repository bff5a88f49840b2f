#include "preprocess/network/restrictions.h"

#include <algorithm>

namespace waymark {
namespace {

using Kind = RestrictionRules::Kind;
using Turn = RestrictionRules::Turn;

// Bounds the work that one relation can cause: a history costs the square of its length.
constexpr std::size_t kMostMembers = 64;
constexpr std::size_t kLongestPath = 512;

constexpr std::string_view kConditional = "applies only at times or on a condition";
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

class Resolver {
 public:
  explicit Resolver(const Segments& segments) : segments_(segments), network_(segments.network) {}

  // Returns why the restriction was skipped, or nothing.
  std::string_view resolve(const Restriction& restriction, std::vector<ArcSequence>& forbidden) const {
    if (restriction.rules.kind == Kind::kConditional) return kConditional;
    if (restriction.rules.kind == Kind::kUnknown) return kUnknownValue;
    if (!restriction.is_well_formed ||
        restriction.from.size() + restriction.via_ways.size() + restriction.to.size() > kMostMembers) {
      return kMalformed;
    }
    if (!std::ranges::all_of(restriction.via_ways, [&](WayId way) { return is_road(way); })) return kMissing;

    std::vector<ArcSequence> paths;
    std::string_view reason = kMissing;
    for (const WayId from : restriction.from) {
      for (const WayId to : restriction.to) {
        if (is_road(from) && is_road(to)) reason = find_paths(restriction, from, to, paths);
      }
    }
    if (paths.empty()) return reason;
    if (restriction.rules.kind == Kind::kOnly) {
      forbid_leaving(paths, forbidden);
    } else {
      forbidden.insert(forbidden.end(), paths.begin(), paths.end());
    }
    return {};
  }

 private:
  bool is_road(WayId way) const { return way != kNone<WayId> && !segments_.of_way[way].empty(); }

  // Adds the paths that the restriction means between two of its members. Returns why there is none, if so.
  std::string_view find_paths(const Restriction& restriction, WayId from, WayId to,
                              std::vector<ArcSequence>& paths) const {
    std::vector<ArcSequence> found = connect(restriction, from, to);
    if (found.empty()) return kDisconnected;
    // A way that runs through the junction offers two arcs. The sign's own direction tells which is meant.
    const auto looks_right = [&](const ArcSequence& path) {
      const double back = initial_heading(segments_.shapes, opposite(path.front()));
      return looks_like(restriction.rules.turn, turn_angle(back, initial_heading(segments_.shapes, path.back())));
    };
    const bool is_told_by_sign = std::ranges::any_of(found, looks_right);
    std::erase_if(found, [&](const ArcSequence& path) {
      return (is_told_by_sign && !looks_right(path)) ||
             !std::ranges::all_of(path, [&](ArcId arc) { return network_.arcs[arc].is_open(); });
    });
    if (found.empty()) return kAgainstOneway;
    if (found.size() > 1 && !is_told_by_sign) return kAmbiguous;
    paths.insert(paths.end(), found.begin(), found.end());
    return {};
  }

  // Every path from an arc of `from`, through the via members, onto an arc of `to`, open or not.
  std::vector<ArcSequence> connect(const Restriction& restriction, WayId from, WayId to) const {
    std::vector<ArcSequence> paths;
    for (const SegmentId segment : segments_.of_way[from]) {
      for (const ArcId first : {forward_arc(segment), backward_arc(segment)}) {
        ArcSequence path = {first};
        const bool reaches_via = restriction.via_ways.empty()
                                     ? segments_.node_of[network_.arcs[first].to] == restriction.via_node
                                     : follow(restriction.via_ways, path);
        if (!reaches_via) continue;
        for (const ArcId last : network_.exits[network_.arcs[path.back()].to]) {
          if (segments_.way_of[segment_of(last)] == to) paths.emplace_back(path).push_back(last);
        }
      }
    }
    return paths;
  }

  // Extends `path` along all of `ways`, which mappers do not always list in order.
  bool follow(std::vector<WayId> ways, ArcSequence& path) const {
    while (!ways.empty()) {
      auto way = ways.begin();
      while (way != ways.end() && !traverse(*way, path)) ++way;
      if (way == ways.end() || path.size() > kLongestPath) return false;
      ways.erase(way);
    }
    return true;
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
        for (const ArcId exit : network_.exits[network_.from(*next)]) {
          ArcSequence sequence(path.begin(), next);
          sequence.push_back(exit);
          if (network_.arcs[exit].is_open() && !is_on_a_path(sequence)) forbidden.push_back(std::move(sequence));
        }
      }
    }
  }

  const Segments& segments_;
  const Network& network_;
};

}  // namespace

ResolvedRestrictions resolve_restrictions(std::span<const Restriction> restrictions, const Segments& segments) {
  const Resolver resolver(segments);
  ResolvedRestrictions resolved;
  for (const Restriction& restriction : restrictions) {
    const std::string_view reason = resolver.resolve(restriction, resolved.forbidden);
    if (!reason.empty()) resolved.skipped.push_back({restriction.osm_id, reason});
  }
  return resolved;
}

}  // namespace waymark
