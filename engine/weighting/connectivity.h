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

  IdArray<ArcId, std::uint8_t> arcs;

  bool has(ArcId arc, Flag flag) const { return (arcs[arc] & flag) != 0; }
};

Connectivity find_connectivity(const Weighting& weighting);

}  // namespace waymark
