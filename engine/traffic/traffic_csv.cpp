#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <unordered_map>
#include <utility>

#include "engine/base/csv.h"
#include "engine/base/timestamp.h"
#include "engine/base/utf8.h"
#include "waymark/traffic.h"

namespace waymark {
namespace {

using Clock = std::chrono::system_clock;

enum Column : std::size_t { kFrom, kTo, kSpeed, kWay, kDirection, kExpires, kTtl, kColumnKinds };

constexpr std::size_t kAbsent = SIZE_MAX;
constexpr std::size_t kLongestGroupedId = 23;  // Six groups of three digits, which cannot overflow.
constexpr double kLatestUnixSeconds = 7e9;     // The clock's range ends in 2262.
constexpr double kLongestTtlSeconds = 1e9;
constexpr std::size_t kMostTimestampsKept = 100'000;  // More than a day has seconds.

// What is left of a heading without the words that do not tell columns apart.
std::optional<Column> column_named(std::string_view heading) {
  // clang-format off
  static constexpr auto kNames = std::to_array<std::pair<std::string_view, Column>>({
      {"from", kFrom}, {"source", kFrom}, {"start", kFrom}, {"to", kTo}, {"target", kTo}, {"end", kTo},
      {"speed", kSpeed}, {"kmh", kSpeed}, {"kph", kSpeed}, {"speedkmh", kSpeed}, {"speedkph", kSpeed},
      {"edgespeedinkmh", kSpeed}, {"way", kWay}, {"direction", kDirection}, {"dir", kDirection},
      {"currentspeed", kSpeed}, {"avgspeed", kSpeed}, {"validuntil", kExpires}, {"ttls", kTtl}, {"ttlseconds", kTtl},
      {"expires", kExpires}, {"expiresat", kExpires}, {"expiry", kExpires}, {"until", kExpires}, {"ttl", kTtl}});
  // clang-format on
  std::string name = plain_heading(heading);
  for (const std::string_view filler : {"osm", "node"}) {
    if (const std::size_t at = name.find(filler); at != std::string::npos) name.erase(at, filler.size());
  }
  if (name.ends_with("id") || name.ends_with("utc")) name.resize(name.size() - (name.ends_with("id") ? 2 : 3));
  const auto* known = std::ranges::find(kNames, name, &decltype(kNames)::value_type::first);
  return known != kNames.end() ? std::optional(known->second) : std::nullopt;
}

// Also "123.0" and "1,234,567", as a spreadsheet may print them.
std::optional<std::int64_t> parse_id(std::string_view cell) {
  std::int64_t id = 0;
  const auto [end, error] = std::from_chars(cell.begin(), cell.end(), id);
  if (error != std::errc()) return std::nullopt;
  std::string_view rest(end, cell.end());
  const auto is_digit = [](char letter) { return letter >= '0' && letter <= '9'; };
  const char mark = rest.empty() ? ' ' : rest.front();
  const bool may_lead_groups = id != 0 && id > -1000 && id < 1000;
  if (may_lead_groups && std::string_view(",. '").find(mark) != std::string_view::npos &&
      cell.size() <= kLongestGroupedId) {
    for (; rest.size() >= 4 && rest.front() == mark && std::ranges::all_of(rest.substr(1, 3), is_digit);
         rest.remove_prefix(4)) {
      for (const char digit : rest.substr(1, 3)) id = id * 10 + (id < 0 ? '0' - digit : digit - '0');
    }
  }
  const bool is_whole =
      rest.empty() || ((rest[0] == '.' || rest[0] == ',') && rest.find_first_not_of('0', 1) == std::string_view::npos);
  return is_whole ? std::optional(id) : std::nullopt;
}

Clock::duration to_duration(double seconds) {
  return std::chrono::duration_cast<Clock::duration>(std::chrono::duration<double>(seconds));
}

class TrafficCsv {
 public:
  TrafficCsv(std::string_view bytes, std::string_view encoding) : csv_(bytes, {.encoding = encoding}) {}

  std::vector<LiveSpeed> read() && {
    std::vector<LiveSpeed> speeds;
    for (bool has_row = skip_head(); has_row; has_row = csv_.next_row()) speeds.push_back(read_row());
    return speeds;
  }

 private:
  // Passes over titles and a heading, and tells whether a row follows. Mere words must not pass for an empty update.
  bool skip_head() {
    if (!csv_.next_row()) return false;
    const std::size_t first_line = csv_.line();
    const auto is_number = [](std::string_view cell) { return parse_decimal(cell) || parse_id(cell); };
    while (std::ranges::none_of(csv_.cells(), is_number)) {
      if (read_heading()) return csv_.next_row();
      const bool may_be_heading = csv_.cells().size() >= 3;
      const bool goes_on = csv_.next_row();
      if (goes_on && may_be_heading && std::ranges::any_of(csv_.cells(), is_number)) return true;
      if (!goes_on || std::ranges::any_of(csv_.cells(), is_number))
        throw CsvReader::error_at(first_line,
                                  "expected from_osm_node,to_osm_node,km/h, or a heading that names the columns");
    }
    return true;
  }

