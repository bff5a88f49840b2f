#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <unordered_map>
#include <utility>

#include "engine/base/csv.h"
#include "engine/base/timestamp.h"
#include "engine/base/utf8.h"
#include "engine/traffic/traffic_columns.h"
#include "waymark/traffic.h"

namespace waymark {
namespace {

using Clock = std::chrono::system_clock;

using Column = TrafficColumns::Kind;
using enum TrafficColumns::Kind;

constexpr double kFastestFeedKmh = 1000;
constexpr std::size_t kLongestGroupedId = 23;   // Six groups of three digits, which cannot overflow.
constexpr double kLatestUnixSeconds = 7e9;      // The clock's range ends in 2262.
constexpr std::chrono::minutes kClockSlack{1};  // The feed's clock may be ahead of ours.
constexpr double kLongestTtlSeconds = 1e9;
constexpr std::size_t kMostTimestampsKept = 100'000;  // More than a day has seconds.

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

bool is_number(std::string_view cell) { return parse_decimal(cell) || parse_id(cell); }

bool is_digits(std::string_view cell) {
  return !cell.empty() && cell.find_first_not_of("0123456789") == std::string_view::npos;
}

bool is_speed_word(std::string_view cell) { return plain_heading(cell) == "closed" || plain_heading(cell) == "clear"; }

// A date, a time of day, or Unix seconds or milliseconds.
bool is_like_time(std::string_view cell) {
  std::size_t dividers = 0;
  for (std::size_t i = 1; i + 1 < cell.size(); ++i) {
    if (is_digits(cell.substr(i - 1, 1)) && is_digits(cell.substr(i + 1, 1)))
      dividers += cell[i] == ':' ? 2 : std::ranges::count(std::string_view("-/."), cell[i]);
  }
  return dividers >= 2 || (is_digits(cell) && (cell.size() == 10 || cell.size() == 13) && cell.front() <= '2');
}

std::vector<std::string_view> parts_between(std::string_view text, std::string_view separators) {
  std::vector<std::string_view> parts;
  for (std::size_t start = 0, end = 0; start <= text.size(); start = end + 1) {
    end = std::min(text.find_first_of(separators, start), text.size());
    const std::string_view part = text.substr(0, end).substr(std::min(text.find_first_not_of(" \"", start), end));
    parts.push_back(part.substr(0, part.find_last_not_of(" \"") + 1));
  }
  return parts;
}

class TrafficCsv {
 public:
  TrafficCsv(std::string_view bytes, std::string_view encoding)
      : csv_(bytes, {.encoding = encoding}),
        is_one_line_(bytes.find_first_of("\r\n") == std::string_view::npos),
        may_hold_rows_(bytes.find_first_of("0123456789") != std::string_view::npos &&
                       bytes.find_first_of(",;\t") != std::string_view::npos) {}

  std::vector<LiveSpeed> read() && {
    std::vector<LiveSpeed> speeds;
    for (bool has_row = skip_head(); has_row; has_row = next_row()) speeds.push_back(read_row());
    return speeds;
  }

 private:
  static Error joined_rows() {
    return CsvReader::error_at(
        1, "several rows seem to have lost their line ends; with curl, use --data-binary and not -d");
  }

  // Whether the text, which starts in that column, has an id and a speed where a row has them.
  bool holds_row(std::string_view text, std::size_t first_column) const {
    const std::vector<std::string_view> cells = parts_between(text, std::string(1, csv_.separator()));
    const auto at = [&](Column column) {
      const std::size_t position = columns_.of.at(column);
      return position >= first_column && position - first_column < cells.size() ? cells[position - first_column] : "";
    };
    return (parse_id(at(kWay)) || parse_id(at(kTo))) && (is_number(at(kSpeed)) || is_speed_word(at(kSpeed)));
  }

