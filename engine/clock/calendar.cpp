#include "engine/clock/calendar.h"

#include <fmt/format.h>

#include <algorithm>

#include "waymark/error.h"

namespace waymark {

Holidays to_holidays(std::span<const std::string> dates) {
  Holidays holidays;
  for (const std::string& date : dates)
    holidays.push_back(std::chrono::floor<std::chrono::days>(parse_time(date + "T00:00").local));
  std::ranges::sort(holidays);
  return holidays;
}

Calendar::Calendar(std::span<const std::string> zones, std::shared_ptr<const Holidays> holidays)
    : zones_(std::make_shared<std::vector<TimeZone>>(zones.begin(), zones.end())), holidays_(std::move(holidays)) {}

Calendar Calendar::suited_to(const Time& time) const {
  Calendar calendar = *this;
  if (zones_->empty()) calendar.borrowed_offset_ = time.offset;
  return calendar;
}

Instant Calendar::instant_of(const Time& time, ZoneId zone, Instant now) const {
  using std::chrono::days;
  if (time.kind == Time::Kind::kDateTime) {
    constexpr std::chrono::local_days kEnd(std::chrono::year(2201) / 1 / 1);
    const std::chrono::seconds offset = time.offset.value_or(std::chrono::seconds(0));
    if (time.local < LocalTime() || time.local >= kEnd || offset <= -days(1) || offset >= days(1))
      throw Error(ErrorCode::kInvalidValue, "A time must lie in the years 1970 to 2200, with an offset under a day.");
    if (!time.offset && !zones_->empty()) return rules_of(zone).absolute(time.local);
    return Instant(time.local.time_since_epoch() - offset);
  }
  if (zones_->empty()) {
    throw Error(ErrorCode::kInvalidValue,
                fmt::format("The time {} needs the map's zone: build the dataset with --timezone, or give a date.",
                            to_string(time)));
  }
  if (time.kind == Time::Kind::kNow) return now;
  const LocalTime shown = local(now, zone);
  const LocalTime today = std::chrono::floor<days>(shown) + (time.local - std::chrono::floor<days>(time.local));
  return rules_of(zone).first_at(today >= shown ? today : today + days(1));
}

LocalTime Calendar::local(Instant instant, ZoneId zone) const {
  if (!zones_->empty()) return rules_of(zone).local(to_unix_ms(instant));
  return LocalTime(instant.time_since_epoch() + borrowed_offset_.value_or(std::chrono::seconds(0)));
}

Time Calendar::time_of(Instant instant, ZoneId zone) const {
  Time time = {local(instant, zone)};
  if (knows_instants()) time.offset = time.local.time_since_epoch() - instant.time_since_epoch();
  return time;
}

std::pair<LocalTime, LocalTime> Calendar::local_range(Instant first, Instant last, ZoneId zone) const {
  std::vector<LocalTime> shown = {local(first, zone), local(last, zone)};
  for (UnixMs time = to_unix_ms(first);
       !zones_->empty() && (time = rules_of(zone).next_shift(time)) <= to_unix_ms(last);)
    shown.insert(shown.end(), {rules_of(zone).local(time - 1), rules_of(zone).local(time)});
  const auto [earliest, latest] = std::ranges::minmax(shown);
  return {earliest, latest};
}

}  // namespace waymark
