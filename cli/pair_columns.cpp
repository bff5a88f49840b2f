#include "cli/pair_columns.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "engine/base/csv.h"
#include "engine/base/utf8.h"

namespace waymark::cli {
namespace {

using Ends = std::array<StopColumns, 2>;

constexpr std::size_t kWidestPairList = 256;

// The longer first, where one begins another.
constexpr std::array<std::array<std::string_view, 12>, 2> kEndWords = {
    {{"origin", "orig", "from", "start", "source", "src", "pickup", "von", "o", "a", "1", "begin"},
     {"destination", "dest", "to", "end", "target", "dst", "dropoff", "nach", "d", "b", "2", "ziel"}}};

// "lat" of "From lat", "fromlat" or "lat1". Nothing if the heading does not speak of that end.
std::optional<std::string> without_end(std::string_view heading, std::size_t end, bool takes_counters = true) {
  constexpr auto kAxes =
      std::to_array<std::string_view>({"lon", "lng", "long", "longitude", "lat", "latitude", "x", "y"});
  std::vector<std::string> words = words_of(heading, true);
  for (std::string& word : words) {
    for (const std::string_view mark : kEndWords.at(end)) {
      const std::string rest = word.starts_with(mark)
                                   ? word.substr(mark.size())
                                   : word.substr(0, word.size() - (word.ends_with(mark) ? mark.size() : 0));
      const bool is_counter = std::string_view("12ab").find(mark) != std::string_view::npos;
      if ((is_counter && !takes_counters) || rest == word || (!rest.empty() && std::ranges::count(kAxes, rest) == 0))
        continue;
      word = rest;
      std::erase(words, "");
      return words.empty() ? "location" : fmt::format("{}", fmt::join(words, " "));
    }
  }
  return std::nullopt;
}

// `part(column)` is what that column's heading says of this end.
template <class Part>
std::optional<StopColumns> end_by_heading(CsvRow cells, std::size_t line, const Part& part) {
  std::vector<std::string> parts(cells.size());
  for (std::size_t i = 0; i < cells.size(); ++i) parts[i] = part(i);
  return columns_by_heading(std::vector<std::string_view>(parts.begin(), parts.end()), line);
}

// One end may go without a word, as in "lon,lat,dest_lon,dest_lat". A counter does not tell the other then:
// "lon1" is the origin beside "lon2", but the destination beside "lon0".
std::optional<Ends> ends_by_words(CsvRow cells, std::size_t line) {
  std::array<std::optional<StopColumns>, 2> ends;
  for (const std::size_t end : {0, 1}) {
    ends.at(end) = end_by_heading(cells, line, [&](std::size_t i) { return without_end(cells[i], end).value_or(""); });
  }
  if (ends[0].has_value() != ends[1].has_value()) {
    const std::size_t named = ends[0] ? 0 : 1;
    ends.at(named) =
        end_by_heading(cells, line, [&](std::size_t i) { return without_end(cells[i], named, false).value_or(""); });
    ends.at(1 - named) = end_by_heading(
        cells, line, [&](std::size_t i) { return std::string(without_end(cells[i], named) ? "" : cells[i]); });
  }
  const auto& [origin, destination] = ends;
  return origin && destination && origin->lon != destination->lon ? std::optional(Ends{*origin, *destination})
                                                                  : std::nullopt;
}

// `find(part)` looks for one place among the cells of `part`, where the others are blank.
template <class Find>
std::optional<Ends> ends_by_order(CsvRow cells, const Find& find) {
  for (std::size_t split = 1; split < cells.size(); ++split) {
    std::vector<std::string_view> left(cells.size());
    std::vector<std::string_view> right(cells.size());
    for (std::size_t i = 0; i < cells.size(); ++i) (i < split ? left : right)[i] = cells[i];
    const std::optional<StopColumns> origin = find(left);
    if (const auto destination = origin ? find(right) : std::nullopt; origin && destination)
      return Ends{*origin, *destination};
  }
  return std::nullopt;
}

bool is_read(const PairColumns& columns, std::size_t column) {
  const auto holds = [&](const StopColumns& end) {
    return column == end.lon || column == end.lat || column == end.street;
  };
  return std::ranges::any_of(columns.ends, holds) || column == columns.id || column == columns.time ||
         column == columns.date;
}

// By the first of the lists that names one.
std::size_t column_among(CsvRow cells, std::initializer_list<std::string_view> lists) {
  for (const std::string_view names : lists) {
    for (std::size_t i = 0; i < cells.size(); ++i) {
      const std::vector<std::string> words = words_of(cells[i]);
      if (!words.empty() && names.find(fmt::format(" {} ", fmt::join(words, ""))) != std::string_view::npos) return i;
    }
  }
  return kNoColumn;
}

void find_id_and_time(CsvRow cells, std::size_t line, PairColumns& columns) {
  columns.id = column_among(cells, {" id ", " pairid tripid routeid orderid jobid pair trip route order job ",
                                    " name ref reference nr no number "});
  columns.date = column_among(cells, {" departuredate departdate date datum day "});
  const std::size_t departure =
      column_among(cells, {" departat depart departure departuretime departtime leaveat abfahrt ",
                           " starttime pickuptime pickupdatetime ", " time datetime timestamp when zeit uhrzeit "});
  const std::size_t arrival = column_among(cells, {" arriveby "});
  if (departure != kNoColumn && arrival != kNoColumn)
    throw CsvReader::error_at(line,
                              "a route takes a time to leave at or one to arrive by, not both; rename one column");
  columns.is_arrival = arrival != kNoColumn;
  columns.time = std::min(departure, arrival);
  // A remark such as (UTC) or (arrival) would be lost.
  const std::string_view heading = cell_at(cells, columns.time);
  const std::vector<std::string> words = words_of(heading, true);
  for (const std::string& word : std::span(words).subspan(std::min(words.size(), words_of(heading).size()))) {
    constexpr std::string_view kHarmless = " local time iso 8601 yyyy mm dd hh ss ";
    if (kHarmless.find(" " + word + " ") != std::string_view::npos) continue;
    throw CsvReader::error_at(line, fmt::format("the remark in {} is not understood; head the column depart_at or "
                                                "arrive_by, and write any zone in each time, as in 2030-05-07T08:00Z",
                                                quote(heading)));
  }
}

}  // namespace

std::optional<PairColumns> pair_columns_by_heading(CsvRow cells, std::size_t line) {
  if (cells.size() > kWidestPairList) return std::nullopt;
  PairColumns columns = {.width = cells.size(), .has_heading = true};
  if (const std::optional<Ends> named = ends_by_words(cells, line)) {
    columns.ends = *named;
  } else {
    const std::optional<Ends> ordered = ends_by_order(cells, [&](CsvRow part) -> std::optional<StopColumns> {
      try {
        return columns_by_heading(part, line);
      } catch (const Error&) {
        return std::nullopt;  // It has columns of both ends.
      }
    });
    if (!ordered) return std::nullopt;
    columns.ends = *ordered;
    columns.notes.push_back(
        fmt::format("{} is taken for the origin's, since it comes first", quote(cells[ordered->front().lon])));
  }
  find_id_and_time(cells, line, columns);
  std::vector<std::string> others;
  for (std::size_t i = 0; i < cells.size(); ++i) {
    if (!is_read(columns, i) && !cells[i].empty()) others.push_back(quote(cells[i]));
  }
  if (!others.empty()) columns.notes.push_back(fmt::format("these columns are not read: {}", fmt::join(others, ", ")));
  return columns;
}

std::optional<PairColumns> pair_columns_by_content(CsvRow cells) {
  const std::optional<Ends> ends =
      cells.size() <= kWidestPairList ? ends_by_order(cells, columns_by_content) : std::nullopt;
  if (!ends) return std::nullopt;
  PairColumns columns = {.ends = *ends, .width = cells.size()};
  for (std::size_t i = 0; i < cells.size(); ++i) {
    if (is_read(columns, i)) continue;
    std::size_t& column = cells[i].find(':') != std::string_view::npos || cells[i] == "now" ? columns.time : columns.id;
    if (column != kNoColumn) return std::nullopt;
    column = i;
  }
  return columns;
}

}  // namespace waymark::cli
