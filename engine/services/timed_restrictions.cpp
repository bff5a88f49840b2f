#include "engine/services/timed_restrictions.h"

#include <algorithm>

#include "engine/timed/timed_map.h"

namespace waymark {
namespace {

// Each way has a rule once, however many arcs it has.
void append_rule(const ProfileData& profile, RuleId rule, const Traversal& where, std::size_t first_of_way,
                 std::vector<TimedRestriction>& list) {
  const auto tag = [](const TimedRestriction& each) { return std::tie(each.key, each.value, each.condition); };
  for (TimedRestriction& restriction : tags_of(profile, rule, where.arc, where.from)) {
    if (std::ranges::count(std::span(list).subspan(first_of_way), tag(restriction), tag) == 0)
      list.push_back(std::move(restriction));
  }
}

bool has_turn_rules(const TimedMap& map, JunctionId junction) {
  const auto has_rule = [&](const Move& move) {
    return !TimedRules::find(map.rules.on_moves, static_cast<std::uint32_t>(map.network.position(move))).empty();
  };
  bool has_any = false;
  for (const VertexId vertex : map.network.vertices_at(junction)) {
    has_any |= !TimedRules::find(map.rules.at_vertices, vertex).empty() ||
               std::ranges::any_of(map.network.moves[vertex], has_rule);
  }
  return has_any;
}

void append_rules_on(const ProfileData& profile, const Size& vehicle, const LegPath& leg_path,
                     std::vector<TimedRestriction>& list) {
  const TimedMap& map = profile.timed_map();
  // Following the moves takes longer than the search did, so they are followed only as far as a turn has a rule.
  VertexId vertex = leg_path.head;
  const Traversal* after_vertex = leg_path.traversals.data() + 1;
  const auto next_move = [&]() -> const Move& {
    return *std::ranges::find(map.network.moves[vertex], after_vertex->arc, &Move::arc);
  };
  std::size_t first_of_way = list.size();
  for (const Traversal& traversal : leg_path.traversals) {
    if (first_of_way < list.size() && list.back().way != profile.shapes().way_id(segment_of(traversal.arc)))
      first_of_way = list.size();
    if (!map.network.arcs[traversal.arc].has(Arc::kTimed)) continue;
    const auto add = [&](const auto& bindings) {
      for (const auto& binding : bindings) {
        if (concerns(map, binding.rule, vehicle)) append_rule(profile, binding.rule, traversal, first_of_way, list);
      }
    };
    if (&traversal >= after_vertex && has_turn_rules(map, map.network.from(traversal.arc))) {
      for (; after_vertex != &traversal; ++after_vertex) vertex = next_move().head;
      const Move& move = next_move();
      if (move.arc != opposite(map.limits.arrivals[vertex])) add(TimedRules::find(map.rules.at_vertices, vertex));
      add(TimedRules::find(map.rules.on_moves, static_cast<std::uint32_t>(map.network.position(move))));
    }
    if (traversal.from < traversal.to) add(TimedRules::find(map.rules.on_arcs, traversal.arc));
  }
}

}  // namespace

bool concerns(const TimedMap& map, RuleId rule, const Size& vehicle) {
  const auto effect = [&](const TimedRules::Case& each) {
    return std::tuple(each.admission(map.limits, vehicle), each.speed, each.limit_kmh);
  };
  return std::ranges::adjacent_find(map.rules.cases[rule], std::not_equal_to(), effect) != map.rules.cases[rule].end();
}

std::vector<TimedRestriction> tags_of(const ProfileData& profile, RuleId rule, ArcId arc, std::int32_t offset) {
  const auto letters = profile.timed_map().rules.tags[rule];
  std::string_view rest(letters.data(), letters.size());
  const auto next_part = [&] {
    const std::string_view part = rest.substr(0, rest.find('\0'));
    rest.remove_prefix(std::min(rest.size(), part.size() + 1));
    return std::string(part);
  };
  const Shapes& shapes = profile.shapes();
  std::vector<TimedRestriction> tags;
  while (!rest.empty())
    tags.push_back({next_part(), next_part(), next_part(), next_part(), shapes.way_id(segment_of(arc)),
                    std::string(shapes.label(arc).name), place_on(shapes, arc, offset)});
  return tags;
}

std::vector<TimedRestriction> timed_restrictions_on(const ProfileData& profile, const Size& vehicle,
                                                    std::span<const LegPath> leg_paths) {
  std::vector<TimedRestriction> list;
  if (profile.info().timed_rules == 0) return list;
  for (const LegPath& leg_path : leg_paths) {
    if (!leg_path.traversals.empty()) append_rules_on(profile, vehicle, leg_path, list);
  }
  return list;
}

}  // namespace waymark
