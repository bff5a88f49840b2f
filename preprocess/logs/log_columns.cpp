#include "preprocess/logs/log_columns.h"

#include <fmt/format.h>

#include <algorithm>

#include "engine/base/csv.h"

namespace waymark {
namespace {

// The empty name is what is left of "UTC". Each list is in the order of preference, and as `plain_name` leaves a
// heading.
constexpr auto kTimeNames = std::to_array<std::string_view>(
    {"gpstime",   "fixtime",   "gpstimestamp", "devicetime", "timestamp", "datetime", "time", "recordedat",
     "eventtime", "localtime", "unixtime",     "unix",       "epoch",     "ts",       "t",    "zeitstempel",
     "zeit",      "uhrzeit",   "heure",        "hora",       "createdat", ""});
constexpr auto kDateNames = std::to_array<std::string_view>({"gpsdate", "date", "datum", "fecha"});
constexpr auto kVehicleNames = std::to_array<std::string_view>(
    {"vehicle", "truck", "van", "car", "taxi", "bus", "asset", "unit", "device", "tracker", "imei", "plate",
     "licenseplate", "registration", "vin", "fahrzeug", "kennzeichen"});
constexpr auto kTripNames =
    std::to_array<std::string_view>({"trip", "track", "trace", "trajectory", "journey", "tour", "ride"});
constexpr auto kDriverNames = std::to_array<std::string_view>({"driver", "user"});
constexpr auto kIdNames = std::to_array<std::string_view>({"name", "id"});

// "vehicle" of "Vehicle ID", and "time" of "time (UTC)" or "time_ms".
std::string plain_name(std::string_view heading) {
  std::string name = plain_heading(heading.substr(0, heading.find_first_of("([", 1)));
  if (name.starts_with("utc")) name.erase(0, 3);
  for (const std::string_view suffix : {"id", "no", "number", "name", "utc", "gmt", "iso", "ms", "millis", "seconds"}) {
    if (name.size() > suffix.size() && name.ends_with(suffix)) name.resize(name.size() - suffix.size());
  }
  return name;
}

std::size_t column_named(std::span<const std::string_view> cells, std::span<const std::string_view> names) {
  for (const std::string_view name : names) {
    const auto found = std::ranges::find_if(
        cells, [&](std::string_view cell) { return !plain_heading(cell).empty() && plain_name(cell) == name; });
    if (found != cells.end()) return static_cast<std::size_t>(found - cells.begin());
  }
  return kNoColumn;
}

}  // namespace

std::optional<LogColumns> log_columns_in(std::span<const std::string_view> cells, std::size_t line) {
  const std::optional<StopColumns> place = columns_by_heading(cells, line);
  if (!place) return std::nullopt;
  LogColumns columns = {*place, column_named(cells, kTimeNames), column_named(cells, kDateNames)};
  if (columns.time == kNoColumn) columns.time = std::exchange(columns.date, kNoColumn);
  if (columns.time == kNoColumn) throw CsvReader::error_at(line, "no column is named time or timestamp");
  const std::string heading = plain_heading(cells[columns.time]);
  columns.is_utc = heading.find("utc") != std::string::npos || heading.find("gmt") != std::string::npos;

  columns.vehicle = column_named(cells, kVehicleNames);
  if (columns.vehicle == kNoColumn) {
    columns.vehicle = column_named(cells, kTripNames);
    columns.is_trip_number = columns.vehicle != kNoColumn;
  }
  if (columns.vehicle == kNoColumn) columns.vehicle = column_named(cells, kDriverNames);
  columns.id = column_named(cells, kIdNames);
  return columns;
}

}  // namespace waymark
