#include "preprocess/timing/speeds_columns.h"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>
#include <utility>

#include "engine/base/timestamp.h"
#include "engine/base/utf8.h"

namespace waymark {
namespace {

using enum SpeedsColumns::Named;

// The columns after those that SpeedsColumns names are passed over.
constexpr auto kSpeedsHeadings = std::to_array<std::string_view>(
    {" from source start ", " to target end ", " way ", " direction dir ", " class roadclass highway ", " profile ",
     " hours ", " speed kmh kph speedkmh speedkph ", " factor ",
     " name note notes comment comments remark remarks description samples count "});

std::size_t column_for(std::string_view heading) {
  std::string name = plain_heading(heading);
  for (const std::string_view filler : {"osm", "node"}) {
    if (const std::size_t at = name.find(filler); at != std::string::npos) name.erase(at, filler.size());
  }
  if (name.ends_with("id")) name.resize(name.size() - 2);
  const auto holds_name = [&](std::string_view names) {
    return names.find(' ' + name + ' ') != std::string_view::npos;
  };
  return static_cast<std::size_t>(std::ranges::find_if(kSpeedsHeadings, holds_name) - kSpeedsHeadings.begin());
}

bool is_week_size(std::size_t count) { return std::ranges::count(kWeekSizes, count) > 0; }

// From Sunday, if the heading names a weekday or begins with a date.
std::optional<std::size_t> weekday_in(std::string_view heading) {
  constexpr std::size_t kDateLength = 10;
  constexpr auto kDays = std::to_array<std::string_view>({"sun", "mon", "tue", "wed", "thu", "fri", "sat"});
  if (const auto date = parse_timestamp(std::string(heading.substr(0, kDateLength)) + "T00:00Z"))
    return std::chrono::weekday(std::chrono::floor<std::chrono::days>(*date)).c_encoding();
  const std::string name = plain_heading(heading);
  const std::string_view letters = std::string_view(name).substr(0, name.find_first_of("0123456789"));
  const auto* const day = std::ranges::find_if(kDays, [&](std::string_view each) {
    return letters == each.substr(0, 2) || name.find(each) != std::string::npos;
  });
  return day != kDays.end() ? std::optional(day - kDays.begin()) : std::nullopt;
}

// Of all its digits together.
std::optional<double> number_in(std::string_view heading) {
  std::string digits;
  std::ranges::copy_if(heading, std::back_inserter(digits), [](char letter) { return letter >= '0' && letter <= '9'; });
  return parse_decimal(digits);
}

void put_sunday_first(const CsvReader& csv, std::vector<std::size_t>& week) {
  const std::size_t per_day = week.size() / 7;
  const std::optional<std::size_t> first_day = weekday_in(csv.cell(week.front()));
  for (std::size_t i = 1; i < week.size(); ++i) {
    const std::string_view heading = csv.cell(week[i]);
    const bool has_other_day = first_day && weekday_in(heading) != (*first_day + i / per_day) % 7;
    if (has_other_day ||
        (i % per_day > 0 && number_in(heading) && number_in(heading) <= number_in(csv.cell(week[i - 1]))))
      throw csv.error(fmt::format("the column {} is out of order; the speeds must run through the week, day by day",
                                  quote(heading)));
  }
  std::ranges::rotate(week, week.begin() + static_cast<std::ptrdiff_t>((7 - first_day.value_or(0)) % 7 * per_day));
}

void read_speeds_heading(const CsvReader& csv, SpeedsColumns& columns) {
  for (std::size_t i = 0; i < columns.count; ++i) {
    const std::size_t named = column_for(csv.cell(i));
    if (named == kSpeedsHeadings.size()) columns.week.push_back(i);
    if (named < kNamedCount && std::exchange(columns.of.at(named), i) != SpeedsColumns::kAbsent)
      throw csv.error(fmt::format("the column {} repeats another", quote(csv.cell(i))));
  }
  if (columns.week.empty()) return;
  const std::string_view first = csv.cell(columns.week.front());
  if (!is_week_size(columns.week.size()) ||
      std::min({columns.of[kHours], columns.of[kSpeed], columns.of[kFactor]}) != SpeedsColumns::kAbsent) {
    throw csv.error(
        fmt::format("the column {} is unknown; expected from, to, way, direction, class, profile, and then "
                    "either hours, speed and factor, or 168, 672 or 2016 speeds",
                    quote(first)));
  }
  put_sunday_first(csv, columns.week);
}

}  // namespace

SpeedsColumns find_speeds_columns(const CsvReader& csv) {
  SpeedsColumns columns = {.count = csv.cells().size()};
  columns.of.fill(SpeedsColumns::kAbsent);
  columns.has_heading =
      std::ranges::any_of(csv.cells(), [](std::string_view cell) { return column_for(cell) < kNamedCount; });
  if (columns.has_heading) {
    read_speeds_heading(csv, columns);
    return columns;
  }
  columns.of[kFrom] = 0;
  columns.of[kTo] = 1;
  if (columns.count == 3) {
    columns.of[kSpeed] = 2;
  } else if (is_week_size(columns.count - 2)) {
    columns.week.resize(columns.count - 2);
    std::iota(columns.week.begin(), columns.week.end(), 2);
  } else {
    throw csv.error(
        fmt::format("without a heading, a row has two nodes and 1, 168, 672 or 2016 speeds, but this one has {} cells",
                    columns.count));
  }
  return columns;
}

}  // namespace waymark
