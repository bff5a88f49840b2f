#include <fmt/format.h>

#include <algorithm>
#include <atomic>

#include "cli/pair_list.h"
#include "cli/progress_display.h"
#include "cli/query.h"
#include "cli/stop_check.h"
#include "cli/table_csv.h"
#include "cli/text.h"
#include "engine/base/output_file.h"
#include "engine/base/workers.h"

namespace waymark::cli {
namespace {

constexpr std::size_t kPairsToSample = 100;
constexpr std::size_t kPairsInABlock = 32;
constexpr std::size_t kPairsBetweenReports = 64 * kPairsInABlock;

// The first reading, so that a bad row at the end costs no routing and leaves no half of a result.
struct PairSurvey {
  PairList list;
  std::vector<Coordinate> sample;
  bool has_ascii_ids = true;
};

bool is_left_blank(const Point& end) { return std::isnan(end.location.lon); }

// A pair's time of day is on the date of the command's time, if that has one.
Timing timing_of(Timing own, const Timing& usual) {
  std::optional<Time>& time = own.depart_at ? own.depart_at : own.arrive_by;
  const std::optional<Time>& day = usual.depart_at ? usual.depart_at : usual.arrive_by;
  if (!time) return day ? usual : Timing();
  if (time->kind == Time::Kind::kTimeOfDay && day && day->kind == Time::Kind::kDateTime) {
    const auto midnight = [](const Time& each) { return std::chrono::floor<std::chrono::days>(each.local); };
    time = Time{midnight(*day) + (time->local - midnight(*time)), time->offset};
  }
  own.clock = usual.clock;
  return own;
}

PairSurvey survey_pairs(const RouteArguments& arguments) {
  if (std::filesystem::exists(arguments.pairs_file) && !std::filesystem::is_regular_file(arguments.pairs_file))
    throw Error(ErrorCode::kBadInput, arguments.pairs_file + ": is not a regular file, and has to be read twice");
  PairSurvey survey;
  survey.list = read_pair_list(arguments.pairs_file, arguments.encoding, [&](std::span<const ListedPair> pairs) {
    for (const ListedPair& pair : pairs) {
      for (const Point& end : pair.ends) {
        if (survey.sample.size() < 2 * kPairsToSample && !is_left_blank(end)) survey.sample.push_back(end.location);
      }
      survey.has_ascii_ids &= is_ascii(pair.id);
    }
  });
  print_remarks(arguments.pairs_file, survey.list.notes, survey.list.faults);
  if (!survey.list.faults.empty()) throw std::runtime_error("not every row can be read as a pair; mend those above");
  if (survey.list.count == 0) throw std::runtime_error(arguments.pairs_file + ": it has no pairs");
  return survey;
}

// Whether the map says that the first of two numbers is the latitude.
bool must_swap(const PairSurvey& survey, const RoadFinder& roads) {
  const auto [near, near_if_swapped] = roads.count_near(survey.sample);
  if (!survey.list.is_order_guessed) {
    if (near == 0 && near_if_swapped > 0) throw swapped_columns();
    return false;
  }
  if (near_if_swapped > 0 && near_if_swapped >= near)
    fmt::print(stderr, "No heading tells longitude from latitude; {}\n",
               RoadFinder::order_note(near_if_swapped > near));
  return near_if_swapped > near;
}

// Makes the result's rows. Safe to use from many threads.
class PairRows {
 public:
  PairRows(const Router& router, RouteRequest request, std::vector<std::string> zones, bool has_times, char separator)
      : router_(router),
        request_(std::move(request)),
        zones_(std::move(zones)),
        has_times_(has_times),
        separator_(separator) {}

  std::string heading() const {
    std::vector<std::string> cells = {"id", "duration_s", "distance_m"};
    if (has_times_) cells.insert(cells.end(), {"departure", "arrival"});
    if (request_.breakdown) cells.emplace_back("toll_distance_m");
    for (const std::string& zone : zones_) cells.push_back(csv_text(zone + "_m", separator_));
    std::string line;
    for (const std::string& cell : cells) line += cell + separator_;
    return line + "error\n";
  }

  std::string rows_of(std::span<const ListedPair> pairs) {
    RouteRequest request = request_;
    std::string text;
    for (const ListedPair& pair : pairs) {
      for (const std::size_t end : {0, 1}) {
        request.points[end].location = pair.ends.at(end).location;
        request.points[end].street =
            pair.ends.at(end).street.empty() ? request_.points[end].street : pair.ends.at(end).street;
      }
      request.timing = timing_of(pair.timing, request_.timing);
      std::string reason;
      const std::optional<Route> route = find(request, pair.line, reason);
      append_figures(text.append(csv_text(pair.id, separator_)), route);
      text.append(1, separator_).append(csv_text(reason, separator_)) += '\n';
      if (!route) ++without_route_;
    }
    return text;
  }

  std::size_t without_route() const { return without_route_; }

 private:
  // Otherwise it is a fault of the options, which ends the run.
  bool is_pairs_own(const Error& error, RouteRequest request) const {
    if (error.code() != ErrorCode::kInvalidValue) return error.code() == ErrorCode::kNoSegment;
    if (!std::ranges::all_of(request.points, is_on_earth, &Point::location)) return true;
    request.timing = timing_of({}, request_.timing);
    try {
      router_.route(request);
      return true;
    } catch (const Error& without_time) {
      return without_time.code() == ErrorCode::kNoSegment;
    }
  }

