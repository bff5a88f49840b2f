#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <string>
#include <utility>
#include <vector>

#include "cli/pair_list.h"
#include "engine/base/csv.h"
#include "engine/base/encoding.h"
#include "engine/base/utf8.h"
#include "tests/fuzz/targets.h"
#include "waymark/traffic.h"

namespace waymark::fuzz {
namespace {

using Rows = std::vector<std::vector<std::string>>;

std::size_t most_lines(std::string_view bytes) {
  return 1 + std::ranges::count(bytes, '\n') + std::ranges::count(bytes, '\r');
}

// Text comes out as UTF-8, and what was that already stays as it is.
void check_decoding(std::string_view bytes) {
  const std::optional<std::string> text = decode_text(bytes);
  if (text) require(valid_utf8(*text) == *text && text->find('\0') == std::string::npos);
  if (valid_utf8(bytes) == bytes && bytes.find('\0') == std::string_view::npos)
    require(text == bytes.substr(bytes.starts_with("\uFEFF") ? 3 : 0));
}

// Nothing if the file is refused.
std::optional<Rows> rows_of(std::string_view bytes) {
  try {
    Rows rows;
    for (CsvReader csv(bytes); csv.next_row();) rows.emplace_back(csv.cells().begin(), csv.cells().end());
    return rows;
  } catch (const Error& error) {
    require_error(error, ErrorCode::kInvalidValue);
    return std::nullopt;
  }
}

// Cells are text, and survive being saved in quotes and read again.
void check_cells(std::string_view bytes) {
  const std::optional<Rows> rows = rows_of(bytes);
  if (!rows) return;
  std::string saved = "sep=,\n";
  for (const std::vector<std::string>& row : *rows) {
    require(!row.empty() && !row.back().empty());
    for (const std::string& cell : row) {
      require(valid_utf8(cell) == cell);
      saved += '"';
      for (const char letter : cell) saved.append(letter == '"' ? 2 : 1, letter);
      saved += "\",";
    }
    saved.back() = '\n';
  }
  require(rows_of(saved) == rows);
}

std::string in_plain_form(const std::vector<LiveSpeed>& speeds) {
  constexpr std::array kDirections = {"both", "forward", "backward"};
  std::string text = "from,to,way,direction,speed\n";
  for (const LiveSpeed& speed : speeds) {
    if (const auto* way = std::get_if<Way>(&speed.road)) {
      text += fmt::format(",,{},{},", way->id, kDirections.at(static_cast<std::size_t>(way->direction)));
    } else {
      text += fmt::format("{},{},,,", std::get<NodePair>(speed.road).from, std::get<NodePair>(speed.road).to);
    }
    text += speed.speed_kmh ? fmt::format("{}\n", *speed.speed_kmh) : "clear\n";
  }
  return text;
}

}  // namespace

void fuzz_traffic(std::string_view bytes) {
  check_decoding(bytes);
  check_cells(bytes);
  std::vector<LiveSpeed> speeds;
  try {
    speeds = parse_traffic_csv(bytes);
  } catch (const Error& error) {
    require_error(error, ErrorCode::kInvalidValue);
    return require(std::string_view(error.what()).starts_with("line "));
  }
  std::size_t line = 0;
  for (const LiveSpeed& speed : speeds) {
    require(std::exchange(line, speed.line) < speed.line);
    require(std::isfinite(speed.speed_kmh.value_or(0)) && speed.speed_kmh.value_or(0) >= 0);
    require(!speed.expires || speed.expires->time_since_epoch() > -std::chrono::days(1));
  }
  require(line <= most_lines(bytes));
  const std::string plain = in_plain_form(speeds);
  require(in_plain_form(parse_traffic_csv(plain)) == plain);
}

void fuzz_pairs(std::string_view bytes) {
  std::size_t line = 0;
  std::size_t count = 0;
  try {
    const cli::PairList list =
        cli::read_pair_list(file_holding(bytes), {}, [&](std::span<const cli::ListedPair> pairs) {
          for (const cli::ListedPair& pair : pairs) {
            require(std::exchange(line, pair.line) < pair.line);
            for (const Point& end : pair.ends) require(is_finite(end.location) || std::isnan(end.location.lon));
            require((is_finite(pair.ends[0].location) || is_finite(pair.ends[1].location)) &&
                    valid_utf8(pair.id) == pair.id);
          }
          count += pairs.size();
        });
    require(count == list.count && line <= most_lines(bytes));
    for (const cli::Remark& fault : list.faults) require_readable(fault.text);
  } catch (const Error& error) {
    require_error(error, ErrorCode::kBadInput);
  }
}

void fuzz_stops(std::string_view bytes) {
  try {
    const auto [stops, faults, notes, is_plain_utf8] = cli::read_stop_list(file_holding(bytes));
    std::size_t line = 0;
    for (const cli::ListedStop& stop : stops) {
      require(std::exchange(line, stop.line) < stop.line);
      require(is_finite(stop.place) && !stop.name.empty() && valid_utf8(stop.name) == stop.name);
    }
    require(line <= most_lines(bytes));
    for (const cli::Remark& fault : faults) require_readable(fault.text);
    for (const cli::Remark& note : notes) require_readable(note.text);
  } catch (const Error& error) {
    require_error(error, ErrorCode::kBadInput);
  }
}

}  // namespace waymark::fuzz
