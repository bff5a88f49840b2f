#include "cli/stop_list.h"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <cmath>
#include <map>
#include <span>

#include "engine/base/csv.h"
#include "engine/base/degrees.h"
#include "engine/base/encoding.h"
#include "engine/base/stop_columns.h"
#include "engine/base/text_file.h"
#include "engine/base/utf8.h"

namespace waymark::cli {
namespace {

constexpr std::size_t kLargestListMib = 64;
constexpr std::size_t kRowsToSample = 200;  // For the separator and the columns.
constexpr std::size_t kMostFaults = 1000;

std::vector<std::string_view> cut_at(char separator, std::string_view text) {
  std::vector<std::string_view> parts;
  for (std::size_t start = 0; start <= text.size(); start += parts.back().size() + 1)
    parts.push_back(text.substr(start, text.find(separator, start) - start));
  return parts;
}

bool is_comment(CsvRow cells) { return cells.front().starts_with("# "); }

bool has_letters(std::string_view cell) {
  return std::ranges::any_of(cell, [](unsigned char byte) { return std::isalpha(byte) != 0 || byte >= 0x80; });
}

bool is_one_of(std::string_view cell, std::initializer_list<std::string_view> words) {
  return std::ranges::count(words, plain_heading(cell)) > 0;
}

bool is_total_label(std::string_view cell) {
  return is_one_of(cell, {"total", "totals", "subtotal", "grandtotal", "sum", "summe", "gesamt", "ergebnis",
                          "gesamtergebnis", "totale", "totaal", "summa"});
}

bool is_unit(std::string_view cell) {
  return cell.starts_with("°") || is_one_of(cell, {"deg", "degrees", "decimaldegrees", "dd", "grad", "wgs84"});
}

class StopListReader {
 public:
  StopListReader(std::string_view bytes, CsvDialect dialect, const StopColumns& columns)
      : csv_(bytes, dialect), columns_(columns) {}

  StopList read(std::size_t most_rows) && {
    for (; most_rows > 0 && list_.faults.size() < kMostFaults && csv_.next_row(); --most_rows) read_row(csv_.cells());
    return std::move(list_);
  }

 private:
  void read_row(CsvRow cells) {
    const auto angles = angles_in(cells, columns_);
    if (holds_several_stops(cells)) return fault("a quote opens here, and closes only after the next stop");
    if (!angles && columns_.heading_width > 0 && !is_below_heading_ && columns_by_content(cells))
      return fault("it looks like a stop, but stands above the heading");
    if (!angles) return read_other_row(cells);
    const bool looks_shifted = angles->front().is_whole || angles->back().is_whole;
    if (columns_.heading_width > 0 && !is_below_heading_) {
      if (!looks_shifted) fault("it looks like a stop, but stands above the heading");
    } else if (is_comment(cells)) {
      fault("it may be a stop or a comment; delete the row, or its #");
    } else if (std::ranges::any_of(cells, is_total_label) && are_sums(*angles)) {
      note("left out as a total");
    } else if (looks_shifted && is_too_wide(cells)) {
      fault(why_unreadable(cells));
    } else {
      add_stop(cells, *angles);
    }
  }

  // Without a place, a row is passed over only if it cannot be meant as a stop.
  void read_other_row(CsvRow cells) {
    // "X-Ray Clinic,Calle Ortega y Gasset,," is a stop without a place, and no second heading.
    const bool may_head = list_.stops.empty() || !cell_at(cells, columns_.lon).empty();
    if (const std::optional<StopColumns> columns = columns_by_heading(cells, csv_.line());
        may_head && columns && (!columns->is_one_cell() || (columns_.is_one_cell() && columns->lon == columns_.lon))) {
      columns_ = *columns;
      is_below_heading_ = true;
      return;
    }
    if (columns_.heading_width > 0 && !is_below_heading_) return;
    const std::string_view lon = cell_at(cells, columns_.lon);
    const std::string_view lat = cell_at(cells, columns_.lat);
    const bool is_blank = std::ranges::none_of(
        cells, [](std::string_view cell) { return has_letters(cell) || !plain_heading(cell).empty(); });
    if (is_blank || is_comment(cells) || (is_unit(lon) && is_unit(lat))) return;
    const auto is_coordinate = [](std::string_view cell) {
      return !parse_angle(cell).value_or(Angle{.is_whole = true}).is_whole;
    };
    const bool is_started = is_below_heading_ || !list_.stops.empty() || !list_.faults.empty();
    if (is_coordinate(lon) || is_coordinate(lat)) return fault(why_unreadable(cells));
    if (!is_started) return note(fmt::format("{} is taken for a title", quote(cells.front())));
    if (std::ranges::any_of(cells, is_total_label) && (lon.empty() || lat.empty() || is_total_label(lon)))
      return note("left out as a total");
    fault(why_unreadable(cells));
  }

