#include "cli/table_csv.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "cli/query.h"
#include "cli/text.h"
#include "engine/services/table_measures.h"
#include "http/protocol/json.h"

namespace waymark::cli {
namespace {

constexpr std::size_t kRowsAtOnce = 128;

std::string csv_heading(Measures measures, std::span<const std::string> names, CsvStyle style) {
  std::vector<std::string_view> cells;
  if (!style.is_wide) cells = {"from", "to"};
  for (const Matrix& matrix : kMatrices) {
    if (includes(measures, matrix.measure)) cells.push_back(matrix.column);
  }
  if (style.is_wide) cells.insert(cells.end(), names.begin(), names.end());
  std::string line;
  for (const std::string_view cell : cells) line.append(cell).push_back(style.separator);
  line.back() = '\n';
  return line;
}

std::string csv_lines(const TableRow& row, const std::string& source, std::span<const std::string> destinations,
                      CsvStyle style) {
  std::string text = style.is_wide ? source : "";
  for (std::size_t column = 0; column < destinations.size(); ++column) {
    if (!style.is_wide) text.append(source).append(1, style.separator).append(destinations[column]);
    for (const Matrix& matrix : kMatrices) {
      if (const std::span<const double> cells = row.*matrix.row; !cells.empty())
        append_number(text, cells[column], style.separator);
    }
    if (!style.is_wide || column + 1 == destinations.size()) text += '\n';
  }
  return text;
}

std::vector<std::string> name_cells(std::span<const ListedStop> stops, char separator) {
  std::vector<std::string> names;
  for (const ListedStop& stop : stops) names.push_back(csv_text(stop.name, separator));
  return names;
}

}  // namespace

// Excel needs the mark, and many programs trip over it. The list's own encoding tells which will read the file.
CsvStyle csv_style(const std::filesystem::path& output, bool is_list_plain_utf8) {
  return {suffix_of(output) == "tsv" ? '\t' : ',', !output.empty() && !is_list_plain_utf8};
}

bool is_ascii(std::string_view text) {
  return std::ranges::all_of(text, [](unsigned char byte) { return byte < 0x80; });
}

void append_number(std::string& line, double number, char separator) {
  std::array<char, http::kLongestNumber> digits{};
  line += separator;
  if (std::isfinite(number)) line.append(digits.data(), http::write_tenths(digits.data(), number));
}

void write_csv(const TableRows& table, Measures measures, std::span<const ListedStop> sources,
               std::span<const ListedStop> destinations, CsvStyle style, OutputFile& output) {
  const std::vector<std::string> from = name_cells(sources, style.separator);
  const std::vector<std::string> to = name_cells(destinations, style.separator);
  if (style.marks_utf8 && (!std::ranges::all_of(from, is_ascii) || !std::ranges::all_of(to, is_ascii)))
    output.write(kUtf8Mark);
  output.write(csv_heading(measures, to, style));
  for (std::size_t first = 0; first < from.size(); first += kRowsAtOnce) {
    std::vector<std::string> rows(std::min(kRowsAtOnce, from.size() - first));
    table.compute(first, rows.size(), measures,
                  [&](const TableRow& row) { rows[row.index - first] = csv_lines(row, from[row.index], to, style); });
    for (const std::string& row : rows) output.write(row);
  }
}

}  // namespace waymark::cli
