#pragma once

#include <string>
#include <vector>
#include "engine/base/stop_columns.h"

namespace waymark {

// Which columns of a log hold what.
struct LogColumns {
  StopColumns place;
  std::size_t time = kNoColumn;
  std::size_t date = kNoColumn;  // If `time` has only the time of day.
  std::size_t zone = kNoColumn;
  std::string offset{};  // Of the times, if their heading tells.
  std::size_t vehicle = kNoColumn;
  bool is_trip_number = false;     // In place of a vehicle's name.
  std::vector<std::size_t> ids{};  // Which may tell the rows apart, or the vehicles.
};

// "Z" or "+02:00", of a text such as "Time (UTC)", "GMT+2" or "+0200". Empty if it names none.
std::string offset_in(std::string_view text);

// Nothing if the row is no heading. Throws kInvalidValue if it has a place, but no time.
std::optional<LogColumns> log_columns_in(std::span<const std::string_view> cells, std::size_t line);

}  // namespace waymark
