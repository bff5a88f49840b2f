#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "cli/output_file.h"
#include "cli/query.h"
#include "cli/stop_check.h"
#include "engine/base/csv.h"
#include "http/json.h"
#include "http/settings.h"
#include "http/table_reply.h"

namespace waymark::cli {
namespace {

constexpr std::size_t kRowsAtOnce = 128;

// A spreadsheet would run a cell that starts like a formula. Where it splits at semicolons, a cell starts after each.
std::string csv_text(std::string_view text) {
  std::string cell;
  bool starts_cell = true;
  for (const char letter : printable(text)) {
    if (starts_cell && std::string_view("=+-@").find(letter) != std::string_view::npos) cell += '\'';
    starts_cell = letter == ';' || (starts_cell && (letter == ' ' || letter == '"'));
    cell.append(letter == '"' ? 2 : 1, letter);
  }
  return cell.find_first_of(",;\"") == std::string::npos ? cell : '"' + cell + '"';
}

// A trip without a route has an empty cell.
void append_cell(std::string& line, std::span<const double> row, std::size_t column) {
  if (row.empty()) return;
  std::array<char, http::kLongestNumber> digits{};
  line += ',';
  if (std::isfinite(row[column])) line.append(digits.data(), http::write_tenths(digits.data(), row[column]));
}

std::string csv_lines(const TableRow& row, std::span<const std::string> names, bool is_wide) {
  std::string text = is_wide ? names[row.index] : "";
  for (std::size_t column = 0; column < names.size(); ++column) {
    if (!is_wide) text.append(names[row.index]).append(",").append(names[column]);
    append_cell(text, row.durations_s, column);
    append_cell(text, row.distances_m, column);
    if (!is_wide || column + 1 == names.size()) text += '\n';
  }
  return text;
}

void write_csv(const TableRows& table, Measures measures, std::span<const ListedStop> stops, bool is_wide,
               OutputFile& output) {
  std::vector<std::string> names;
  for (const ListedStop& stop : stops) names.push_back(csv_text(stop.name));
  std::string heading = is_wide ? "" : "from,to,";
  if (measures != Measures::kDistances) heading += "duration_s";
  if (measures != Measures::kDurations) heading += measures == Measures::kBoth ? ",distance_m" : "distance_m";
  for (const std::string& name : std::span(names).first(is_wide ? names.size() : 0)) heading += ',' + name;
  output.write(heading + '\n');
  for (std::size_t first = 0; first < names.size(); first += kRowsAtOnce) {
    std::vector<std::string> rows(std::min(kRowsAtOnce, names.size() - first));
    table.compute(first, rows.size(), measures,
                  [&](const TableRow& row) { rows[row.index - first] = csv_lines(row, names, is_wide); });
    for (const std::string& row : rows) output.write(row);
  }
}

// The server's reply. JSON gets the stops' names too.
void write_reply(const Router& router, const http::TableCall& call, std::span<const ListedStop> stops,
                 OutputFile& output) {
  std::size_t skipped = 0;
  if (!call.as_npy) {
    http::JsonWriter json;
    output.write(
        json.raw(R"({"names":)").array(stops, [&](const ListedStop& stop) { json.string(stop.name); }).raw(",").take());
    skipped = 1;  // The reply's own brace.
  }
  http::table_reply(router, call, http::Settings().max_buffered_cells).stream([&](std::string_view part) {
    output.write(part.substr(std::exchange(skipped, 0)));
    return true;
  });
  if (!call.as_npy) output.write("\n");
}

std::string format_of(const TableArguments& arguments) {
  if (!arguments.format.empty()) return arguments.format;
  const std::string suffix = plain_heading(std::filesystem::path(arguments.output).extension().string());
  if (suffix == "xlsx" || suffix == "xls" || suffix == "ods")
    throw UsageError("workbooks are not written; name the output .csv, which spreadsheets open");
  return suffix == "json" || suffix == "npy" ? suffix : "long";
}

}  // namespace

void run_table(const TableArguments& arguments) {
  const std::string format = format_of(arguments);
  if (std::error_code error; std::filesystem::equivalent(arguments.stops_file, arguments.output, error))
    throw UsageError("the output would replace the list of stops");
  StopList list = read_stop_list(arguments.stops_file);
  const std::vector<ListedStop>& stops = list.stops;

  // The real points follow once they are checked, which gives better messages.
  http::ServiceUrl url = as_url("table", arguments, std::vector<Point>(std::max<std::size_t>(stops.size(), 2)));
  if (format != "wide") url.options.insert(url.options.begin(), {"annotations", "duration,distance"});
  url.options.push_back({"generate_hints", "false"});
  if (format == "npy") url.format = "npy";
  http::TableCall call = http::parse_table_call(std::move(url));
  if (format == "wide" && call.request.measures == Measures::kBoth)
    throw UsageError("a wide table holds durations or distances, not both");

  const Router router = open_router(arguments);
  check_stops(router, call.request, arguments, list);
  std::ranges::transform(stops, call.request.points.begin(), &ListedStop::place);
  OutputFile output(arguments.output);
  if (format == "json" || format == "npy") {
    write_reply(router, call, stops, output);
  } else {
    write_csv(router.table_rows(call.request), call.request.measures, stops, format == "wide", output);
  }
  output.commit();
}

}  // namespace waymark::cli
