#pragma once

#include <string_view>
#include <vector>

#include "preprocess/network/segments.h"
#include "preprocess/network/turn_automaton.h"

namespace waymark {

struct ResolvedRestrictions {
  struct Skipped {
    std::int64_t osm_id;
    std::string_view reason;
  };

  std::vector<ForbiddenSequence> forbidden;
  std::vector<Skipped> skipped;
};

// Turns relations into the sequences of arcs that they forbid. An `only_*` forbids leaving its path at every step.
ResolvedRestrictions resolve_restrictions(const RoadMap& map, const MapRules& rules, const Segments& segments);

}  // namespace waymark