  std::optional<Route> find(const RouteRequest& request, std::size_t line, std::string& reason) const {
    if (std::ranges::any_of(request.points, is_left_blank)) {
      reason = fmt::format("it has no {}", is_left_blank(request.points[0]) ? "origin" : "destination");
      return std::nullopt;
    }
    try {
      std::optional<Route> route = router_.route(request);
      if (!route) reason = "no route joins them for this vehicle";
      return route;
    } catch (const Error& error) {
      if (!is_pairs_own(error, request))
        throw Error(error.code(), fmt::format("the pair in line {}: {}", line, error.what()));
      reason = error.what();
      if (const std::vector<std::size_t>& lost = error.points(); !lost.empty())
        reason = lost.size() > 1 ? "no road is near either end"
                                 : fmt::format("no road is near the {}", lost[0] == 0 ? "origin" : "destination");
      return std::nullopt;
    }
  }

  void append_figures(std::string& text, const std::optional<Route>& route) const {
    append_number(text, route ? route->duration_s : INFINITY, separator_);
    append_number(text, route ? route->distance_m : INFINITY, separator_);
    if (has_times_) {
      for (const std::optional<Time> Leg::*field : {&Leg::departure, &Leg::arrival}) {
        const std::optional<Time> time = route ? route->legs.front().*field : std::nullopt;
        text.append(1, separator_).append(time ? to_string(*time) : "");
      }
    }
    if (!request_.breakdown) return;
    Breakdown breakdown = route ? route->breakdown.value_or(Breakdown()) : Breakdown();
    append_number(text, route ? breakdown.toll_m : INFINITY, separator_);
    for (const std::string& zone : zones_)
      append_number(text, route ? breakdown.by_zone_m[zone] : INFINITY, separator_);
  }

  const Router& router_;
  RouteRequest request_;
  std::vector<std::string> zones_;  // Those with a column.
  bool has_times_;
  char separator_;
  std::atomic<std::size_t> without_route_ = 0;
};

RouteRequest pair_request(const RouteArguments& arguments, double radius_m) {
  RouteRequest request = http::parse_call<RouteRequest>(raw_request("route", arguments, std::vector<Point>(2)),
                                                        {{.overview = Overview::kNone}})
                             .request;
  if (request.alternatives > 0 || request.steps || request.annotations || request.overview != Overview::kNone)
    throw UsageError(
        "--pairs writes one row of figures for each pair: no alternatives, steps, annotations or geometry");
  for (Point& point : request.points) point.radius_m = point.radius_m.value_or(radius_m);
  return request;
}

}  // namespace

void run_pairs(const RouteArguments& arguments) {
  const http::Settings settings = settings_of(arguments);
  const Preset preset = preset_of(settings, arguments.profile);
  const double radius_m = radius_of(arguments, preset);
  const RouteRequest request = pair_request(arguments, radius_m);
  if (format_of(arguments.format, arguments.output, {"csv", "json", "geojson", "gpx"}) != "csv")
    throw UsageError("--pairs writes only CSV");
  check_output(arguments.output, {arguments.pairs_file});
  const PairSurvey survey = survey_pairs(arguments);
  const Router router = open_router(arguments);
  const bool swaps = must_swap(survey, {router, {request.profile, {}, request.vehicle, 1, request.snapping}, radius_m});

  std::vector<std::string> zones;
  for (const Zone& zone : request.breakdown ? settings.zones : std::vector<Zone>()) zones.push_back(zone.name);
  const bool has_times =
      survey.list.has_times || request.timing.depart_at || request.timing.arrive_by || preset.timing.depart_at;
  const CsvStyle style = csv_style(arguments.output, survey.list.is_plain_utf8);
  PairRows rows(router, request, std::move(zones), has_times, style.separator);
  OutputFile output(arguments.output);
  std::string pending = std::string(style.marks_utf8 && !survey.has_ascii_ids ? kUtf8Mark : "") + rows.heading();
  const Workers workers(static_cast<unsigned>(settings.threads));
  std::optional<ProgressDisplay> display(std::in_place);
  std::size_t done = 0;
  const PairList again = read_pair_list(arguments.pairs_file, arguments.encoding, [&](std::span<ListedPair> pairs) {
    for (ListedPair& pair : pairs.first(swaps ? pairs.size() : 0)) {
      for (Point& end : pair.ends) std::swap(end.location.lon, end.location.lat);
    }
    for (std::size_t count = 0; !pairs.empty(); pairs = pairs.subspan(count), done += count) {
      display->show({"route", static_cast<double>(done) / static_cast<double>(survey.list.count)});
      count = std::min(pairs.size(), kPairsBetweenReports);
      std::vector<std::string> blocks((count + kPairsInABlock - 1) / kPairsInABlock);
      workers.for_blocks(count, kPairsInABlock, [&](std::size_t first, std::size_t end) {
        blocks[first / kPairsInABlock] = rows.rows_of(pairs.subspan(first, end - first));
      });
      for (const std::string& block : blocks) pending += block;
      output.write(std::exchange(pending, {}));
    }
  });
  display.reset();
  if (again.count != survey.list.count || !again.faults.empty())
    throw std::runtime_error(arguments.pairs_file + ": it changed while it was read");
  output.commit();
  fmt::print(stderr, "{} pairs, {} without a route\n", count_text(done), count_text(rows.without_route()));
}

}  // namespace waymark::cli
