#include "preprocess/logs/log_times.h"

#include <fmt/format.h>

#include <algorithm>

#include "engine/base/csv.h"
#include "engine/base/timestamp.h"
#include "waymark/error.h"
#include "waymark/time.h"

namespace waymark {
namespace {

constexpr std::size_t kMostRememberedHours = 100'000;

constexpr std::string_view kNoTime = "the time is not like 2030-05-07T08:00:15, nor a Unix time";

// In seconds, or thousandths, millionths or billionths of one. Nothing for a time before 2000 or after 2200.
std::optional<UnixMs> unix_time_in(std::string_view text, double number) {
  // A spreadsheet's 1.37264E+09 has lost its minutes.
  if (const std::size_t exponent = text.find_first_of("eE"); exponent < std::string_view("1.372636853").size())
    return std::nullopt;
  for (const double per_second : {1.0, 1e3, 1e6, 1e9}) {
    if (is_date(number / per_second)) return std::llround(number / per_second * 1000);
  }
  return std::nullopt;
}

}  // namespace

FixMaker::Reading FixMaker::read_date(std::string text) const {
  text = in_iso_order(std::move(text));
  if (text.find('/') != std::string::npos)
    return {.cause = "the date may have its day or its month first; write it like 2030-05-07"};
  Time time;
  try {
    time = parse_time(text);
  } catch (const Error&) {
    return {.cause = kNoTime};
  }
  const auto seconds = time.local.time_since_epoch() - time.offset.value_or(std::chrono::seconds(0));
  if (time.kind != Time::Kind::kDateTime) return {.cause = "the time has no date"};
  if (!is_date(static_cast<double>(seconds.count()))) return {.cause = "the time lies before 2000"};
  if (time.offset) return {1000 * seconds.count(), static_cast<std::int32_t>(time.offset->count())};
  try {
    return {zone_ ? to_unix_ms(zone_->absolute(time.local)) : 1000 * seconds.count()};
  } catch (const Error&) {
    return {.cause = "the clocks skipped that local time, or showed it twice"};
  }
}

FixMaker::Reading FixMaker::read(std::string_view text) {
  const std::size_t colon = text.find(':');
  if (const std::optional<double> number = colon == std::string_view::npos ? parse_decimal(text) : std::nullopt) {
    const std::optional<UnixMs> time = unix_time_in(text, *number);
    return time ? Reading{*time, 0} : Reading{.cause = "the number is no Unix time with all its digits, from 2000 on"};
  }
  if (colon == std::string_view::npos || !has_shape(text.substr(colon), ":00:00")) return read_date(std::string(text));

  const std::size_t end = std::min(text.find_first_not_of("0123456789.,", colon + 4), text.size());
  const double minutes = parse_decimal(text.substr(colon + 1, 2)).value_or(INFINITY);
  const double seconds = parse_decimal(text.substr(colon + 4, end - colon - 4)).value_or(INFINITY);
  if (minutes >= 60 || seconds >= 61) return {.cause = kNoTime};
  if (hours_.size() == kMostRememberedHours) hours_.clear();
  const auto [hour, is_new] =
      hours_.try_emplace(std::string(text.substr(0, colon)).append(":00:00").append(text.substr(end)));
  if (is_new) hour->second = read_date(hour->first);
  Reading reading = hour->second;
  reading.time += std::llround(1000 * (60 * minutes + seconds));
  return reading;
}

void FixMaker::add(std::uint32_t vehicle, std::optional<Coordinate> place, std::string_view time, std::uint64_t line) {
  if (!place || !is_on_earth(*place)) return sink_.skip("it has no longitude and latitude in degrees", line);
  if (place->lon == 0 && place->lat == 0) return sink_.skip("it is at 0,0, as a tracker without a fix reports", line);
  const auto [ms, offset_s, cause] = read(time);
  if (!cause.empty()) return sink_.skip(time.empty() ? "it has no time" : cause, line);
  sink_.add({ms, Location::at(*place), vehicle, offset_s});
}

}  // namespace waymark
