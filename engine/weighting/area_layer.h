#pragma once

#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "engine/clock/calendar.h"
#include "engine/weighting/stretch.h"

namespace waymark {

class Area;

// What a zone, or the areas of one request, do to the roads of one profile.
struct AreaLayer {
  Stretches closed;
  Stretches destination_only;                             // Only if it has hours.
  std::vector<std::pair<ArcId, std::int32_t>> entrances;  // Where arcs enter a destination-only area. Sorted.
  std::vector<std::pair<SegmentId, double>> factors;      // Sorted.
  double least_factor = 1;
  double largest_factor = 1;
  std::size_t segments = 0;  // About how many it covers.

  std::optional<OpeningHours> hours;
  ZoneId time_zone{};

  double factor_on(SegmentId segment) const;

  // Each of these takes the part of an arc between two offsets.
  std::int64_t entrances_on(ArcId arc, std::int32_t from, std::int32_t to) const;
  bool closes(ArcId arc, std::int32_t from, std::int32_t to) const {
    return !overlapping(stretches_on(closed, arc), from, to).empty();
  }

  // Each takes what one area covers. Call `finish` after the last.
  void add_destination_only(const Network& network, const Stretches& covered);
  void add_factor(const Network& network, const Stretches& covered, double factor);
  void finish();
};

using SharedLayer = std::shared_ptr<const AreaLayer>;

// A Zone on the roads of one profile.
struct NamedZone {
  std::string name;
  Stretches covered;
  SharedLayer layer;  // Null if it does nothing.

  // If it is destination-only: where a trip's end must lie to use it freely, and what it then still does.
  std::vector<std::shared_ptr<const Area>> gives_pass{};
  SharedLayer with_pass{};
};

}  // namespace waymark
