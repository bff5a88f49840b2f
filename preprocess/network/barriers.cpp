#include "preprocess/network/barriers.h"

#include <algorithm>

namespace waymark {
namespace {

// No trip passes the booth without two of its segments, so the longest can stay free for the stops along it.
void charge_toll(Network& network, std::span<const ArcId> exits) {
  const ArcId longest = std::ranges::max(exits, {}, [&](ArcId arc) { return network.length(arc); });
  for (const ArcId arc : exits) {
    if (arc == longest) continue;
    network.arcs.own()[arc].flags |= Arc::kToll;
    network.arcs.own()[opposite(arc)].flags |= Arc::kToll;
  }
}

}  // namespace

void settle_barriers(const MapRules& rules, Segments& segments) {
  const auto way_of = [&](ArcId arc) -> const WayRules& { return rules.ways[segments.way_of[segment_of(arc)]]; };
  for (const JunctionId junction : segments.junction_rules.ids()) {
    if (segments.junction_rules.numbers[junction] == 0) continue;
    NodeRules& node = segments.junction_rules.own[segments.junction_rules.numbers[junction]];
    const auto exits = segments.network.exits[junction];
    // Where a main road ends, a barrier cuts nothing.
    const bool depends_on_road = node.access != node.access_on_main_road || node.timed != node.timed_on_main_road;
    if (depends_on_road && std::ranges::count_if(exits, &WayRules::is_main_road, way_of) >= 2) {
      node.access = node.access_on_main_road;
      node.timed = node.timed_on_main_road;
    }
    if (node.is_toll_point && std::ranges::none_of(exits, &WayRules::speaks_of_toll, way_of))
      charge_toll(segments.network, exits);
  }
}

}  // namespace waymark
