#include "http/protocol/table_reply.h"

#include <fmt/format.h>

#include <algorithm>
#include <memory>
#include <numeric>
#include <thread>

#include "engine/base/stopwatch.h"
#include "engine/services/table_measures.h"
#include "http/protocol/route_json.h"

namespace waymark::http {
namespace {

// Takes the next part of a body, and may move from it.
using PartSink = std::function<bool(std::string&&)>;

// A row with the comma or bracket before it.
std::string json_row(std::span<const double> cells, bool is_first) {
  // Written to scratch memory first, so that each row is allocated once and no larger than it is.
  const auto scratch =
      std::make_unique_for_overwrite<char[]>((cells.size() + 1) * kLongestNumber);  // NOLINT(*-avoid-c-arrays)
  char* out = scratch.get();
  *out++ = is_first ? '[' : ',';
  *out++ = '[';
  out = write_tenths(out, cells);
  out[-1] = ']';
  return {scratch.get(), out};
}

std::string npy_row(std::span<const double> cells) {
  std::string row(cells.size() * sizeof(float), '\0');
  for (std::size_t i = 0; i < cells.size(); ++i) {
    const auto value = static_cast<float>(cells[i]);
    std::memcpy(&row[i * sizeof value], &value, sizeof value);
  }
  return row;
}

class TableBody {
 public:
  TableBody(const Router& router, const Call<TableRequest>& call, std::size_t buffered_cells, const Budget& budget)
      : table_(router.table_rows(call.request, budget)),
        options_(call.reply),
        measures_(call.request.measures),
        as_npy_(call.reply.format == "npy"),
        router_(router),
        rows_(table_.sources().size()),
        columns_(table_.destinations().size()),
        is_buffered_(rows_ * columns_ <= buffered_cells) {
    if (call.request.fallback_speed_mps && !as_npy_) estimated_.assign(rows_, std::vector<bool>(columns_));
  }

  bool is_buffered() const { return is_buffered_; }

  SearchStats stats() const { return table_.stats(); }

  // Roughly, while it is streamed.
  std::size_t bytes() const {
    constexpr std::size_t kBytesPerCell = 8;
    constexpr std::size_t kBytesPerPoint = 2000;
    return kBytesPerCell * slab_rows() * columns_ + kBytesPerPoint * (rows_ + columns_) +
           estimated_.size() * columns_ / 8;
  }

  std::size_t npy_length() const {
    return npy_header().size() + count_of(measures_) * rows_ * columns_ * sizeof(float);
  }

  bool write(const PartSink& sink) {
    if (is_buffered_) format_rows(0, rows_, measures_);
    if (!sink(as_npy_ ? npy_header() : json_head())) return false;
    for (std::size_t matrix = 0; matrix < kMatrices.size(); ++matrix) {
      if (includes(measures_, kMatrices[matrix].measure) && !write_matrix(matrix, sink)) return false;
    }
    return as_npy_ || write_json_tail(sink);
  }

 private:
  // Format version 1.0, padded so that the numbers start at a multiple of 64.
  std::string npy_header() const {
    constexpr std::size_t kTextLength = 118;
    const std::string text =
        fmt::format("{{'descr': '<f4', 'fortran_order': False, 'shape': ({}{}, {}), }}",
                    count_of(measures_) > 1 ? fmt::format("{}, ", count_of(measures_)) : "", rows_, columns_);
    return std::string("\x93NUMPY\x01\x00", 8) + static_cast<char>(kTextLength) + '\0' +
           fmt::format("{:<{}}\n", text, kTextLength - 1);
  }

  std::string json_head() const {
    JsonWriter json;
    json.raw(R"({"code":"Ok")");
    if (options_.waypoints) {
      write_waypoints(json.raw(R"(,"sources":)"), table_.sources(), options_);
      write_waypoints(json.raw(R"(,"destinations":)"), table_.destinations(), options_);
    }
    return json.take();
  }

