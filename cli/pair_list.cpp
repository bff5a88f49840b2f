#include "cli/pair_list.h"

#include <fmt/format.h>

#include <algorithm>
#include <fstream>

#include "cli/pair_columns.h"
#include "engine/base/csv.h"
#include "engine/base/csv_blocks.h"
#include "engine/base/encoding.h"
#include "engine/base/timestamp.h"
#include "engine/base/utf8.h"

namespace waymark::cli {
namespace {

constexpr std::size_t kMostRowsAbovePairs = 30;
constexpr std::size_t kMostPairFaults = 20;

// How to read the rows of a file.
struct PairLayout {
  char separator;
  PairColumns columns;
  bool has_line_quotes = false;
};

bool is_blank(CsvRow cells, const StopColumns& end) {
  return cell_at(cells, end.lon).empty() && cell_at(cells, end.lat).empty();
}

// A geocoder leaves one blank if it does not find the address.
bool has_places(CsvRow cells, const PairColumns& columns) {
  const auto& [origin, destination] = columns.ends;
  if (!angles_in(cells, origin)) return is_blank(cells, origin) && angles_in(cells, destination);
  return angles_in(cells, destination) || is_blank(cells, destination);
}

// Names and decimal marks bring commas of their own, so a separator that shows a heading goes before any other.
std::optional<PairLayout> find_layout(std::string_view bytes, std::string_view encoding) {
  std::optional<PairLayout> by_content;
  std::optional<Error> first_error;
  for (const char separator : {'\t', ';', ',', '|'}) {
    try {
      CsvReader csv(bytes, {.separator = separator, .has_comments = false, .encoding = encoding});
      for (std::size_t row = 0; row < kMostRowsAbovePairs && csv.next_row(); ++row) {
        if (const auto columns = pair_columns_by_content(csv.cells())) {
          if (!by_content) by_content = {separator, *columns};
        } else if (const auto headed = pair_columns_by_heading(csv.cells(), csv.line())) {
          return PairLayout{separator, *headed};
        }
      }
    } catch (const Error& error) {
      if (!first_error) first_error = error;
    }
  }
  if (first_error && !by_content) throw Error(*first_error);
  return by_content;
}

Time time_in(CsvRow cells, const PairColumns& columns) {
  const std::string_view clock = cell_at(cells, columns.time);
  const std::string text = in_iso_order(clock.empty() ? std::string(cell_at(cells, columns.date))
                                                      : with_date(clock, cell_at(cells, columns.date)));
  if (text.find('/') != std::string::npos)
    throw Error(ErrorCode::kInvalidValue,
                fmt::format("{} may have its day or its month first; write it like 2030-05-07", quote(text)));
  return parse_time(text);
}

class PairListReader {
 public:
  PairListReader(std::string_view encoding, const std::function<void(std::span<ListedPair>)>& on_pairs)
      : encoding_(encoding), on_pairs_(on_pairs) {}

  PairList read(std::istream& file) && {
    CsvBlocks blocks(
        [this](std::string_view bytes, std::size_t lines_before) { return read_block(bytes, lines_before); });
    for (std::array<char, 1U << 16U> part{}; file && list_.faults.size() < kMostPairFaults;)
      blocks.feed({part.data(), static_cast<std::size_t>(file.read(part.data(), part.size()).gcount())});
    if (!file.eof() && list_.faults.empty()) throw Error(ErrorCode::kBadInput, std::generic_category().message(errno));
    if (file.eof()) blocks.finish();
    return std::move(list_);
  }

 private:
  PairLayout choose_layout(std::string_view bytes) {
    list_.is_plain_utf8 = decode_text(bytes, encoding_) == bytes;
    if (std::optional<PairLayout> layout = find_layout(bytes, encoding_)) return *layout;
    const std::optional<std::string> text = without_line_quotes(bytes, encoding_);
    if (std::optional<PairLayout> layout = text ? find_layout(*text, "utf-8") : std::nullopt)
      return {layout->separator, layout->columns, true};
    throw CsvReader::error_at(
        1, "cannot tell where the places are; head their columns from_lon, from_lat, to_lon and to_lat");
  }

  std::size_t read_block(std::string_view bytes, std::size_t lines_before) {
    if (lines_before == 0) layout_ = choose_layout(bytes);
    const std::optional<std::string> text =
        layout_.has_line_quotes ? without_line_quotes(bytes, encoding_) : std::nullopt;
    CsvReader csv(text ? *text : bytes, {layout_.separator, false, text ? "utf-8" : encoding_, lines_before});
    layout_.separator = csv.separator();
    pairs_.clear();
    while (list_.faults.size() < kMostPairFaults && csv.next_row()) {
      try {
        read_row(csv);
      } catch (const Error& fault) {
        list_.faults.push_back({csv.line(), with_encoding_hint(fault.what())});
      }
    }
    on_pairs_(pairs_);
    return csv.lines_read();
  }

