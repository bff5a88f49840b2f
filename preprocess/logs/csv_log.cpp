#include <algorithm>
#include <set>

#include "engine/base/csv.h"
#include "engine/base/csv_blocks.h"
#include "engine/base/timestamp.h"
#include "preprocess/logs/log_columns.h"
#include "preprocess/logs/log_parser.h"
#include "waymark/error.h"

namespace waymark {
namespace {

constexpr std::size_t kMostRowsAboveHeading = 30;

std::optional<Coordinate> place_in(const CsvReader& csv, const StopColumns& columns) {
  std::optional<std::array<Angle, 2>> angles = angles_in(csv.cells(), columns);
  if (!angles) return std::nullopt;
  if (angles->front().axis == Axis::kLatitude || angles->back().axis == Axis::kLongitude)
    std::swap(angles->front(), angles->back());
  return Coordinate{angles->front().degrees, angles->back().degrees};
}

class CsvLogParser final : public LogParser {
 public:
  CsvLogParser(FixMaker& fixes, std::string name, std::string encoding)
      : fixes_(fixes), file_name_(std::move(name)), encoding_(std::move(encoding)) {}

  void feed(std::string_view bytes) override { blocks_.feed(bytes); }

  void finish() override {
    blocks_.finish();
    if (!columns_) throw no_heading();
  }

 private:
  static Error no_heading() {
    return {ErrorCode::kInvalidValue, "it has no heading with columns such as vehicle, time, lon and lat"};
  }

  std::size_t read_block(std::string_view bytes, std::size_t lines_before) {
    lines_before_ = lines_before;
    CsvReader csv(bytes, {.separator = separator_, .encoding = encoding_, .lines_before = lines_before_});
    separator_ = csv.separator();
    for (std::size_t rows = 0; !columns_ && csv.next_row(); ++rows) {
      if (rows == kMostRowsAboveHeading) throw no_heading();
      columns_ = log_columns_in(csv.cells(), csv.line());
      if (!columns_ || columns_->vehicle != kNoColumn) continue;
      const auto id =
          std::ranges::find_if(columns_->ids, [&](std::size_t column) { return repeats(column, bytes, csv.line()); });
      if (id != columns_->ids.end()) columns_->vehicle = *id;
    }
    while (columns_ && csv.next_row()) read_row(csv, *columns_);
    return csv.lines_read();
  }

  bool repeats(std::size_t column, std::string_view bytes, std::size_t heading_line) const {
    std::set<std::string_view> values;
    std::size_t rows = 0;
    CsvReader csv(bytes, {.separator = separator_, .encoding = encoding_, .lines_before = lines_before_});
    while (csv.next_row()) {
      if (csv.line() <= heading_line || csv.cell(column).empty()) continue;
      values.insert(csv.cell(column));
      ++rows;
    }
    return rows > 0 && 2 * values.size() <= rows;
  }

  // Leaves the row's time in `time_`. False if it is in a zone that cannot be used.
  bool join_time(const CsvReader& csv, const LogColumns& columns) {
    time_ = with_date(csv.cell(columns.time), csv.cell(columns.date));
    const std::size_t colon = time_.find(':');
    if (colon == std::string::npos || time_.find_first_of("ZzU+-", colon) != std::string::npos) return true;
    const std::string_view zone = csv.cell(columns.zone);
    const std::string offset = zone.empty() || !columns.offset.empty() ? columns.offset : offset_in(zone);
    if (zone.find('/') != std::string_view::npos && columns.offset.empty()) return zone == fixes_.zone_name();
    time_ += offset;
    return zone.empty() || !offset.empty();
  }

  void read_row(const CsvReader& csv, LogColumns& columns) {
    FixSink& sink = fixes_.sink();
    const std::optional<Coordinate> place = place_in(csv, columns.place);
    // Files that were joined have their heading again, perhaps in another order.
    if (!place && columns_by_heading(csv.cells(), csv.line())) {
      const LogColumns before = std::exchange(columns, log_columns_in(csv.cells(), csv.line()).value_or(columns));
      const auto id = static_cast<std::size_t>(std::ranges::find(before.ids, before.vehicle) - before.ids.begin());
      if (columns.vehicle == kNoColumn && id < std::min(before.ids.size(), columns.ids.size()))
        columns.vehicle = columns.ids[id];
      return;
    }
    if (csv.cells().size() > columns.place.heading_width)
      return sink.skip("it has more cells than the heading", csv.line());
    if (columns.vehicle != kNoColumn && csv.cell(columns.vehicle).empty())
      return sink.skip("it names no vehicle", csv.line());

    if (!join_time(csv, columns)) return sink.skip("its time zone is neither an offset nor the dataset's", csv.line());
    const bool is_named = columns.vehicle != kNoColumn;
    fixes_.add(sink.vehicle(is_named ? csv.cell(columns.vehicle) : file_name_, !is_named || columns.is_trip_number),
               place, time_, csv.line());
  }

  FixMaker& fixes_;
  std::string file_name_;
  std::string encoding_;
  CsvBlocks blocks_{
      [this](std::string_view bytes, std::size_t lines_before) { return read_block(bytes, lines_before); }};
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