  // A note may have several lines, but a stray quote must not swallow rows.
  bool next_row() {
    if (!csv_.next_row()) return false;
    for (std::size_t column = 0; csv_.spans_lines() && column < csv_.cells().size(); ++column) {
      const std::vector<std::string_view> lines = parts_between(csv_.cell(column), "\r\n");
      for (std::size_t i = 0; lines.size() > 1 && i < lines.size(); ++i) {
        if (holds_row(lines[i], i == 0 ? column : 0))
          throw csv_.error("a quote runs on over further rows; close it, or double it");
      }
    }
    return true;
  }

  // Passes over titles and a heading, and tells whether a row follows. Mere words must not pass for an empty update.
  bool skip_head() {
    if (!next_row()) {
      if (is_one_line_ && may_hold_rows_) throw joined_rows();  // To a comment.
      return false;
    }
    const std::size_t first_line = csv_.line();
    while (std::ranges::none_of(csv_.cells(), is_number)) {
      heading_width_ = csv_.cells().size();
      if (const std::optional<TrafficColumns> columns = read_traffic_heading(csv_)) {
        columns_ = *columns;
        return next_row();
      }
      const bool may_be_heading = heading_width_ >= 3 && !is_like_row();
      const bool goes_on = next_row();
      if (goes_on && may_be_heading && std::ranges::any_of(csv_.cells(), is_number)) return true;
      if (!goes_on || std::ranges::any_of(csv_.cells(), is_number))
        throw CsvReader::error_at(first_line,
                                  "expected from_osm_node,to_osm_node,km/h, or a heading that names the columns");
    }
    return true;
  }

  // Such as "n4711,n815,slow" or "n1,n2,30 km/h", which no heading is.
  bool is_like_row() const {
    const auto has_id = [](std::string_view cell) {
      return cell.size() > 3 && is_digits(cell.substr(cell.size() - 3));
    };
    return is_speed_word(csv_.cell(2)) || is_digits(csv_.cell(2).substr(0, 1)) || has_id(csv_.cell(0)) ||
           has_id(csv_.cell(1));
  }

  // Further cells are harmless, unless they are the rest of a number or another row.
  void check_further_cells() const {
    const std::vector<std::string_view>& cells = csv_.cells();
    for (std::size_t i = 3; is_one_line_ && i + 1 < cells.size(); ++i) {
      const bool is_like_id = is_digits(cells[i]) && cells[i].size() >= std::min<std::size_t>(cells[0].size(), 4);
      if (is_like_id && (is_number(cells[i + 1]) || is_speed_word(cells[i + 1]))) throw joined_rows();
    }
    for (const Column column : {kSpeed, kTtl}) {
      if (csv_.separator() != ',' || !columns_.has(column) || !is_digits(cell(column))) continue;
      const std::size_t next = columns_.of.at(column) + 1;
      const bool spills_into_note =
          is_digits(csv_.cell(next)) &&
          std::ranges::count(columns_.others, std::pair(next, TrafficColumns::Other::kNote)) > 0;
      if (spills_into_note || (cells.size() > heading_width_ && is_digits(csv_.cell(next).substr(0, 1))))
        throw csv_.error("a number seems to run over two cells; write it without a comma, or put it in quotes");
    }
  }

  void check_other_columns(const LiveSpeed& row) const {
    using enum TrafficColumns::Other;
    for (const auto& [column, kind] : columns_.others) {
      const std::string_view text = csv_.cell(column);
      const bool ends_closure = kind == kDuration && row.speed_kmh == 0 && !row.expires &&
                                parse_decimal(text).value_or(text.empty() ? 0 : 1) > 0;
      if (ends_closure || (kind == kBound && is_like_time(text)) || (text.size() == 3 && plain_heading(text) == "mph"))
        throw csv_.error(
            fmt::format("{} in column {} would be ignored; call that column starts, expires, ttl or unit, or remove it",
                        quote(text), column + 1));
    }
  }

  std::string_view cell(Column column) const { return csv_.cell(columns_.of.at(column)); }