  // A quote that lacks its partner takes in the lines up to the next one.
  bool holds_several_stops(CsvRow cells) const {
    std::string row;
    for (const std::string_view cell : cells) row.append(cell) += csv_.separator();
    std::ranges::replace(row, '\r', '\n');
    if (row.find('\n') == std::string::npos) return false;
    const auto is_stop = [&](std::string_view line) {
      return angles_in(cut_at(csv_.separator(), line), columns_).has_value();
    };
    return std::ranges::count_if(cut_at('\n', row), is_stop) > 1;
  }

  bool are_sums(const std::array<Angle, 2>& angles) const {
    // A place called Total is on Earth, and is not the sum of the stops before it.
    if (std::abs(angles.back().degrees) > 90 || std::abs(angles.front().degrees) > 180) return true;
    return list_.stops.size() > 1 && std::abs(angles.front().degrees - sum_.lon) < 0.01 &&
           std::abs(angles.back().degrees - sum_.lat) < 0.01;
  }

  bool is_too_wide(CsvRow cells) const { return is_below_heading_ && cells.size() > columns_.heading_width; }

  std::string why_unreadable(CsvRow cells) const {
    if (is_too_wide(cells))
      return "it has more cells than the heading; is a comma in a name or a number without quotes?";
    const std::string_view lon = cell_at(cells, columns_.lon);
    const std::string_view lat = cell_at(cells, columns_.lat);
    if (lon.empty() && lat.empty()) {
      const auto first = std::ranges::find_if_not(cells, &std::string_view::empty);
      return fmt::format("{} has no coordinates; give them, or delete the row", quote(*first));
    }
    return why_no_place(cells, columns_);
  }

  // Without a heading for it, the first column with text, or else a number that leads the row.
  void choose_name_column(CsvRow cells) {
    const auto is_free = [&](std::size_t column) {
      return column != columns_.lon && column != columns_.lat &&
             (!is_below_heading_ || column < columns_.heading_width);
    };
    for (std::size_t i = 0; i < cells.size() && columns_.name == kNoColumn; ++i) {
      if (is_free(i) && has_letters(cells[i])) columns_.name = i;
    }
    if (columns_.name == kNoColumn && is_free(0) && !cells.front().empty()) columns_.name = 0;
  }

  void add_stop(CsvRow cells, std::array<Angle, 2> angles) {
    auto& [lon, lat] = angles;
    const bool is_lettered = lon.axis != Axis::kUnknown || lat.axis != Axis::kUnknown;
    if (is_lettered && lon.axis == lat.axis) return fault("it has two longitudes or two latitudes");
    if (lon.axis == Axis::kLatitude || lat.axis == Axis::kLongitude) {
      if (!columns_.is_order_guessed) return fault("by its letters, longitude and latitude are swapped");
      std::swap(lon, lat);
    }
    choose_name_column(cells);
    std::string name(cell_at(cells, columns_.name));
    if (name.empty()) name = std::to_string(list_.stops.size() + 1);
    if (const auto [first, is_new] = line_of_name_.emplace(name, csv_.line()); !is_new)
      note(fmt::format("{} is also the name in line {}; both stops are kept", quote(name), first->second));
    if (is_too_wide(cells) && columns_.name + 1 == columns_.heading_width)
      note(fmt::format("{} has no heading, and is not taken for a part of the name", quote(cells.back())));
    sum_ = {sum_.lon + lon.degrees, sum_.lat + lat.degrees};
    list_.stops.push_back({std::move(name),
                           {lon.degrees, lat.degrees},
                           csv_.line(),
                           columns_.is_order_guessed && !is_lettered,
                           std::string(cell_at(cells, columns_.street))});
  }

