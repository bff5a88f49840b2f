#pragma once

#include "engine/base/stop_columns.h"

namespace waymark {

// Which columns of a log hold what.
struct LogColumns {
  StopColumns place;
  std::size_t time = kNoColumn;
  std::size_t date = kNoColumn;  // If `time` has only the time of day.
  bool is_utc = false;           // Its heading says so.
  std::size_t vehicle = kNoColumn;
  bool is_trip_number = false;  // In place of a vehicle's name.
  std::size_t id = kNoColumn;   // Which may number the rows, or the vehicles.
};

// Nothing if the row is no heading. Throws kInvalidValue if it has a place, but no time.
std::optional<LogColumns> log_columns_in(std::span<const std::string_view> cells, std::size_t line);

}  // namespace waymark
