#pragma once

#include <bitset>
#include <chrono>
#include <optional>
#include <string_view>
#include <utility>
#include <vector>

namespace waymark {

inline constexpr int kMinutesPerDay = 24 * 60;

using DayMinutes = std::bitset<kMinutesPerDay>;

// A schedule in OSM's opening-hours syntax, as far as it speaks of years, dates, weekdays and the clock.
class OpeningHours {
 public:
  // From one day of a year to another, both included. Without years it may pass New Year.
  struct Dates {
    std::chrono::month_day first;
    std::chrono::month_day last;
    std::optional<std::pair<std::chrono::year, std::chrono::year>> years;
  };

  struct Rule {
    bool is_additional = false;  // It follows a comma, and leaves what the rules before it say of its days.
    bool is_off = false;
    std::vector<Dates> dates;                // None: all.
    std::bitset<7> weekdays;                 // From Sunday. None: all.
    std::vector<std::pair<int, int>> spans;  // In minutes from the day's start, up to two days. None: all day.
  };

  // Throws kInvalidValue with the place that it cannot read.
  explicit OpeningHours(std::string_view text);

  DayMinutes minutes_on(std::chrono::local_days day) const;

 private:
  std::vector<Rule> rules_;
};

}  // namespace waymark
