#include "engine/events/place.h"

#include <fmt/format.h>

#include "engine/routing/areas_on_roads.h"
#include "engine/routing/osm_lookup.h"
#include "engine/snap/road_index.h"
#include "engine/weighting/area.h"

namespace waymark {
namespace {

std::int32_t offset_on(const Shapes& shapes, ArcId arc, std::size_t point) {
  return ArcPoints(shapes, arc).offset_of(point);
}

// To OSM's precision, so that it is the same when it is read back.
Coordinate rounded(Coordinate place) { return Location::at(place).degrees(); }

void add_pieces(const ProfileData& profile, const Traversal& part, Place& place) {
  const Shapes& shapes = profile.shapes();
  const OsmIds& ids = profile.osm_ids();
  for_each_piece(shapes, part, [&](std::size_t start, std::size_t end, std::int32_t from, std::int32_t to) {
    const double first = offset_on(shapes, part.arc, start);
    const double length = offset_on(shapes, part.arc, end) - first;
    place.pieces.push_back({profile.shapes().way_id(segment_of(part.arc)), ids.nodes[start], ids.nodes[end],
                            (from - first) / length, (to - first) / length,
                            is_path(profile.network().arcs[part.arc].road_class)});
  });
}

void add_part(const ProfileData& profile, const Traversal& part, Place& place) {
  add_pieces(profile, part, place);
  const Coordinate start = rounded(place_on(profile.shapes(), part.arc, part.from));
  if (place.roads.empty() || place.roads.back().size() == 1 || place.roads.back().back() != start)
    place.roads.push_back({start});
  append_points(profile.shapes(), {&part, 1}, place.roads.back());
  place.roads.back().back() = rounded(place.roads.back().back());
}

void add_misfit(Place& place, const std::string& cause) {
  if (place.misfit.empty()) place.misfit = cause;
}

// The first decimetre of every road that leaves the node.
bool add_node(Profiles profiles, std::int64_t node, Place& place) {
  std::optional<Coordinate> location;
  for (const ProfileData* profile : profiles) {
    OsmLookup(*profile).for_each_piece_from(node, [&](ArcId arc, std::uint32_t from, std::uint32_t /*to*/) {
      const std::int32_t offset = offset_on(profile->shapes(), arc, from);
      add_pieces(*profile, {arc, offset, offset + 1}, place);
      location = profile->shapes().location(from).degrees();
    });
  }
  if (location) place.roads.push_back({*location});
  return location.has_value();
}

// From a place on an arc along its way, up to a node. Empty if the way does not lead there.
std::vector<Traversal> along_way(const ProfileData& profile, ArcId arc, std::int32_t offset, std::int64_t goal) {
  const OsmLookup lookup(profile);
  const auto segments = lookup.segments_of(profile.shapes().way_id(segment_of(arc)));
  const bool forward = is_forward(arc);
  std::vector<Traversal> parts;
  for (auto at = std::ranges::find(segments, segment_of(arc)) - segments.begin(); at >= 0 && at < std::ssize(segments);
       at += forward ? 1 : -1) {
    const SegmentId segment = segments[static_cast<std::size_t>(at)];
    const Traversal part = {forward ? forward_arc(segment) : backward_arc(segment), std::exchange(offset, 0),
                            profile.network().length(forward_arc(segment))};
    const ArcPoints points(profile.shapes(), part.arc);
    parts.push_back(part);
    for (std::size_t i = 1; i < points.size(); ++i) {
      if (points.offset(i) <= part.from || lookup.ids().nodes[points.point(i)] != goal) continue;
      parts.back().to = points.offset(i);
      return parts;
    }
  }
  return {};
}

// The shortest stretch of one way between them.
bool add_between(Profiles profiles, std::int64_t from, std::int64_t to, Place& place) {
  const ProfileData* best_profile = nullptr;
  std::vector<Traversal> best;
  std::int64_t least = INT64_MAX;
  for (const ProfileData* profile : profiles) {
    OsmLookup(*profile).for_each_piece_from(from, [&](ArcId arc, std::uint32_t start, std::uint32_t /*next*/) {
      std::vector<Traversal> parts = along_way(*profile, arc, offset_on(profile->shapes(), arc, start), to);
      std::int64_t length = 0;
      for (const Traversal& part : parts) length += part.to - part.from;
      if (!parts.empty() && length < least)
        std::tie(best_profile, best, least) = std::tuple(profile, std::move(parts), length);
    });
  }
  if (best_profile == nullptr) return false;
  for (const Traversal& part : best) add_part(*best_profile, part, place);
  return true;
}

// Returns where it follows no road. The profile with the best fit decides for all: the others would put a line along a
// footpath on the street beside it.
std::optional<Coordinate> add_line(Profiles profiles, std::span<const Coordinate> line, const LineRules& rules,
                                   Place& place) {
  const ProfileData* best_profile = nullptr;
  LineMatch best = {.lost = line.front(), .lost_m = INFINITY};
  for (const ProfileData* profile : profiles) {
    LineMatch match = match_line(*profile, line, rules);
    if (std::tuple(match.lost.has_value(), match.lost_m, match.cost) <
        std::tuple(best.lost.has_value(), best.lost_m, best.cost))
      std::tie(best_profile, best) = std::pair(profile, std::move(match));
  }
  if (best_profile == nullptr) return best.lost;
  if (line.size() == 1 && !best.lost) {
    const Traversal& part = best.parts.front();
    add_pieces(*best_profile, part, place);
    place.roads.push_back({rounded(place_on(best_profile->shapes(), part.arc, (part.from + part.to) / 2))});
    return std::nullopt;
  }
  for (const Traversal& part : best.parts) add_part(*best_profile, part, place);
  return best.lost;
}

Stretches on_open_arcs(const Network& network, Stretches stretches) {
  std::erase_if(stretches, [&](const Stretch& stretch) { return !network.arcs[stretch.arc].is_open(); });
  merge_overlaps(stretches);
  stretches.shrink_to_fit();
  return stretches;
}

}  // namespace

std::vector<std::int64_t> Place::ways() const {
  std::vector<std::int64_t> ids(pieces.size());
  std::ranges::transform(pieces, ids.begin(), &RoadPiece::way);
  std::ranges::sort(ids);
  ids.erase(std::unique(ids.begin(), ids.end()), ids.end());
  return ids;
}

void Place::add(const Place& other) {
  pieces.insert(pieces.end(), other.pieces.begin(), other.pieces.end());
  for (const std::vector<Coordinate>& line : other.roads) {
    if (std::ranges::count(roads, line) == 0) roads.push_back(line);
  }
}

Place place_of_ways(Profiles profiles, std::span<const std::int64_t> ways) {
  Place place;
  for (const std::int64_t way : ways) {
    const auto owner = std::ranges::find_if(
        profiles, [&](const ProfileData* profile) { return !OsmLookup(*profile).segments_of(way).empty(); });
    if (owner == profiles.end()) {
      add_misfit(place, fmt::format("way {} is no road of this map", way));
      continue;
    }
    for (const SegmentId segment : OsmLookup(**owner).segments_of(way))
      add_part(**owner, {forward_arc(segment), 0, (*owner)->network().length(forward_arc(segment))}, place);
  }
  return place;
}

Place place_of_nodes(Profiles profiles, std::span<const std::int64_t> nodes) {
  Place place;
  if (nodes.size() == 1 && !add_node(profiles, nodes.front(), place))
    add_misfit(place, fmt::format("node {} is on no road of this map", nodes.front()));
  for (std::size_t i = 1; i < nodes.size(); ++i) {
    if (nodes[i - 1] != nodes[i] && !add_between(profiles, nodes[i - 1], nodes[i], place))
      add_misfit(place,
                 fmt::format("no way of this map leads from node {} to node {}; name the junctions between them too",
                             nodes[i - 1], nodes[i]));
  }
  return place;
}

Place place_of_lines(Profiles profiles, const MultiLine& lines, const LineRules& rules) {
  Place place;
  for (const std::vector<Coordinate>& line : lines) {
    if (const std::optional<Coordinate> lost = add_line(profiles, line, rules, place))
      add_misfit(place, fmt::format("its line follows no road within {} m at longitude {:.6f}, latitude {:.6f}",
                                    rules.tolerance_m, lost->lon, lost->lat));
  }
  return place;
}

Stretches stretches_of(const ProfileData& profile, std::span<const RoadPiece> pieces, bool both_directions) {
  const OsmLookup lookup(profile);
  Stretches stretches;
  for (const RoadPiece& piece : pieces) {
    lookup.for_each_piece_from(piece.from_node, [&](ArcId arc, std::uint32_t start, std::uint32_t end) {
      if (lookup.ids().nodes[end] != piece.to_node || profile.shapes().way_id(segment_of(arc)) != piece.way) return;
      const std::int32_t first = offset_on(profile.shapes(), arc, start);
      const std::int32_t last = offset_on(profile.shapes(), arc, end);
      const auto at = [&](double share) {
        return static_cast<std::int32_t>(std::lround(std::lerp(first, last, share)));
      };
      const std::int32_t from = std::min(at(piece.first), last - 1);
      const std::int32_t to = std::max(at(piece.last), from + 1);
      const std::int32_t length = profile.network().length(arc);
      stretches.push_back({arc, from, to, Stretch::kClosed});
      if (both_directions) stretches.push_back({opposite(arc), length - to, length - from, Stretch::kClosed});
    });
  }
  return on_open_arcs(profile.network(), std::move(stretches));
}

Stretches stretches_in(const ProfileData& profile, std::span<const Polygon> area) {
  return on_open_arcs(profile.network(), covered_by(profile, area, {}));
}

}  // namespace waymark
