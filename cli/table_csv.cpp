#include "cli/table_csv.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "cli/text.h"
#include "engine/base/utf8.h"
#include "http/protocol/json.h"

namespace waymark::cli {
namespace {

constexpr std::size_t kRowsAtOnce = 128;

std::string csv_heading(Measures measures, std::span<const std::string> names, CsvStyle style) {
  std::vector<std::string_view> cells;
  if (!style.is_wide) cells = {"from", "to"};
  if (measures != Measures::kDistances) cells.emplace_back("duration_s");
  if (measures != Measures::kDurations) cells.emplace_back("distance_m");
  if (style.is_wide) cells.insert(cells.end(), names.begin(), names.end());
  std::string line;
  for (const std::string_view cell : cells) line.append(cell).push_back(style.separator);
  line.back() = '\n';
  return line;
}

// A trip without a route has an empty cell.
void append_cell(std::string& line, std::span<const double> row, std::size_t column, char separator) {
  if (row.empty()) return;
  std::array<char, http::kLongestNumber> digits{};
  line += separator;
  if (std::isfinite(row[column])) line.append(digits.data(), http::write_tenths(digits.data(), row[column]));
}

std::string csv_lines(const TableRow& row, std::span<const std::string> names, CsvStyle style) {
  std::string text = style.is_wide ? names[row.index] : "";
  for (std::size_t column = 0; column < names.size(); ++column) {
    if (!style.is_wide) text.append(names[row.index]).append(1, style.separator).append(names[column]);
    append_cell(text, row.durations_s, column, style.separator);
    append_cell(text, row.distances_m, column, style.separator);
    if (!style.is_wide || column + 1 == names.size()) text += '\n';
  }
  return text;
}

bool is_ascii(std::string_view text) {
  return std::ranges::all_of(text, [](unsigned char byte) { return byte < 0x80; });
}

}  // namespace

void write_csv(const TableRows& table, Measures measures, std::span<const ListedStop> stops, CsvStyle style,
               OutputFile& output) {
  std::vector<std::string> names;
  for (const ListedStop& stop : stops) names.push_back(csv_text(stop.name, style.separator));
  if (style.marks_utf8 && !std::ranges::all_of(names, is_ascii)) output.write("\xEF\xBB\xBF");
  output.write(csv_heading(measures, names, style));
  for (std::size_t first = 0; first < names.size(); first += kRowsAtOnce) {
    std::vector<std::string> rows(std::min(kRowsAtOnce, names.size() - first));
    table.compute(first, rows.size(), measures,
                  [&](const TableRow& row) { rows[row.index - first] = csv_lines(row, names, style); });
    for (const std::string& row : rows) output.write(row);
  }
}

}  // namespace waymark::cli
