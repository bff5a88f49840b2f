#include "engine/clock/opening_hours.h"

#include <algorithm>

#include "engine/clock/opening_hours_parser.h"

namespace waymark {
namespace {

using std::chrono::local_days;
using std::chrono::year_month_day;

bool includes(const OpeningHours::Dates& dates, year_month_day date) {
  if (dates.years) return dates.years->first / dates.first <= date && date <= dates.years->second / dates.last;
  const std::chrono::month_day day = date.month() / date.day();
  return dates.first <= dates.last ? dates.first <= day && day <= dates.last : dates.first <= day || day <= dates.last;
}

bool speaks_of(const OpeningHours::Rule& rule, local_days day, const Holidays& holidays) {
  const auto includes_day = [&](const OpeningHours::Dates& dates) { return includes(dates, year_month_day(day)); };
  return (rule.weekdays.none() || rule.weekdays[std::chrono::weekday(day).c_encoding()] ||
          (rule.weekdays[OpeningHours::kPublicHoliday] && std::ranges::binary_search(holidays, day))) &&
         (rule.dates.empty() || std::ranges::any_of(rule.dates, includes_day));
}

// Up to but not including `to`. Either may lie outside the day.
DayMinutes minutes_between(std::int64_t from, std::int64_t to) {
  const auto all_from = [](std::int64_t minute) {
    return DayMinutes().set() << static_cast<std::size_t>(std::clamp<std::int64_t>(minute, 0, kMinutesPerDay));
  };
  return all_from(from) & ~all_from(to);
}

// Those of the day that begins `start` minutes after the rule's own.
DayMinutes minutes_of(const OpeningHours::Rule& rule, int start) {
  DayMinutes minutes;
  if (rule.spans.empty() && start == 0) minutes.set();
  for (const auto& [from, to] : rule.spans) minutes |= minutes_between(from - start, to - start);
  return minutes;
}

}  // namespace

OpeningHours::OpeningHours(std::string_view text) : rules_(parse_opening_hours(text)) {}

DayMinutes OpeningHours::minutes_on(local_days day, const Holidays& holidays) const {
  DayMinutes open;
  for (const Rule& rule : rules_) {
    DayMinutes named;
    if (speaks_of(rule, day, holidays)) {
      named = minutes_of(rule, 0);
      const bool names_days = rule.weekdays.any() || !rule.dates.empty();
      if (!rule.is_additional && !rule.is_off && names_days) open.reset();
    }
    if (speaks_of(rule, day - std::chrono::days(1), holidays)) named |= minutes_of(rule, kMinutesPerDay);
    open = rule.is_off ? open & ~named : open | named;
  }
  return open;
}

InForce OpeningHours::between(std::chrono::local_seconds first, std::chrono::local_seconds last,
                              const Holidays& holidays) const {
  bool is_ever_on = false;
  bool is_ever_off = false;
  for (local_days day = std::chrono::floor<std::chrono::days>(first); day <= last; day += std::chrono::days(1)) {
    const auto minute = [&](std::chrono::local_seconds time) {
      return std::chrono::floor<std::chrono::minutes>(time - day).count();
    };
    const DayMinutes asked = minutes_between(minute(first), minute(last) + 1);
    const DayMinutes on = minutes_on(day, holidays) & asked;
    is_ever_on |= on.any();
    is_ever_off |= on != asked;
  }
  if (!is_ever_on) return InForce::kNever;
  return is_ever_off ? InForce::kSometimes : InForce::kAlways;
}

bool OpeningHours::names_dates() const {
  return std::ranges::any_of(rules_, [](const Rule& rule) { return !rule.dates.empty(); });
}

bool OpeningHours::names_holidays() const {
  return std::ranges::any_of(rules_, [](const Rule& rule) { return rule.weekdays[kPublicHoliday]; });
}

}  // namespace waymark