  void fault(std::string_view text) { list_.faults.push_back({csv_.line(), with_encoding_hint(text)}); }
  void note(std::string text) { list_.notes.push_back({csv_.line(), std::move(text)}); }

  CsvReader csv_;
  StopColumns columns_;
  StopList list_;
  bool is_below_heading_ = false;
  Coordinate sum_;
  std::map<std::string, std::size_t> line_of_name_;
};

// By the last heading before the first stop, or else by that stop.
std::optional<StopColumns> find_columns(std::string_view bytes, CsvDialect dialect) {
  std::optional<StopColumns> by_heading;
  std::optional<StopColumns> by_content;
  CsvReader csv(bytes, dialect);
  for (std::size_t row = 0; row < kRowsToSample && csv.next_row(); ++row) {
    if (by_heading && angles_in(csv.cells(), *by_heading)) return by_heading;
    if (!by_content) by_content = columns_by_content(csv.cells());
    const std::optional<StopColumns> columns = columns_by_heading(csv.cells(), csv.line());
    if (columns && (!by_heading || by_heading->is_one_cell() || !columns->is_one_cell())) by_heading = columns;
  }
  // "Location" may have headed addresses, or been a title.
  return by_heading && !(by_content && by_heading->is_order_guessed) ? by_heading : by_content;
}

// Names and decimal marks bring commas of their own, so the separator is the one by which most stops can be read.
StopList read_by_best_separator(std::string_view bytes, std::string_view encoding, bool may_unquote = true) {
  std::optional<std::pair<CsvDialect, StopColumns>> best;
  std::tuple<bool, std::size_t, bool> best_score;
  std::optional<Error> first_error;
  for (const char separator : {'\t', ';', ',', '|'}) {
    const CsvDialect dialect = {.separator = separator, .has_comments = false, .encoding = encoding};
    try {
      const std::optional<StopColumns> columns = find_columns(bytes, dialect);
      if (!columns) continue;
      const std::size_t stops = StopListReader(bytes, dialect, *columns).read(kRowsToSample).stops.size();
      const std::tuple score(stops > 0 && columns->heading_width > 0, stops, !columns->is_one_cell());
      if (best && score <= best_score) continue;
      best = {dialect, *columns};
      best_score = score;
    } catch (const Error& error) {
      if (!first_error) first_error = error;
    }
  }
  if (may_unquote && std::get<1>(best_score) == 0 && !first_error) {
    if (const std::optional<std::string> text = without_line_quotes(bytes, encoding))
      return read_by_best_separator(*text, "utf-8", false);
  }
  if (first_error && (!best || !std::get<0>(best_score))) throw Error(*first_error);
  if (best) return StopListReader(bytes, best->first, best->second).read(SIZE_MAX);
  CsvReader csv(bytes, {.encoding = encoding});
  if (!csv.next_row()) return {};
  throw csv.error("cannot tell where the coordinates are; head their columns lon and lat");
}

// A stray byte does no harm in a column that is passed over, but names go on into the table.
void fault_garbled_names(StopList& list) {
  for (const ListedStop& stop : list.stops) {
    if (is_garbled(stop.name) && list.faults.size() < kMostFaults)
      list.faults.push_back(
          {stop.line,
           fmt::format("the name {} has a byte of another encoding; retype it, or name the file's with --encoding",
                       quote(stop.name))});
  }
}

}  // namespace

StopList read_stop_list(const std::filesystem::path& file, std::string_view encoding) {
  const std::string bytes = read_file(file, kLargestListMib);
  try {
    StopList list = read_by_best_separator(bytes, encoding);
    const std::string text = decode_text(bytes, encoding).value_or("");
    list.is_plain_utf8 = text == bytes;
    // Sound UTF-8 means what it says, even if an earlier program has garbled it.
    if (!bytes.ends_with(text)) fault_garbled_names(list);
    return list;
  } catch (const Error& error) {
    throw Error(ErrorCode::kBadInput, fmt::format("{}: {}", file.string(), error.what()));
  }
}

}  // namespace waymark::cli
