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
constexpr auto kZoneNames = std::to_array<std::string_view>({"timezone", "tz", "offset"});
constexpr auto kVehicleNames = std::to_array<std::string_view>({"vehicle",      "vehiclereg",   "vehicleregistration",
                                                                "registration", "reg",          "plate",
                                                                "licenseplate", "licenceplate", "vin",
                                                                "imei",         "truck",        "van",
                                                                "car",          "taxi",         "bus",
                                                                "asset",        "unit",         "device",
                                                                "tracker",      "object",       "t",
                                                                "fahrzeug",     "kennzeichen"});
constexpr auto kTripNames =
    std::to_array<std::string_view>({"trip", "track", "trace", "trajectory", "journey", "tour", "ride"});
constexpr auto kDriverNames = std::to_array<std::string_view>({"driver", "user"});
constexpr auto kIdNames = std::to_array<std::string_view>({"id", "name", "unit"});

// By themselves, these are as often a unit of measure, a course or a time.
constexpr auto kVagueNames = std::to_array<std::string_view>({"unit", "track", "t"});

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

// "Device ID" tells vehicles apart where "Device" may only be their model.
std::size_t column_naming(std::span<const std::string_view> cells, std::span<const std::string_view> names) {
  std::vector<std::string_view> clear(cells.begin(), cells.end());
  std::ranges::replace_if(
      clear, [](std::string_view cell) { return std::ranges::count(kVagueNames, plain_heading(cell)) > 0; }, "");
  std::vector<std::string_view> ids = clear;
  std::ranges::replace_if(
      ids,
      [](std::string_view cell) { return !plain_heading(cell).ends_with("id") && plain_heading(cell) != "vehicle"; },
      "");
  const std::size_t id = column_named(ids, names);
  return id != kNoColumn ? id : column_named(clear, names);
}

}  // namespace

std::string offset_in(std::string_view text) {
  const std::string name = plain_heading(text);
  const bool names_utc = name == "z" || name.find("utc") != std::string::npos || name.find("gmt") != std::string::npos;
  const std::size_t sign = text.find_last_of("+-");
  const std::string digits = sign != std::string_view::npos ? plain_heading(text.substr(sign)) : "";
  if (digits.empty() || digits.find_first_not_of("0123456789") != std::string::npos || (sign > 0 && !names_utc))
    return names_utc ? "Z" : "";
  return digits.size() <= 2 ? fmt::format("{}{:0>2}:00", text[sign], digits)
                            : fmt::format("{}{:0>4}", text[sign], digits);
}

std::optional<LogColumns> log_columns_in(std::span<const std::string_view> cells, std::size_t line) {
  const std::optional<StopColumns> place = columns_by_heading(cells, line);
  if (!place) return std::nullopt;
  LogColumns columns = {*place, column_named(cells, kTimeNames), column_named(cells, kDateNames)};
  if (columns.time == kNoColumn) columns.time = std::exchange(columns.date, kNoColumn);
  if (columns.time == kNoColumn) throw CsvReader::error_at(line, "no column is named time or timestamp");
  columns.zone = column_named(cells, kZoneNames);
  columns.offset = offset_in(cells[columns.time]);
  if (columns.offset.empty() && columns.date != kNoColumn) columns.offset = offset_in(cells[columns.date]);

  columns.vehicle = column_naming(cells, kVehicleNames);
  if (columns.vehicle == kNoColumn) {
    columns.vehicle = column_naming(cells, kTripNames);
    columns.is_trip_number = columns.vehicle != kNoColumn;
  }
  if (columns.vehicle == kNoColumn) columns.vehicle = column_named(cells, kDriverNames);
  for (const std::string_view name : kIdNames) {
    const auto found = std::ranges::find(cells, name, plain_heading);
    if (found != cells.end()) columns.ids.push_back(static_cast<std::size_t>(found - cells.begin()));
  }
  return columns;
}

}  // namespace waymark
