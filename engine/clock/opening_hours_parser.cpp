#include "engine/clock/opening_hours_parser.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <span>

#include "engine/base/utf8.h"
#include "waymark/error.h"

namespace waymark {
namespace {

constexpr std::size_t kLongestSchedule = 2000;

constexpr auto kWeekdayNames =
    std::to_array<std::string_view>({"sunday", "monday", "tuesday", "wednesday", "thursday", "friday", "saturday"});
constexpr auto kMonthNames =
    std::to_array<std::string_view>({"january", "february", "march", "april", "may", "june", "july", "august",
                                     "september", "october", "november", "december"});

class HoursParser {
 public:
  explicit HoursParser(std::string_view text) : text_(text), rest_(text) {}

  std::vector<OpeningHours::Rule> parse() && {
    if (text_.size() > kLongestSchedule)
      throw Error(ErrorCode::kInvalidValue, fmt::format("a schedule has at most {} characters", kLongestSchedule));
    std::vector<OpeningHours::Rule> rules = {rule(false)};
    while (!at_end()) {
      const bool is_additional = take(",");
      if (!is_additional && !take(";")) fail("; or the end");
      // By the syntax, "Mo-Fr, 22:00-23:00" would be all of those days, and that hour of the others.
      if (is_additional && rules.back().spans.empty() && !rules.back().is_off)
        fail("no comma between days and their times");
      if (at_end()) break;
      OpeningHours::Rule next = rule(is_additional);
      // By the syntax, the second of "Mo 07:00-09:00; Mo 16:00-18:00" would undo the first, which nobody means.
      next.is_additional |= !next.is_off && next.weekdays == rules.back().weekdays && next.dates == rules.back().dates;
      rules.push_back(std::move(next));
    }
    if (std::ranges::all_of(rules, &OpeningHours::Rule::is_off)) fail("a rule without off, such as 24/7 before these,");
    return rules;
  }

 private:
  // As much of a date as is given.
  struct Date {
    std::optional<int> year;
    std::optional<unsigned> month;
    std::optional<unsigned> day;
  };

  [[noreturn]] void fail(std::string_view expected) const {
    throw Error(ErrorCode::kInvalidValue,
                fmt::format("expected {} at {} of the schedule; write it like Mo-Fr 07:00-09:00,16:00-18:00", expected,
                            rest_.empty() ? "the end" : quote(rest_)));
  }

  bool at_end() {
    rest_.remove_prefix(std::min(rest_.size(), rest_.find_first_not_of(" \t")));
    return rest_.empty();
  }

  bool take(std::string_view symbol) {
    if (at_end() || !rest_.starts_with(symbol)) return false;
    rest_.remove_prefix(symbol.size());
    return true;
  }

  // Word processors make the second of the first.
  bool take_dash() { return take("-") || take("\u2013"); }

  std::string next_word() {
    std::string word;
    for (std::size_t i = 0; !at_end() && i < rest_.size() && std::isalpha(static_cast<unsigned char>(rest_[i])) != 0;
         ++i)
      word += static_cast<char>(std::tolower(static_cast<unsigned char>(rest_[i])));
    return word;
  }

  bool take_word(std::string_view word) { return next_word() == word && take(rest_.substr(0, word.size())); }

  // A name may be cut to `least` letters or more.
  std::optional<unsigned> take_name(std::span<const std::string_view> names, std::size_t least) {
    const std::string word = next_word();
    const auto name = std::ranges::find_if(names, [&](std::string_view whole) { return whole.starts_with(word); });
    if (word.size() < least || name == names.end()) return std::nullopt;
    rest_.remove_prefix(word.size());
    return static_cast<unsigned>(name - names.begin());
  }

  std::size_t digits_ahead() { return at_end() ? 0 : std::min(rest_.find_first_not_of("0123456789"), rest_.size()); }

  int number(std::size_t least_digits, int least, int most, std::string_view expected) {
    const std::size_t digits = digits_ahead();
    int value = -1;
    std::from_chars(rest_.data(), rest_.data() + digits, value);
    if (digits < least_digits || value < least || value > most) fail(expected);
    rest_.remove_prefix(digits);
    return value;
  }

  bool is_time_ahead() {
    const std::size_t digits = digits_ahead();
    const std::string_view after = rest_.substr(digits);
    return digits > 0 && digits <= 2 && after.size() > 1 && after[0] == ':' &&
           std::isdigit(static_cast<unsigned char>(after[1])) != 0;
  }

  bool is_date_ahead() const {
    HoursParser ahead = *this;
    return ahead.digits_ahead() == 4 || ahead.take_name(kMonthNames, 3);
  }

  bool is_weekday_ahead() const {
    HoursParser ahead = *this;
    return ahead.take_word("ph") || ahead.take_name(kWeekdayNames, 2);
  }