  // False if the row does not name the columns. One in another language then stands for OSRM's three.
  bool read_heading() {
    decltype(columns_) found{};
    found.fill(kAbsent);
    for (std::size_t i = 0; i < csv_.cells().size(); ++i) {
      const std::optional<Column> column = column_named(csv_.cell(i));
      if (!column && csv_.cells().size() > 1) refuse_near_miss(csv_.cell(i));
      if (column && std::exchange(found[*column], i) != kAbsent)
        throw csv_.error(fmt::format("the column {} repeats another", quote(csv_.cell(i))));
    }
    if (found[kSpeed] != kAbsent && (found[kWay] != kAbsent || (found[kFrom] != kAbsent && found[kTo] != kAbsent))) {
      columns_ = found;
      return true;
    }
    for (std::size_t kind = 0; kind < kColumnKinds; ++kind) {
      if (found[kind] != kAbsent && (found[kind] != columns_[kind] || kind != kSpeed) && csv_.cells().size() > 1)
        throw csv_.error("the heading must name the columns from, to and speed, or way and speed");
    }
    return false;
  }

  // Passing over such a column would misread the rows.
  void refuse_near_miss(std::string_view heading) const {
    const std::string name = plain_heading(heading);
    for (const std::string_view unit : {"mph", "mih", "speedms", "knots"}) {
      if (name.ends_with(unit)) throw csv_.error(fmt::format("speeds must be in km/h, not as in {}", quote(heading)));
    }
    for (const std::string_view word : {"expir", "until", "ttl", "direction"}) {
      if (name.starts_with(word) || name.ends_with(word))
        throw csv_.error(
            fmt::format("the column {} would be ignored; call it expires, ttl or direction, or something unlike those",
                        quote(heading)));
    }
  }

  std::string_view cell(Column column) const { return csv_.cell(columns_[column]); }

  Error malformed(Column column, std::string_view expected) const {
    return csv_.error(fmt::format("expected {} in column {}, but found {}", expected, columns_[column] + 1,
                                  cell(column).empty() ? "nothing" : quote(cell(column))));
  }

  std::int64_t id(Column column) const {
    if (const auto value = parse_id(cell(column))) return *value;
    if (parse_decimal(cell(column)) && cell(column).find_first_of("eE") != std::string_view::npos)
      throw csv_.error(fmt::format("the id {} has lost digits; format its column as a number without decimals",
                                   quote(cell(column))));
    throw malformed(column, column == kWay ? "an OSM way id" : "an OSM node id");
  }

  std::variant<NodePair, Way> road() const {
    const bool names_nodes = !cell(kFrom).empty() || !cell(kTo).empty();
    const std::string direction = plain_heading(cell(kDirection));
    if (columns_[kFrom] != kAbsent && columns_[kTo] != kAbsent && (names_nodes || cell(kWay).empty())) {
      if (!direction.empty() && direction != "forward") throw malformed(kDirection, "no direction for a pair of nodes");
      return NodePair{id(kFrom), id(kTo)};
    }
    if (cell(kDirection).empty() || direction == "both") return Way{id(kWay)};
    if (direction != "forward" && direction != "backward") throw malformed(kDirection, "forward, backward or both");
    return Way{id(kWay), direction == "forward" ? Way::Direction::kForward : Way::Direction::kBackward};
  }

  std::optional<double> speed() const {
    if (const auto kmh = parse_decimal(cell(kSpeed)); kmh && *kmh >= 0) return kmh;
    if (plain_heading(cell(kSpeed)) == "closed") return 0;
    if (plain_heading(cell(kSpeed)) == "clear") return std::nullopt;
    throw malformed(kSpeed, "a speed in km/h, 0 or more,");
  }

  // Parsing one takes as long as all the rest of its row, and many rows share their second.
  Clock::time_point timestamp(Column column) {
    std::string whole_second(cell(column));
    if (const std::size_t dot = whole_second.find('.'); dot != std::string::npos)
      whole_second.erase(dot + 1, whole_second.find_first_not_of("0123456789", dot + 1) - dot - 1);
    if (const auto known = timestamps_.find(whole_second); known != timestamps_.end()) return known->second;
    const auto time = parse_timestamp(cell(column));
    if (!time) throw malformed(column, "a time with its zone, such as 2030-05-01T18:00Z, or Unix seconds,");
    if (timestamps_.size() < kMostTimestampsKept) timestamps_.emplace(std::move(whole_second), *time);
    return *time;
  }

  std::optional<Clock::time_point> expiry() {
    if (!cell(kExpires).empty()) {
      // A smaller number is a lifetime or a spreadsheet's count of days, and would end the row unseen.
      if (const auto seconds = parse_decimal(cell(kExpires));
          seconds > kLongestTtlSeconds && seconds < kLatestUnixSeconds)
        return Clock::time_point(to_duration(seconds.value_or(0)));
      return timestamp(kExpires);
    }
    if (cell(kTtl).empty()) return std::nullopt;
    const double seconds = parse_decimal(cell(kTtl)).value_or(0);
    if (seconds <= 0 || seconds > kLongestTtlSeconds) throw malformed(kTtl, "a number of seconds");
    return now_ + to_duration(seconds);
  }

  LiveSpeed read_row() { return {road(), speed(), expiry(), csv_.line()}; }

  CsvReader csv_;
  std::array<std::size_t, kColumnKinds> columns_ = {0, 1, 2, kAbsent, kAbsent, kAbsent, kAbsent};
  Clock::time_point now_ = Clock::now();
  std::unordered_map<std::string, Clock::time_point> timestamps_;
};

}  // namespace

std::vector<LiveSpeed> parse_traffic_csv(std::string_view bytes, std::string_view encoding) {
  return TrafficCsv(bytes, encoding).read();
}

}  // namespace waymark