  // One matrix follows the other. A streamed table is searched once for each, rather than held in memory.
  bool write_matrix(std::size_t matrix, const PartSink& sink) {
    if (!as_npy_ && !sink(fmt::format(R"(,"{}":)", kMatrices[matrix].name))) return false;
    for (std::size_t first = 0; first < rows_; first += slab_rows()) {
      if (!is_buffered_) format_rows(first, std::min(slab_rows(), rows_ - first), kMatrices[matrix].measure);
      for (std::string& row : in_hand_[matrix]) {
        if (!sink(std::exchange(row, {}))) return false;
      }
    }
    return as_npy_ || sink("]");
  }

  // Enough rows to keep every core busy, within a bound on memory.
  std::size_t slab_rows() const {
    constexpr std::size_t kRowsPerCore = 64;
    constexpr std::size_t kMostCells = 10'000'000;
    if (is_buffered_) return rows_;
    return std::min(kRowsPerCore * std::max(1U, std::thread::hardware_concurrency()), 1 + kMostCells / columns_);
  }

  void format_rows(std::size_t first, std::size_t count, Measures measures) {
    for (std::vector<std::string>& rows : in_hand_) rows.resize(count);
    table_.compute(first, count, measures, [&](const TableRow& row) {
      for (std::size_t matrix = 0; matrix < kMatrices.size(); ++matrix) {
        if (const std::span<const double> cells = row.*kMatrices[matrix].row; !cells.empty())
          in_hand_[matrix][row.index - first] = as_npy_ ? npy_row(cells) : json_row(cells, row.index == 0);
      }
      if (estimated_.empty()) return;
      for (const std::size_t column : row.fallback_columns) estimated_[row.index][column] = true;
    });
  }

  bool write_json_tail(const PartSink& sink) const {
    JsonWriter json;
    if (!estimated_.empty()) {
      json.raw(R"(,"fallback_speed_cells":[)");
      std::string_view opening = "[";
      for (std::size_t row = 0; row < rows_; ++row) {
        for (std::size_t column = 0; column < columns_; ++column) {
          if (!estimated_[row][column]) continue;
          json.raw(std::exchange(opening, ",[")).count(row).raw(",").count(column).raw("]");
        }
        if (!sink(json.take())) return false;
      }
      json.raw("]");
    }
    if (options_.stats) write_stats(json, table_.stats(), {stopwatch_.seconds(), router_});
    return sink(json.raw("}").take());
  }

  Stopwatch stopwatch_;
  TableRows table_;
  ReplyOptions options_;
  Measures measures_;
  bool as_npy_;
  Router router_;
  std::size_t rows_;
  std::size_t columns_;
  bool is_buffered_;
  std::array<std::vector<std::string>, kMatrices.size()> in_hand_;  // Rows, formatted.
  std::vector<std::vector<bool>> estimated_;  // Empty if there is no list of fallback cells to write.
};

}  // namespace

Reply table_reply(const Router& router, const Call<TableRequest>& call, std::size_t buffered_cells,
                  const Budget& budget, const std::function<void(SearchStats)>& on_done) {
  const auto body = std::make_shared<TableBody>(router, call, buffered_cells, budget);
  const bool as_npy = call.reply.format == "npy";
  Reply reply;
  if (as_npy) reply.content_type = "application/octet-stream";
  if (!body->is_buffered()) {
    if (as_npy) reply.length = body->npy_length();
    reply.stream = [body, on_done](const BodySink& sink) {
      const bool is_whole = body->write([&](std::string&& part) { return sink(part); });
      if (on_done) on_done(body->stats());
      return is_whole;
    };
    reply.stream_bytes = body->bytes();
    reply.stream_works = true;
    return reply;
  }
  std::vector<std::string> parts;
  std::size_t length = 0;
  body->write([&](std::string&& part) {
    length += parts.emplace_back(std::move(part)).size();
    return true;
  });
  if (on_done) on_done(body->stats());
  reply.length = reply.stream_bytes = length;
  reply.stream = [parts = std::move(parts)](const BodySink& sink) {
    return std::ranges::all_of(parts, std::cref(sink));
  };
  return reply;
}

}  // namespace waymark::http
