#include <algorithm>
#include <set>

#include "engine/base/csv.h"
#include "engine/base/degrees.h"
#include "preprocess/logs/log_columns.h"
#include "preprocess/logs/log_parser.h"
#include "waymark/error.h"

namespace waymark {
namespace {

using namespace std::string_view_literals;

// A log is read a block at a time, so that its size does not matter.
constexpr std::size_t kBlockBytes = std::size_t{1} << 20U;
constexpr std::size_t kLongestRowBytes = 8 * kBlockBytes;
constexpr std::size_t kMostRowsAboveHeading = 30;

std::optional<Coordinate> place_in(const CsvReader& csv, const StopColumns& columns) {
  std::optional<std::array<Angle, 2>> angles;
  if (columns.is_one_cell()) {
    angles = parse_angle_pair(csv.cell(columns.lon));
    if (angles && columns.is_latitude_first) std::swap(angles->front(), angles->back());
  } else {
    const auto angle_at = [&](std::size_t column) {
      const std::optional<double> plain = parse_decimal(csv.cell(column));
      const std::string_view next = csv.cell(column + 1);
      const bool has_side = next.size() == 1 && "NSEW"sv.find(next) != std::string_view::npos && plain > 0;
      return plain && !has_side ? Angle{*plain}
                                : parse_angle(std::string(csv.cell(column)).append(has_side ? next : ""));
    };
    const std::optional<Angle> lon = angle_at(columns.lon);
    if (const std::optional<Angle> lat = angle_at(columns.lat); lon && lat) angles = {*lon, *lat};
  }
  if (!angles) return std::nullopt;
  if (angles->front().axis == Axis::kLatitude || angles->back().axis == Axis::kLongitude)
    std::swap(angles->front(), angles->back());
  return Coordinate{angles->front().degrees, angles->back().degrees};
}

class CsvLogParser final : public LogParser {
 public:
  CsvLogParser(FixMaker& fixes, std::string name, std::string encoding)
      : fixes_(fixes), file_name_(std::move(name)), encoding_(std::move(encoding)) {}

  void feed(std::string_view bytes) override {
    unread_.append(bytes);
    if (unread_.size() < kBlockBytes) return;
    const std::size_t end = end_of_last_row();
    if (end == 0 && unread_.size() > kLongestRowBytes)
      throw CsvReader::error_at(lines_before_ + 1, "a row does not end, or a quote is not closed");
    if (end == 0) return;
    // Each block begins as the file does, so that it is decoded alike.
    const std::string mark =
        unread_.substr(0, unread_.starts_with("\xFF\xFE") || unread_.starts_with("\xFE\xFF") ? 2 : 0);
    read_block(std::string_view(unread_).substr(0, end));
    unread_.replace(0, end, mark);
  }

  void finish() override {
    read_block(unread_);
    if (!columns_) throw no_heading();
  }

 private:
  static Error no_heading() {
    return {ErrorCode::kInvalidValue, "it has no heading with columns such as vehicle, time, lon and lat"};
  }

  // 0 if there is none.
  std::size_t end_of_last_row() const {
    const std::size_t width = std::string_view(unread_).substr(0, 64).find('\0') != std::string_view::npos ? 2 : 1;
    const bool is_big_endian = width == 2 && (unread_[0] == '\0' || unread_[0] == '\xFE');
    std::size_t end = 0;
    bool is_quoted = false;
    char before = '\n';
    for (std::size_t i = 0; i + width <= unread_.size(); i += width) {
      const bool is_ascii = width == 1 || unread_[is_big_endian ? i : i + 1] == '\0';
      const char letter = is_ascii ? unread_[is_big_endian ? i + 1 : i] : '?';
      if (!is_quoted && (before == '\n' || (before == '\r' && letter != '\n'))) end = i;
      // A quote within a cell, such as that of inches or seconds, opens nothing.
      if (letter == '"') is_quoted = !is_quoted && "\",;\t\r\n "sv.find(before) != std::string_view::npos;
      before = letter;
    }
    return end;
  }

  void read_block(std::string_view bytes) {
    CsvReader csv(bytes, {.separator = separator_, .encoding = encoding_, .lines_before = lines_before_});
    separator_ = csv.separator();
    for (std::size_t rows = 0; !columns_ && csv.next_row(); ++rows) {
      if (rows == kMostRowsAboveHeading) throw no_heading();
      columns_ = log_columns_in(csv.cells(), csv.line());
      if (columns_) take_id_if_it_repeats(bytes, *columns_, csv.line());
    }
    while (columns_ && csv.next_row()) read_row(csv, *columns_);
    lines_before_ = csv.lines_read();
  }

  void take_id_if_it_repeats(std::string_view bytes, LogColumns& columns, std::size_t heading_line) const {
    if (columns.vehicle != kNoColumn || columns.id == kNoColumn) return;
    std::set<std::string_view> ids;
    std::size_t rows = 0;
    CsvReader csv(bytes, {.separator = separator_, .encoding = encoding_});
    while (csv.next_row()) {
      if (csv.line() <= heading_line) continue;
      ids.insert(csv.cell(columns.id));
      ++rows;
    }
    if (2 * ids.size() <= rows) columns.vehicle = columns.id;
  }

  void read_row(const CsvReader& csv, LogColumns& columns) {
    FixSink& sink = fixes_.sink();
    const std::optional<Coordinate> place = place_in(csv, columns.place);
    // Files that were joined have their heading again, perhaps in another order.
    if (!place && columns_by_heading(csv.cells(), csv.line())) {
      const LogColumns before = std::exchange(columns, log_columns_in(csv.cells(), csv.line()).value_or(columns));
      if (before.vehicle == before.id && columns.vehicle == kNoColumn) columns.vehicle = columns.id;
      return;
    }
    if (csv.cells().size() > columns.place.heading_width)
      return sink.skip("it has more cells than the heading", csv.line());
    if (columns.vehicle != kNoColumn && csv.cell(columns.vehicle).empty())
      return sink.skip("it names no vehicle", csv.line());

    time_ = csv.cell(columns.time);
    if (columns.date != kNoColumn && time_.find(':') <= 2) time_.insert(0, " ").insert(0, csv.cell(columns.date));
    if (const std::size_t colon = time_.find(':');
        columns.is_utc && colon != std::string::npos && time_.find_first_of("ZzU+-", colon) == std::string::npos)
      time_ += 'Z';
    const bool is_named = columns.vehicle != kNoColumn;
    fixes_.add(sink.vehicle(is_named ? csv.cell(columns.vehicle) : file_name_, !is_named || columns.is_trip_number),
               place, time_, csv.line());
  }

  FixMaker& fixes_;
  std::string file_name_;
  std::string encoding_;
  std::string unread_;
  std::size_t lines_before_ = 0;
  char separator_ = 0;
  std::optional<LogColumns> columns_;
  std::string time_;
};

}  // namespace

std::unique_ptr<LogParser> csv_log_parser(FixMaker& fixes, std::string name, std::string encoding) {
  return std::make_unique<CsvLogParser>(fixes, std::move(name), std::move(encoding));
}

}  // namespace waymark
