#include "preprocess/network/markings.h"

namespace waymark {

Markings find_markings(const MapRules& rules, const Segments& segments) {
  Markings markings = {.turn_lanes = rules.turn_lanes.all()};
  for (const ArcId arc : segments.network.arcs.ids()) {
    const TurnLanesId lanes = rules.ways[segments.way_of[segment_of(arc)]].lanes[is_forward(arc) ? 0 : 1];
    if (lanes != kNone<TurnLanesId>) markings.on_arcs.push_back({arc, lanes});
  }
  for (const JunctionId junction : segments.junction_rules.ids()) {
    const NodeRules& node = segments.junction_rules[junction];
    if (node.exit_number != kNone<NameId>) markings.exit_numbers.push_back({junction, node.exit_number});
    if (node.is_mini_roundabout) markings.mini_roundabouts.push_back(junction);
  }
  return markings;
}

}  // namespace waymark