  static Error malformed(const std::string& cause) { return {ErrorCode::kInvalidValue, cause}; }

  void read_row(const CsvReader& csv) {
    const CsvRow cells = csv.cells();
    const PairColumns& columns = layout_.columns;
    const bool is_comment = cells.front().starts_with("# ");
    if (!has_places(cells, columns)) return read_other_row(cells, csv.line(), is_comment);
    if (is_comment) throw malformed("it may be a pair or a comment; delete the row, or its #");
    if (columns.has_heading && !is_below_heading_)
      throw malformed("it looks like a pair, but stands above the heading");
    if (cells.size() > columns.width) throw too_wide();
    if (csv.spans_lines() && std::ranges::any_of(cells, [&](std::string_view cell) {
          return std::ranges::count(cell, csv.separator()) + 1 >= std::ssize(cells);
        }))
      throw malformed("a quote opens here, and closes only after the next pair");

    ListedPair pair = {
        columns.id == kNoColumn ? std::to_string(list_.count + 1) : std::string(cell_at(cells, columns.id)),
        {end_in(cells, columns.ends[0]), end_in(cells, columns.ends[1])},
        {},
        csv.line()};
    if (!list_.is_plain_utf8 && is_garbled(pair.id))
      throw malformed(fmt::format("the id {} has a byte of another encoding", quote(pair.id)));
    if (!cell_at(cells, columns.time).empty() || !cell_at(cells, columns.date).empty()) {
      (columns.is_arrival ? pair.timing.arrive_by : pair.timing.depart_at) = time_in(cells, columns);
      list_.has_times = true;
    }
    pairs_.push_back(std::move(pair));
    ++list_.count;
  }

  static Error too_wide() {
    return malformed("it has more cells than the first row; is a comma in a name or a number without quotes?");
  }

  // Files that were joined have their heading again, perhaps in another order.
  void read_other_row(CsvRow cells, std::size_t line, bool is_comment) {
    if (std::optional<PairColumns> headed = pair_columns_by_heading(cells, line)) {
      if (!std::exchange(is_below_heading_, true)) {
        for (const std::string& note : headed->notes) list_.notes.push_back({line, note});
      }
      layout_.columns = std::move(*headed);
      return;
    }
    const PairColumns& columns = layout_.columns;
    const auto is_unreadable = [&](const StopColumns& end) { return !angles_in(cells, end); };
    const bool is_title =
        !is_below_heading_ && list_.count == 0 && std::ranges::none_of(cells, [](std::string_view cell) {
          return parse_angle_pair(cell) || !parse_angle(cell).value_or(Angle{.is_whole = true}).is_whole;
        });
    if (is_title && !is_comment && !columns.has_heading)
      list_.notes.push_back({line, fmt::format("{} is taken for a title", quote(cells.front()))});
    if (is_comment || is_title) return;
    if (cells.size() > columns.width) throw too_wide();
    throw malformed(why_no_place(cells, *std::ranges::find_if(columns.ends, is_unreadable)));
  }

  Point end_in(CsvRow cells, const StopColumns& columns) {
    if (is_blank(cells, columns)) return {NAN, NAN};
    auto [lon, lat] = angles_in(cells, columns).value_or(std::array<Angle, 2>());
    const bool is_lettered = lon.axis != Axis::kUnknown || lat.axis != Axis::kUnknown;
    if (is_lettered && lon.axis == lat.axis) throw malformed("a place has two longitudes or two latitudes");
    if (lon.axis == Axis::kLatitude || lat.axis == Axis::kLongitude) std::swap(lon, lat);
    list_.is_order_guessed |= columns.is_order_guessed && !is_lettered;
    Point point(lon.degrees, lat.degrees);
    point.street = cell_at(cells, columns.street);
    return point;
  }

  std::string_view encoding_;
  const std::function<void(std::span<ListedPair>)>& on_pairs_;
  PairLayout layout_{};
  bool is_below_heading_ = false;
  std::vector<ListedPair> pairs_;
  PairList list_;
};

}  // namespace

PairList read_pair_list(const std::filesystem::path& file, std::string_view encoding,
                        const std::function<void(std::span<ListedPair>)>& on_pairs) {
  std::ifstream stream(file, std::ios::binary);
  try {
    return PairListReader(encoding, on_pairs).read(stream);
  } catch (const Error& error) {
    if (error.code() != ErrorCode::kInvalidValue && error.code() != ErrorCode::kBadInput) throw;
    throw Error(ErrorCode::kBadInput, fmt::format("{}: {}", file.string(), error.what()));
  }
}

}  // namespace waymark::cli
