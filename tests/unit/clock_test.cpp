#include <fmt/format.h>
#include <gmock/gmock.h>

#include "engine/clock/opening_hours.h"
#include "engine/clock/time_zone.h"
#include "tests/support/files.h"

namespace waymark::test {
namespace {

using namespace std::chrono_literals;
using std::chrono::May;
using testing::HasSubstr;

// Such as "7:00-9:00 16:00-18:00".
std::string hours_on(std::string_view schedule, std::chrono::year_month_day day) {
  const DayMinutes minutes = OpeningHours(schedule).minutes_on(std::chrono::local_days(day));
  std::string text;
  for (std::size_t i = 0; i <= minutes.size(); ++i) {
    const bool holds = i < minutes.size() && minutes[i];
    if (holds != (i > 0 && minutes[i - 1])) text += fmt::format("{}{}:{:02}", holds ? " " : "-", i / 60, i % 60);
  }
  return text.empty() ? text : text.substr(1);
}

TEST(OpeningHours, ReadsWeekdaysTimesAndDates) {
  constexpr auto kFriday = 2030y / May / 3;
  constexpr auto kSaturday = 2030y / May / 4;
  EXPECT_EQ(hours_on("Mo-Fr 07:00-09:00,16:00-18:00", kFriday), "7:00-9:00 16:00-18:00");
  EXPECT_EQ(hours_on("Mo-Fr 07:00-09:00,16:00-18:00", kSaturday), "");
  EXPECT_EQ(hours_on("mon \u2013 fri 22:00 - 6:00", kSaturday), "0:00-6:00");
  EXPECT_EQ(hours_on("Mo-Fr 22:00-06:00; Sa 08:00-12:00", kSaturday), "8:00-12:00");
  EXPECT_EQ(hours_on("Mo-Fr 22:00-06:00, Sa 08:00-12:00", kSaturday), "0:00-6:00 8:00-12:00");
  EXPECT_EQ(hours_on("24/7; Fr 12:00-13:00 off", kFriday), "0:00-12:00 13:00-24:00");
  EXPECT_EQ(hours_on("Mo-Fr 7-9", kFriday), "7:00-9:00");
  EXPECT_EQ(hours_on("Sa-Mo,We", kSaturday), "0:00-24:00");
  EXPECT_EQ(hours_on("Nov 15-May 03 17:00-00:00", kFriday), "17:00-24:00");
  EXPECT_EQ(hours_on("Nov 15-May 03 17:00-00:00", kSaturday), "");
  EXPECT_EQ(hours_on("2030 Apr 25 - 2030 Sep 26: Fr", kFriday), "0:00-24:00");
  EXPECT_EQ(hours_on("2029 Apr-Sep", kFriday), "");
  EXPECT_EQ(hours_on("May 1-3 10:00-11:00", kFriday), "10:00-11:00");
}

TEST(OpeningHours, RefusesWhatItCannotRead) {
  for (const std::string schedule :
       {"", "weekdays", "7-9", "Mo-Fr 07:00", "25:00-26:00", "Mo 07:60-08:00", "Feb 30", "Mo-Fr closed",
        "sunrise-sunset", "Mo[1]", "Mo-Fr 7:00am-9:00am", "2031-2030", "Mo-Fr, 22:00-23:00", "Sa off"})
    EXPECT_THAT(error_of(ErrorCode::kInvalidValue, [&] { OpeningHours{schedule}; }), HasSubstr("of the schedule"))
        << schedule;
}

TEST(TimeZones, ALocalTimeMustExistOnce) {
  const auto refusal = [](std::string_view text, std::string_view zone) {
    return error_of(ErrorCode::kInvalidValue, [&] { parse_instant(text, zone); });
  };
  EXPECT_EQ(utc_text(parse_instant("2030-05-03T08:00", "Europe/Berlin")), "2030-05-03T06:00:00Z");
  EXPECT_EQ(utc_text(parse_instant("2030-01-03 08:00", "Europe/Berlin")), "2030-01-03T07:00:00Z");
  EXPECT_EQ(utc_text(parse_instant("2030-10-27T02:30+01:00", "Europe/Berlin")), "2030-10-27T01:30:00Z");
  EXPECT_THAT(refusal("2030-03-31T02:30", "Europe/Berlin"), HasSubstr("does not exist"));
  EXPECT_THAT(refusal("2030-10-27T02:30", "Europe/Berlin"), HasSubstr("ambiguous"));
  EXPECT_THAT(refusal("2030-05-03T08:00", ""), HasSubstr("--timezone"));
  EXPECT_THAT(refusal("2030-05-03", "UTC"), HasSubstr("expected a time"));
  for (const std::string_view zone : {"Mars/Olympus", "/etc/localtime", "localtime", "Europe/../UTC"})
    EXPECT_THAT(refusal("2030-05-03T08:00", zone), HasSubstr("tzdata"));
}

}  // namespace
}  // namespace waymark::test
