#include <algorithm>
#include <utility>

#include "cli/query.h"
#include "cli/stop_check.h"
#include "cli/table_csv.h"
#include "engine/base/output_file.h"
#include "engine/services/table_measures.h"
#include "http/protocol/json.h"
#include "http/protocol/table_reply.h"

namespace waymark::cli {
namespace {

// The server's reply. JSON gets the stops' names too.
void write_reply(const Router& router, const http::Call<TableRequest>& call, std::span<const StopList> lists,
                 OutputFile& output) {
  const bool is_json = call.reply.format.empty();
  std::size_t skipped = 0;
  if (is_json) {
    http::JsonWriter json;
    const auto write_names = [&](std::string_view key, const StopList& list) {
      json.string(key).raw(":").array(list.stops, [&](const ListedStop& stop) { json.string(stop.name); }).raw(",");
    };
    json.raw("{");
    write_names(lists.size() == 1 ? "names" : "source_names", lists.front());
    if (lists.size() > 1) write_names("destination_names", lists.back());
    output.write(json.take());
    skipped = 1;  // The reply's own brace.
  }
  http::table_reply(router, call, http::kUsualBufferedCells).stream([&](std::string_view part) {
    output.write(part.substr(std::exchange(skipped, 0)));
    return true;
  });
  if (is_json) output.write("\n");
}

// One that is both, or the sources' and the destinations'.
std::vector<std::string> list_files(const TableArguments& arguments) {
  std::vector<std::string> files = {arguments.sources_file, arguments.stops_file, arguments.destinations_file};
  if (!files[2].empty() && files[0].empty()) std::swap(files[0], files[1]);
  std::erase(files, "");
  if (files.size() == 2 || (files.size() == 1 && !arguments.stops_file.empty())) return files;
  throw UsageError("give one list of stops, or --sources and --destinations");
}

}  // namespace

void run_table(const TableArguments& arguments) {
  const std::string format = format_of(arguments.format, arguments.output, {"long", "json", "npy"});
  const std::vector<std::string> files = list_files(arguments);
  check_output(arguments.output, files);
  std::vector<StopList> lists;
  lists.reserve(files.size());
  for (const std::string& file : files) lists.push_back(read_stop_list(file, arguments.encoding));

  // The real points follow once they are checked, which gives better messages.
  const Preset preset = preset_of(settings_of(arguments), arguments.profile);
  http::Call<TableRequest> call = http::parse_call<TableRequest>(
      raw_request("table", arguments, std::vector<Point>(2)),
      {{.measures = format == "wide" ? Measures::kDurations : Measures::kBoth, .snapping = stop_snapping(preset)},
       {.hints = false}});
  TableRequest& request = call.request;
  if (format == "npy") call.reply.format = format;
  if (format == "wide" && count_of(request.measures) > 1)
    throw UsageError("a wide table holds durations or distances, not both");

  const Router router = open_router(arguments);
  const RoadFinder roads = {router,
                            {request.profile, {}, request.vehicle, 1, request.snapping, request.timing},
                            radius_of(arguments, preset)};
  request.points.clear();
  for (std::size_t i = 0; i < lists.size(); ++i) {
    check_stops(roads, files[i], lists.size() == 1 ? 2 : 1, lists[i]);
    for (const ListedStop& stop : lists[i].stops) {
      if (lists.size() > 1) (i == 0 ? request.sources : request.destinations).push_back(request.points.size());
      request.points.emplace_back(stop.point()).radius_m = INFINITY;
    }
  }
  OutputFile output(arguments.output);
  if (format == "json" || format == "npy") {
    write_reply(router, call, lists, output);
  } else {
    CsvStyle style = csv_style(arguments.output, std::ranges::all_of(lists, &StopList::is_plain_utf8));
    style.is_wide = format == "wide";
    write_csv(router.table_rows(request), request.measures, lists.front().stops, lists.back().stops, style, output);
  }
  output.commit();
}

}  // namespace waymark::cli
