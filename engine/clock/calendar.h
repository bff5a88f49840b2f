#pragma once

#include <chrono>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "engine/clock/opening_hours.h"
#include "engine/clock/time_zone.h"
#include "waymark/time.h"

namespace waymark {

using Instant = std::chrono::sys_seconds;

// A position among a dataset's time zones. A dataset with one zone or none has only the first.
enum class ZoneId : std::uint16_t {};

// From "2030-12-25" and the like.
Holidays to_holidays(std::span<const std::string> dates);

// How the clocks of a map go. Copies are cheap. Safe to use from many threads.
class Calendar {
 public:
  Calendar(std::span<const std::string> zones, std::shared_ptr<const Holidays> holidays);

  // A map without a zone takes the time's offset for its own.
  Calendar suited_to(const Time& time) const;

  // If not, it counts local times as if they were UTC.
  bool knows_instants() const { return !zones_->empty() || borrowed_offset_; }
  std::size_t zone_count() const { return std::max<std::size_t>(zones_->size(), 1); }
  const Holidays& holidays() const { return *holidays_; }

  // Throws kInvalidValue if the time is impossible or ambiguous, or needs a zone that the map lacks.
  Instant instant_of(const Time& time, ZoneId zone, Instant now) const;

  LocalTime local(Instant instant, ZoneId zone) const;
  Time time_of(Instant instant, ZoneId zone) const;

  // The earliest and the latest time that the clocks show between two instants.
  std::pair<LocalTime, LocalTime> local_range(Instant first, Instant last, ZoneId zone) const;

 private:
  const TimeZone& rules_of(ZoneId zone) const { return (*zones_)[static_cast<std::size_t>(zone)]; }

  std::shared_ptr<const std::vector<TimeZone>> zones_;
  std::shared_ptr<const Holidays> holidays_;
  std::optional<std::chrono::seconds> borrowed_offset_;
};

}  // namespace waymark
