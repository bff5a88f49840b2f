#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <string_view>

#include "engine/graph/typical_speeds.h"
#include "engine/weighting/vehicle_limits.h"

namespace waymark {

// Opening hours in one time zone.
enum class ScheduleId : std::uint32_t {};
enum class RuleId : std::uint32_t {};

// The map's tags that depend on the time. A rule has a few schedules, and a case for each set of them that may be in
// force together. So the engine needs to know nothing of tags.
struct TimedRules {
  static constexpr std::size_t kMostSchedules = 6;  // Of one rule.

  // What holds on an arc, at a node or for a turn, in place of what holds without a time.
  struct Case {
    LimitsId limits = kNone<LimitsId>;
    CentiKmh speed = 0;          // 0: the arc's own.
    std::uint8_t limit_kmh = 0;  // On typical and live speeds, or 0.
    Access access = Access::kOpen;

    Access admission(const VehicleLimits& all, const Size& vehicle) const {
      return limits == kNone<LimitsId> ? access : std::min(access, all.limits[limits].access(vehicle));
    }

    friend auto operator<=>(const Case&, const Case&) = default;
  };

  template <class Id>
  struct Binding {
    Id id;
    RuleId rule;

    friend auto operator<=>(const Binding&, const Binding&) = default;
  };

  Lists<ScheduleId, char> hours;
  IdArray<ScheduleId, ZoneId> zones;

  Lists<RuleId, ScheduleId> schedules;
  Lists<RuleId, Case> cases;  // Bit `i` of a position tells whether the rule's `i`-th schedule is in force.
  Lists<RuleId, char> tags;   // The parts of TimedRestrictions, in order, and each ended by a zero byte.

  // All are sorted.
  Array<Binding<ArcId>> on_arcs;
  Array<Binding<VertexId>> at_vertices;    // For the moves that pass its junction.
  Array<Binding<std::uint32_t>> on_moves;  // By position. One move may have several.

  template <class Id>
  static std::span<const Binding<Id>> find(const Array<Binding<Id>>& bindings, Id id) {
    return std::ranges::equal_range(bindings, id, {}, &Binding<Id>::id);
  }

  // By schedule.
  std::vector<OpeningHours> parsed_hours() const {
    std::vector<OpeningHours> parsed;
    for (const ScheduleId id : hours.ids()) parsed.emplace_back(std::string_view(hours[id].data(), hours[id].size()));
    return parsed;
  }

  template <class IsInForce>
  const Case& case_of(RuleId rule, const IsInForce& is_in_force) const {
    std::size_t position = 0;
    for (std::size_t i = 0; i < schedules[rule].size(); ++i)
      position |= is_in_force(schedules[rule][i]) ? std::size_t{1} << i : 0;
    return cases[rule][position];
  }
};

}  // namespace waymark
