#pragma once

#include <span>
#include <string>
#include <vector>

#include "engine/events/line_matcher.h"
#include "engine/weighting/stretch.h"
#include "waymark/event.h"

namespace waymark {

// A part of the line between two consecutive nodes of a way. Profiles have networks of their own, but share these.
struct RoadPiece {
  std::int64_t way;
  std::int64_t from_node;
  std::int64_t to_node;
  double first;  // Shares of the way from the one node to the other.
  double last;
  bool is_path;
};

// Where an event lies on one map.
struct Place {
  std::vector<RoadPiece> pieces;
  MultiLine roads;
  std::string misfit;  // The first of the things named that was not found, or empty.

  std::vector<std::int64_t> ways() const;  // Sorted.
  void add(const Place& other);
};

// Each looks in all of `profiles`.
using Profiles = std::span<const ProfileData* const>;
Place place_of_ways(Profiles profiles, std::span<const std::int64_t> ways);
Place place_of_nodes(Profiles profiles, std::span<const std::int64_t> nodes);
Place place_of_lines(Profiles profiles, const MultiLine& lines, const LineRules& rules);

// Sorted, closed, and only on the arcs that the profile may use.
Stretches stretches_of(const ProfileData& profile, std::span<const RoadPiece> pieces, bool both_directions);
Stretches stretches_in(const ProfileData& profile, std::span<const Polygon> area);

}  // namespace waymark
