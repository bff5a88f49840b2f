#pragma once

#include <cstdint>

#include "engine/clock/calendar.h"
#include "engine/graph/network.h"

namespace waymark {

// In hundredths of a km/h.
using CentiKmh = std::uint16_t;

// What a decimetre takes.
constexpr double ticks_per_decimetre(double centi_kmh) {
  return 3.6 * 100 * kTicksPerSecond / kTicksPerMetre / centi_kmh;
}

// How fast the roads are through an ordinary week. A pattern gives a share of a road's best speed for each slot of the
// week, so roads that slow down alike have one pattern, whatever their speeds.
struct TypicalSpeeds {
  static constexpr std::chrono::minutes kSlot{5};
  static constexpr std::size_t kSlotsPerDay = 288;
  static constexpr std::size_t kSlots = 7 * kSlotsPerDay;  // From Sunday at 00:00.
  static constexpr std::uint16_t kFullShare = 60'000;

  // Slots in which all patterns have the same shares as in another have one row.
  enum class RowId : std::uint16_t {};

  struct OnArc {
    std::uint32_t pattern;
    CentiKmh best;   // 0 if the arc has no typical speed.
    CentiKmh limit;  // Of the profile, or its class.
  };

  Stored<ArcId, OnArc> on_arcs;  // Empty if none has a speed.
  Array<RowId> rows;             // By slot.
  Array<std::uint16_t> shares;   // Row after row, with one for each pattern.
  std::uint32_t pattern_count = 0;

  const std::uint16_t* shares_in(RowId row) const { return shares.data() + std::size_t{index(row)} * pattern_count; }

  // A holiday counts as a Sunday.
  RowId row_at(LocalTime time, const Holidays& holidays) const {
    const auto day = std::chrono::floor<std::chrono::days>(time);
    const std::size_t weekday = std::ranges::binary_search(holidays, day) ? 0 : std::chrono::weekday(day).c_encoding();
    return rows[weekday * kSlotsPerDay + static_cast<std::size_t>((time - day) / kSlot)];
  }
};

// Where each road lies. Empty on a map with one zone or none.
struct RoadZones {
  Stored<SegmentId, ZoneId> zones;

  ZoneId of(SegmentId segment) const { return zones.empty() ? ZoneId{} : zones[segment]; }
};

}  // namespace waymark