  Error malformed(Column column, std::string_view expected) const {
    return csv_.error(fmt::format("expected {} in column {}, but found {}", expected, columns_.of.at(column) + 1,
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
    if (columns_.has(kFrom) && columns_.has(kTo) && (names_nodes || cell(kWay).empty())) {
      if (!direction.empty() && direction != "forward") throw malformed(kDirection, "no direction for a pair of nodes");
      return NodePair{id(kFrom), id(kTo)};
    }
    if (cell(kDirection).empty() || direction == "both") return Way{id(kWay)};
    if (direction != "forward" && direction != "backward") throw malformed(kDirection, "forward, backward or both");
    return Way{id(kWay), direction == "forward" ? Way::Direction::kForward : Way::Direction::kBackward};
  }

  double kmh_per_unit() const {
    if (cell(kUnit).empty()) return 1;
    constexpr auto kUnits = std::to_array<std::pair<std::string_view, double>>(
        {{"kmh", 1}, {"kph", 1}, {"kmph", 1}, {"mph", 1.609344}, {"ms", 3.6}, {"kn", 1.852}, {"knots", 1.852}});
    const std::string name = plain_heading(cell(kUnit));
    const auto* const unit = std::ranges::find(kUnits, name, &decltype(kUnits)::value_type::first);
    if (unit == kUnits.end()) throw malformed(kUnit, "km/h, mph, m/s or knots");
    return unit->second;
  }

  std::optional<double> speed() const {
    if (const auto number = parse_decimal(cell(kSpeed)); number && *number >= 0) {
      if (*number > kFastestFeedKmh)
        throw is_one_line_ && csv_.cells().size() > 3 ? joined_rows()
                                                      : malformed(kSpeed, "a speed of at most 1000 km/h");
      return *number * kmh_per_unit();
    }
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

  Clock::time_point moment(Column column) {
    // A smaller number is a lifetime or a spreadsheet's count of days, and would end the row unseen.
    if (const auto seconds = parse_decimal(cell(column)); seconds > kLongestTtlSeconds && seconds < kLatestUnixSeconds)
      return Clock::time_point(to_duration(seconds.value_or(0)));
    return timestamp(column);
  }

  // "3,600" is 3600 or 3.6. The row's id tells if it is grouped alike, and a comma between cells leaves the point
  // decimal.
  double ttl_seconds() const {
    const std::string_view text = cell(kTtl);
    const std::optional<double> decimal = parse_decimal(text);
    const std::optional<std::int64_t> grouped = parse_id(text);
    if (!decimal) return static_cast<double>(grouped.value_or(0));
    if (!grouped || static_cast<double>(*grouped) == *decimal) return *decimal;
    const char mark = text[text.size() - 4];
    const std::string_view id = cell(kWay).empty() ? cell(kFrom) : cell(kWay);
    if (id.size() > 4 && id[id.size() - 4] == mark && std::ranges::count(id, mark) > 1)
      return static_cast<double>(*grouped);
    if (mark == '.' && csv_.separator() == ',') return *decimal;
    throw malformed(kTtl, "seconds without a separator of thousands");
  }

  std::optional<Clock::time_point> expiry() {
    if (!cell(kExpires).empty()) return moment(kExpires);
    if (cell(kTtl).empty()) return std::nullopt;
    const double seconds = ttl_seconds();
    if (seconds <= 0 || seconds > kLongestTtlSeconds) throw malformed(kTtl, "a number of seconds");
    return now_ + to_duration(seconds);
  }

  LiveSpeed read_row() {
    check_further_cells();
    const LiveSpeed row = {road(), speed(), expiry(), csv_.line()};
    check_other_columns(row);
    if (!cell(kStarts).empty() && moment(kStarts) > now_ + kClockSlack)
      throw csv_.error("it starts later, but live speeds hold at once; send it as an event");
    return row;
  }

  CsvReader csv_;
  bool is_one_line_;
  bool may_hold_rows_;
  TrafficColumns columns_;
  std::size_t heading_width_ = SIZE_MAX;
  Clock::time_point now_ = Clock::now();
  std::unordered_map<std::string, Clock::time_point> timestamps_;
};

}  // namespace

std::vector<LiveSpeed> parse_traffic_csv(std::string_view bytes, std::string_view encoding) {
  return TrafficCsv(bytes, encoding).read();
}

}  // namespace waymark
