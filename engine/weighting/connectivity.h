#pragma once

#include <cstdint>

#include "engine/weighting/weighting.h"

namespace waymark {

// How each arc joins the wider network: the strongly connected components of 1,000 segments or more.
// A closure leaves no place to turn, so the street before it lies in no component. A vehicle can turn round at a stop
// there all the same. So a stop needs just a way in and a way out, in either direction.
struct Connectivity {
  enum Flag : std::uint8_t {
    kEnterable = 1U << 0U,  // A trip from the wider network can turn onto the arc.
    kEscapes = 1U << 1U,    // A trip from the arc's end can get to the wider network.
  };

  static constexpr std::size_t kSmallestLargePiece = 1000;  // Segments.

  Paged<ArcId, std::uint8_t> arcs;

  bool has(ArcId arc, Flag flag) const { return (arcs[arc] & flag) != 0; }
  void set(ArcId arc, Flag flag, bool holds) {
    arcs.set(arc, static_cast<std::uint8_t>(holds ? arcs[arc] | flag : arcs[arc] & ~flag));
  }
};

// Given a component and a segment for each move that stays within one, those components that are large.
std::vector<std::uint32_t> large_pieces(std::vector<std::pair<std::uint32_t, SegmentId>> members);

// Reads the whole graph.
Connectivity find_connectivity(const Weighting& weighting);

// The same, given that of `before`. It looks only around the roads that have opened or closed, unless those are many.
Connectivity find_connectivity(const Weighting& weighting, const Connectivity& earlier, const Weighting& before);

}  // namespace waymark