  // Such as "15-17", which is no range of days once a weekday or a time has come.
  bool are_whole_hours_ahead() const {
    HoursParser ahead = *this;
    const auto take_hour = [&] {
      const std::size_t digits = ahead.digits_ahead();
      return digits > 0 && digits <= 2 && ahead.take(ahead.rest_.substr(0, digits));
    };
    return take_hour() && ahead.take_dash() && take_hour() && !ahead.is_date_ahead();
  }

  // Reads items between commas. A comma before anything else begins another rule.
  template <class IsAhead, class Read>
  void read_list(const IsAhead& is_ahead, const Read& read) {
    if (!is_ahead()) return;
    for (read();; read()) {
      const std::string_view before = rest_;
      if (take(",") && is_ahead()) continue;
      rest_ = before;
      return;
    }
  }

  Date date(bool may_be_day_alone) {
    Date date;
    if (digits_ahead() == 4) date.year = number(4, 1970, 2200, "a year");
    if (const auto month = take_name(kMonthNames, 3)) date.month = *month + 1;
    if ((date.month || (may_be_day_alone && !date.year)) && digits_ahead() > 0 && digits_ahead() <= 2 &&
        !is_time_ahead())
      date.day = number(1, 1, 31, "a day of the month");
    return date;
  }

  OpeningHours::Dates dates() {
    using std::chrono::day;
    using std::chrono::month;
    const Date first = date(false);
    Date last = take_dash() ? date(first.day.has_value()) : first;
    if (!last.month && last.day) last.month = first.month;
    if (last.month.has_value() != first.month.has_value() || (!last.month && !last.year) || (last.year && !first.year))
      fail("a range between two dates of the same kind");
    OpeningHours::Dates range = {month(first.month.value_or(1)) / day(first.day.value_or(1)),
                                 month(last.month.value_or(12)) / day(last.day.value_or(31)), std::nullopt};
    if (!range.first.ok() || (last.day && !range.last.ok())) fail("a day that its month has");
    if (!first.year) return range;
    const int last_year = last.year.value_or(*first.year + (range.last < range.first ? 1 : 0));
    if (std::pair(last_year, range.last) < std::pair(*first.year, range.first))
      fail("a range that ends after its start");
    range.years = {std::chrono::year(*first.year), std::chrono::year(last_year)};
    return range;
  }

  void add_weekdays(decltype(OpeningHours::Rule::weekdays)& weekdays) {
    if (take_word("ph")) {
      weekdays.set(OpeningHours::kPublicHoliday);
      return;
    }
    const std::optional<unsigned> first = take_name(kWeekdayNames, 2);
    const std::optional<unsigned> last = take_dash() ? take_name(kWeekdayNames, 2) : first;
    if (!first || !last) fail("a weekday");
    for (unsigned day = *first; day != *last; day = (day + 1) % 7) weekdays.set(day);
    weekdays.set(*last);
  }

  int minute(int most_hours) {
    const int hours = number(1, 0, most_hours, "an hour");
    if (!take(":")) return 60 * hours;
    const int minutes = number(2, 0, hours == most_hours ? 0 : 59, "minutes");
    if (take(":")) number(2, 0, 0, "no seconds");
    return 60 * hours + minutes;
  }

  std::pair<int, int> span() {
    const int from = minute(24);
    if (!take_dash()) fail("- and the time when it ends");
    const int to = minute(48);
    return {from, to > from ? to : to + kMinutesPerDay};
  }

  OpeningHours::Rule rule(bool is_additional) {
    OpeningHours::Rule rule = {.is_additional = is_additional};
    const bool is_always = take("24/7");
    if (!is_always) {
      read_list([&] { return is_date_ahead(); }, [&] { rule.dates.push_back(dates()); });
      if (!rule.dates.empty()) take(":");
      read_list([&] { return is_weekday_ahead(); }, [&] { add_weekdays(rule.weekdays); });
      if (rule.weekdays.any()) take(":");
      const auto is_span_ahead = [&] {
        return is_time_ahead() || ((rule.weekdays.any() || !rule.spans.empty()) && are_whole_hours_ahead());
      };
      read_list(is_span_ahead, [&] { rule.spans.push_back(span()); });
    }
    if (!is_always && rule.dates.empty() && rule.weekdays.none() && rule.spans.empty())
      fail("a date, a weekday or a time");
    // The syntax also has "closed" for this, which someone who closes a road would mean the other way round.
    rule.is_off = take_word("off");
    return rule;
  }

  std::string_view text_;
  std::string_view rest_;
};

}  // namespace

std::vector<OpeningHours::Rule> parse_opening_hours(std::string_view text) { return HoursParser(text).parse(); }

}  // namespace waymark
