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

bool speaks_of(const OpeningHours::Rule& rule, local_days day) {
  const auto includes_day = [&](const OpeningHours::Dates& dates) { return includes(dates, year_month_day(day)); };
  return (rule.weekdays.none() || rule.weekdays[std::chrono::weekday(day).c_encoding()]) &&
         (rule.dates.empty() || std::ranges::any_of(rule.dates, includes_day));
}

// Those of the day that begins `start` minutes after the rule's own.
DayMinutes minutes_of(const OpeningHours::Rule& rule, int start) {
  DayMinutes minutes;
  if (rule.spans.empty() && start == 0) minutes.set();
  for (const auto& [from, to] : rule.spans) {
    const auto first = static_cast<std::size_t>(std::clamp(from - start, 0, kMinutesPerDay));
    const auto end = static_cast<std::size_t>(std::clamp(to - start, 0, kMinutesPerDay));
    minutes |= (DayMinutes().set() << first) & ~(DayMinutes().set() << end);
  }
  return minutes;
}

}  // namespace

OpeningHours::OpeningHours(std::string_view text) : rules_(parse_opening_hours(text)) {}

DayMinutes OpeningHours::minutes_on(local_days day) const {
  DayMinutes open;
  for (const Rule& rule : rules_) {
    DayMinutes named;
    if (speaks_of(rule, day)) {
      named = minutes_of(rule, 0);
      const bool names_days = rule.weekdays.any() || !rule.dates.empty();
      if (!rule.is_additional && !rule.is_off && names_days) open.reset();
    }
    if (speaks_of(rule, day - std::chrono::days(1))) named |= minutes_of(rule, kMinutesPerDay);
    open = rule.is_off ? open & ~named : open | named;
  }
  return open;
}

}  // namespace waymark
