#include <algorithm>
#include <utility>

#include "cli/query.h"
#include "cli/stop_check.h"
#include "cli/table_csv.h"
#include "engine/base/csv.h"
#include "engine/base/output_file.h"
#include "http/protocol/json.h"
#include "http/protocol/table_reply.h"

namespace waymark::cli {
namespace {

// The server's reply. JSON gets the stops' names too.
void write_reply(const Router& router, const http::Call<TableRequest>& call, std::span<const ListedStop> stops,
                 OutputFile& output) {
  const bool is_json = call.reply.format.empty();
  std::size_t skipped = 0;
  if (is_json) {
    http::JsonWriter json;
    output.write(
        json.raw(R"({"names":)").array(stops, [&](const ListedStop& stop) { json.string(stop.name); }).raw(",").take());
    skipped = 1;  // The reply's own brace.
  }
  http::table_reply(router, call, http::kUsualBufferedCells).stream([&](std::string_view part) {
    output.write(part.substr(std::exchange(skipped, 0)));
    return true;
  });
  if (is_json) output.write("\n");
}

std::string suffix_of(const std::filesystem::path& file) { return plain_heading(file.extension().string()); }

std::string format_of(const TableArguments& arguments) {
  if (!arguments.format.empty()) return arguments.format;
  const std::string suffix = suffix_of(arguments.output);
  if (suffix == "xlsx" || suffix == "xls" || suffix == "ods")
    throw UsageError("workbooks are not written; name the output .csv, which spreadsheets open");
  return suffix == "json" || suffix == "npy" ? suffix : "long";
}

}  // namespace

void run_table(const TableArguments& arguments) {
  const std::string format = format_of(arguments);
  if (std::error_code error; std::filesystem::equivalent(arguments.stops_file, arguments.output, error))
    throw UsageError("the output would replace the list of stops");
  StopList list = read_stop_list(arguments.stops_file, arguments.encoding);
  const std::vector<ListedStop>& stops = list.stops;

  // The real points follow once they are checked, which gives better messages.
  http::Call<TableRequest> call = http::parse_call<TableRequest>(
      raw_request("table", arguments, std::vector<Point>(std::max<std::size_t>(stops.size(), 2))),
      {{.measures = format == "wide" ? Measures::kDurations : Measures::kBoth, .snapping = Snapping::kStop},
       {.hints = false}});
  if (format == "npy") call.reply.format = format;
  if (format == "wide" && call.request.measures == Measures::kBoth)
    throw UsageError("a wide table holds durations or distances, not both");

  const Router router = open_router(arguments);
  check_stops(router, call.request, arguments, list);
  std::ranges::transform(stops, call.request.points.begin(), &ListedStop::point);
  OutputFile output(arguments.output);
  if (format == "json" || format == "npy") {
    write_reply(router, call, stops, output);
  } else {
    // Excel needs the mark, and many programs trip over it. The list's own encoding tells which will read the file.
    const CsvStyle style = {.is_wide = format == "wide",
                            .separator = suffix_of(arguments.output) == "tsv" ? '\t' : ',',
                            .marks_utf8 = !arguments.output.empty() && !list.is_plain_utf8};
    write_csv(router.table_rows(call.request), call.request.measures, stops, style, output);
  }
  output.commit();
}

}  // namespace waymark::cli
