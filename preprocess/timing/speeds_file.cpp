#include "preprocess/timing/speeds_file.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <map>
#include <numeric>

#include "engine/base/csv.h"
#include "engine/base/profile_names.h"
#include "engine/base/utf8.h"
#include "engine/graph/typical_speeds.h"
#include "preprocess/profiles/tag_values.h"
#include "preprocess/timing/speeds_columns.h"

namespace waymark {
namespace {

using Kind = SpeedsFile::Place::Kind;
using enum SpeedsColumns::Named;

constexpr double kHighestKmh = 400;
constexpr double kLowestKmh = 0.5;
constexpr double kLargestFactor = 10;
constexpr double kSmallestFactor = 0.01;

// With as few values as say the same.
std::vector<float> coarsest(std::vector<float> week) {
  for (const std::size_t size : {std::size_t{1}, kWeekSizes[0], kWeekSizes[1]}) {
    const std::size_t step = week.size() / size;
    bool is_same = step > 1;
    for (std::size_t i = 0; i < week.size() && is_same; ++i) is_same = week[i] == week[i - i % step];
    if (!is_same) continue;
    for (std::size_t i = 0; i < size; ++i) week[i] = week[i * step];
    return {week.begin(), week.begin() + static_cast<std::ptrdiff_t>(size)};
  }
  return week;
}

class SpeedsReader {
 public:
  explicit SpeedsReader(std::string_view bytes) : csv_(bytes) {}

  SpeedsFile read() && {
    if (!csv_.next_row()) throw Error(ErrorCode::kInvalidValue, "it has no rows");
    columns_ = find_speeds_columns(csv_);
    if (!columns_.has_heading) read_row();
    while (csv_.next_row()) read_row();
    if (file_.rows.empty()) throw Error(ErrorCode::kInvalidValue, "it has no rows but its heading");
    std::ranges::stable_sort(file_.rows, {}, &SpeedsFile::Row::place);
    file_.weeks.resize(weeks_.size());
    while (!weeks_.empty()) {
      auto entry = weeks_.extract(weeks_.begin());
      file_.weeks[entry.mapped()] = std::move(entry.key());
    }
    return std::move(file_);
  }

 private:
  std::string_view cell(SpeedsColumns::Named column) const { return csv_.cell(columns_.of.at(column)); }

  void read_row() {
    const std::size_t count = csv_.cells().size();
    if (count > columns_.count || (!columns_.has_heading && count != columns_.count))
      throw csv_.error(fmt::format("expected {} cells, as in the first row, but found {}", columns_.count, count));
    if (csv_.spans_lines()) throw csv_.error("a quote is not closed on its line");
    SpeedsFile::Row row = {.line = checked_count(csv_.line(), "lines"), .profile = profile()};
    columns_.week.empty() ? read_one_value(row) : read_week(row);
    for (const SpeedsFile::Place place : places()) {
      row.place = place;
      file_.rows.push_back(row);
    }
  }

  std::vector<SpeedsFile::Place> places() const {
    const bool has_nodes = !cell(kFrom).empty() || !cell(kTo).empty();
    if (static_cast<int>(has_nodes) + static_cast<int>(!cell(kWay).empty()) + static_cast<int>(!cell(kClass).empty()) !=
        1)
      throw csv_.error("a row names either two nodes, or a way, or a class");
    const std::string direction = to_lower(cell(kDirection));
    const bool is_both = direction.empty() || direction == "both";
    if (!direction.empty() && (cell(kWay).empty() || (!is_both && direction != "forward" && direction != "backward")))
      throw csv_.error(
          fmt::format("only a way has a direction: forward, backward or both, not {}", quote(cell(kDirection))));
    if (has_nodes) return {{Kind::kNodePair, osm_id(cell(kFrom)), osm_id(cell(kTo))}};
    if (cell(kWay).empty()) return {class_named(to_lower(cell(kClass)))};
    if (is_both) return {{Kind::kWay, osm_id(cell(kWay)), 0}, {Kind::kWay, osm_id(cell(kWay)), 1}};
    return {{Kind::kWay, osm_id(cell(kWay)), direction == "forward" ? 0 : 1}};
  }

