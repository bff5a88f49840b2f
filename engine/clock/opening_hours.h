#pragma once

#include <bitset>
#include <chrono>
#include <cstdint>
#include <optional>
#include <string_view>
#include <utility>
#include <vector>

namespace waymark {

inline constexpr int kMinutesPerDay = 24 * 60;

using DayMinutes = std::bitset<kMinutesPerDay>;

// Public holidays, in order.
using Holidays = std::vector<std::chrono::local_days>;

// Whether something is in force in a period.
enum class InForce : std::uint8_t { kNever, kSometimes, kAlways };

// For two periods together.
constexpr InForce joined(InForce a, InForce b) { return a == b ? a : InForce::kSometimes; }

// A schedule in OSM's opening-hours syntax, as far as it speaks of years, dates, weekdays, holidays and the clock.
class OpeningHours {
 public:
  static constexpr std::size_t kPublicHoliday = 7;  // It counts as one more weekday.

  // From one day of a year to another, both included. Without years it may pass New Year.
  struct Dates {
    std::chrono::month_day first;
    std::chrono::month_day last;
    std::optional<std::pair<std::chrono::year, std::chrono::year>> years;

    friend bool operator==(const Dates&, const Dates&) = default;
  };

  struct Rule {
    bool is_additional = false;  // It follows a comma, and leaves what the rules before it say of its days.
    bool is_off = false;
    std::vector<Dates> dates;                  // None: all.
    std::bitset<kPublicHoliday + 1> weekdays;  // From Sunday. None: all.
    std::vector<std::pair<int, int>> spans;    // In minutes from the day's start, up to two days. None: all day.
  };

  // Throws kInvalidValue with the place that it cannot read.
  explicit OpeningHours(std::string_view text);

  DayMinutes minutes_on(std::chrono::local_days day, const Holidays& holidays = {}) const;

  // From the first minute to the last.
  InForce between(std::chrono::local_seconds first, std::chrono::local_seconds last, const Holidays& holidays) const;

  bool names_holidays() const;
  bool names_dates() const;

 private:
  std::vector<Rule> rules_;
};

}  // namespace waymark
