#pragma once

#include <optional>
#include <string>
#include <unordered_map>

#include "engine/clock/time_zone.h"
#include "preprocess/logs/logged_fix.h"

namespace waymark {

// Reads the times of a log, and makes fixes of them.
class FixMaker {
 public:
  // `zone` is that of local times, and empty if there is none.
  FixMaker(FixSink& sink, const std::string& zone)
      : sink_(sink), zone_name_(zone), zone_(zone.empty() ? std::nullopt : std::optional(TimeZone(zone))) {}

  FixSink& sink() { return sink_; }
  const std::string& zone_name() const { return zone_name_; }

  // Or skips the row, with the cause.
  void add(std::uint32_t vehicle, std::optional<Coordinate> place, std::string_view time, std::uint64_t line);

 private:
  struct Reading {
    UnixMs time = 0;
    std::int32_t offset_s = LoggedFix::kNoOffset;
    std::string_view cause{};  // Empty if it is a time.
  };

  Reading read(std::string_view text);
  Reading read_date(std::string text) const;

  FixSink& sink_;
  std::string zone_name_;
  std::optional<TimeZone> zone_;
  std::unordered_map<std::string, Reading> hours_;  // Parsing is slow, and a log has few different hours.
};

}  // namespace waymark