  SpeedsFile::Place class_named(std::string_view name) const {
    constexpr std::string_view kLink = "_link";
    if (name == "all") return {};
    const bool is_link = name.ends_with(kLink);
    const std::string_view stem = name.substr(0, name.size() - (is_link ? kLink.size() : 0));
    if (std::ranges::count(kRoadClasses, stem) == 0 || stem == "ferry")
      throw csv_.error(fmt::format("expected a class such as primary, primary_link or all, but found {}", quote(name)));
    return {is_link ? Kind::kLinksOfClass : Kind::kClass, index(road_class_of(stem))};
  }

  std::int64_t osm_id(std::string_view text) const {
    if (text.ends_with(".0")) text.remove_suffix(2);  // From a column of floating-point numbers with gaps.
    std::int64_t id = 0;
    const auto [end, fault] = std::from_chars(text.begin(), text.end(), id);
    if (fault != std::errc() || end != text.end())
      throw csv_.error(fmt::format("expected an OSM id with all its digits, but found {}", quote(text)));
    return id;
  }

  std::uint16_t profile() {
    const std::string name(resolve_alias(cell(kProfile)));
    const auto position = static_cast<std::size_t>(std::ranges::find(file_.profiles, name) - file_.profiles.begin());
    if (position == UINT8_MAX) throw csv_.error("there are too many names of profiles");
    if (position == file_.profiles.size()) file_.profiles.push_back(name);
    return static_cast<std::uint16_t>(position);
  }

  double amount(std::string_view text, bool is_factor) const {
    const auto [least, most] =
        is_factor ? std::pair(kSmallestFactor, kLargestFactor) : std::pair(kLowestKmh, kHighestKmh);
    const std::optional<double> value = parse_decimal(text);
    if (!value || *value < least || *value > most)
      throw csv_.error(fmt::format("expected {} from {} to {}, but found {}", is_factor ? "a factor" : "km/h", least,
                                   most, quote(text)));
    return *value;
  }

  void read_one_value(SpeedsFile::Row& row) {
    if (cell(kSpeed).empty() == cell(kFactor).empty()) throw csv_.error("a row has either a speed or a factor");
    row.is_factor = cell(kSpeed).empty();
    row.scale = amount(cell(row.is_factor ? kFactor : kSpeed), row.is_factor);
    const auto [known, is_new] = weeks_by_hours_.try_emplace(std::string(cell(kHours)));
    if (is_new) known->second = week_id(cell(kHours).empty() ? std::vector{1.0F} : slots_in(cell(kHours)));
    row.week = known->second;
  }

  void read_week(SpeedsFile::Row& row) {
    std::vector<float> week;
    week.reserve(columns_.week.size());
    for (const std::size_t column : columns_.week)
      week.push_back(csv_.cell(column).empty() ? 0 : static_cast<float>(amount(csv_.cell(column), false)));
    row.scale = 1;
    row.week = week_id(std::move(week));
  }

  // 1 for each slot of the week that the hours include.
  std::vector<float> slots_in(std::string_view text) const {
    constexpr std::chrono::local_days kSunday(std::chrono::year(2023) / 1 / 1);
    try {
      const OpeningHours hours(text);
      if (hours.names_holidays() || hours.names_dates())
        throw Error(ErrorCode::kInvalidValue, "hours may name weekdays and times, but no dates or holidays");
      std::vector<float> week;
      for (LocalTime start = kSunday; week.size() < TypicalSpeeds::kSlots; start += TypicalSpeeds::kSlot) {
        const InForce slot = hours.between(start, start + TypicalSpeeds::kSlot - std::chrono::seconds(1), {});
        if (slot == InForce::kSometimes)
          throw Error(ErrorCode::kInvalidValue, "hours must begin and end at multiples of five minutes");
        week.push_back(slot == InForce::kAlways ? 1 : 0);
      }
      return week;
    } catch (const Error& error) {
      throw csv_.error(error.what());
    }
  }

  std::uint32_t week_id(std::vector<float> week) {
    return weeks_.try_emplace(coarsest(std::move(week)), checked_count(weeks_.size(), "rows")).first->second;
  }

  CsvReader csv_;
  SpeedsColumns columns_;
  SpeedsFile file_;
  std::map<std::vector<float>, std::uint32_t> weeks_;
  std::map<std::string, std::uint32_t> weeks_by_hours_;
};

}  // namespace

std::span<const SpeedsFile::Row> SpeedsFile::rows_for(Place place) const {
  return std::ranges::equal_range(rows, place, {}, &Row::place);
}

SpeedsFile parse_speeds(std::string_view bytes) { return SpeedsReader(bytes).read(); }

}  // namespace waymark
