#include "preprocess/logs/log_walk.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

#include "engine/base/encoding.h"
#include "engine/base/output_file.h"
#include "engine/services/match_service.h"
#include "engine/timed/timed_map.h"
#include "preprocess/logs/fix_sorter.h"
#include "preprocess/logs/log_parser.h"
#include "preprocess/osm/input_file.h"

namespace waymark {
namespace {

constexpr std::size_t kFixesAtOnce = 50'000;
constexpr std::uint64_t kFewestCommonTrips = 3;

// More jumps than these are no bad fixes.
constexpr std::uint64_t kHarmlessJumps = 4;
constexpr std::uint64_t kFixesPerJump = 8;

class LogReader final : public FixSink {
 public:
  explicit LogReader(LogReport& report) : report_(report) {}

  void read(const std::filesystem::path& path, const LogOptions& options, const std::string& zone,
            const std::function<void()>& on_piece) {
    const InputFile file = open_input(path);
    file_ = path.string();
    first_skipped_ = report_.skipped.size();
    of_file_.clear();
    const std::uint64_t fixes_before = report_.fixes;
    const std::string name = file.source.name.substr(0, file.source.name.find('.', 1));
    FixMaker fixes(*this, zone);
    try {
      std::unique_ptr<LogParser> parser;
      file.read([&](std::string_view piece) {
        if (!parser)
          parser = is_xml(piece) ? gpx_log_parser(fixes, name) : csv_log_parser(fixes, name, options.encoding);
        parser->feed(piece);
        on_piece();
        return true;
      });
      if (parser) parser->finish();
    } catch (const Error& error) {
      if (error.code() != ErrorCode::kInvalidValue) throw;
      throw file.error(error.what());
    }
    // A day on which a vehicle did not drive has no rows. One whose rows are all wrong is a mistake.
    if (report_.fixes == fixes_before && report_.skipped.size() > first_skipped_) {
      const SkippedRows& first = report_.skipped[first_skipped_];
      throw file.error(fmt::format("no row can be used; line {}: {}", first.first_line, first.cause));
    }
  }

  std::uint32_t vehicle(std::string_view name, bool is_of_file) override {
    Numbers& numbers = is_of_file ? of_file_ : of_fleet_;
    if (const auto known = numbers.find(name); known != numbers.end()) return known->second;
    names_.emplace_back(name);
    return numbers.emplace(name, checked_count(names_.size() - 1, "vehicles")).first->second;
  }

  void add(const LoggedFix& fix) override {
    ++report_.fixes;
    sorter_.add(fix);
  }

  void skip(std::string_view cause, std::uint64_t line) override {
    const auto own = std::span(report_.skipped).subspan(first_skipped_);
    const auto known = std::ranges::find(own, cause, &SkippedRows::cause);
    ++(known != own.end() ? *known : report_.skipped.emplace_back(SkippedRows{file_, std::string(cause), 0, line}))
          .count;
  }

  FixSorter& sorter() { return sorter_; }
  const std::string& name_of(std::uint32_t vehicle) const { return names_[vehicle]; }

 private:
  using Numbers = std::map<std::string, std::uint32_t, std::less<>>;

  LogReport& report_;
  FixSorter sorter_;
  std::string file_;
  std::size_t first_skipped_ = 0;
  std::vector<std::string> names_;
  Numbers of_fleet_;
  Numbers of_file_;
};

class ContradictionTally {
 public:
  void add_trip(std::span<const Contradiction> contradictions) {
    std::set<Key> seen;
    for (const Contradiction& each : contradictions) {
      // A turn is at one junction. The other rules hold along the way, wherever a trace begins.
      const Location junction = each.kind == Contradiction::Kind::kTurn ? Location::at(each.location) : Location{};
      const Key key = {each.kind, each.way, junction.lon, junction.lat};
      if (seen.insert(key).second) ++places_.try_emplace(key, CommonContradiction{each}).first->second.trips;
    }
  }

  std::vector<CommonContradiction> common() const {
    std::vector<CommonContradiction> common;
    for (const auto& [key, place] : places_) {
      if (place.trips >= kFewestCommonTrips) common.push_back(place);
    }
    std::ranges::stable_sort(common, std::greater(), &CommonContradiction::trips);
    return common;
  }

 private:
  using Key = std::tuple<Contradiction::Kind, std::int64_t, std::int32_t, std::int32_t>;

  std::map<Key, CommonContradiction> places_;
};

RawTrip raw_trip(const Router& router, const LogOptions& options, std::string_view vehicle,
                 std::span<const LoggedFix> fixes) {
  RawTrip trip = {vehicle, fixes, {.profile = options.profile}};
  trip.request.points.reserve(fixes.size());
  for (const LoggedFix& fix : fixes) {
    trip.request.points.emplace_back(fix.place.degrees()).radius_m = options.accuracy_m;
    trip.request.timestamps_s.push_back(fix.seconds());
  }
  trip.context = context_of(router, trip.request);
  return trip;
}

}  // namespace

Time RawTrip::time_of(const LoggedFix& fix, SegmentId near) const {
  const TimedMap& map = context.graph->profile().timed_map();
  const Instant instant = std::chrono::floor<std::chrono::seconds>(from_unix_ms(fix.time));
  if (map.calendar.knows_instants() || fix.offset_s == LoggedFix::kNoOffset)
    return map.calendar.time_of(instant, map.zones.of(near));
  const std::chrono::seconds offset(fix.offset_s);
  return {LocalTime(instant.time_since_epoch() + offset), offset};
}

LogReport walk_logs(const Router& router, const LogOptions& options,
                    const std::function<TripOutcome(const RawTrip&)>& work) {
  if (std::isnan(options.accuracy_m) || options.accuracy_m < 1 || options.accuracy_m > 100)
    throw Error(ErrorCode::kInvalidOptions, "The accuracy must be 1 to 100 metres.");
  check_encoding(options.encoding);
  const Context context = context_of(router, {.profile = options.profile});
  const auto show = [&](std::string_view stage, std::uint64_t done, std::uint64_t all) {
    if (options.on_progress)
      options.on_progress({stage, static_cast<double>(done) / static_cast<double>(std::max<std::uint64_t>(all, 1))});
  };

  LogReport report;
  LogReader reader(report);
  const std::string zone = router.info().timezone();
  std::set<std::filesystem::path> read;
  for (const std::filesystem::path& log : options.logs) {
    if (read.insert(true_path(log)).second)
      reader.read(log, options, zone, [&] { show("read", read.size() - 1, options.logs.size()); });
  }
  if (report.fixes == 0 && !read.empty())
    throw Error(ErrorCode::kBadInput, "The logs hold no fixes. Of a GPX file, only the tracks are read.");

  ContradictionTally contradictions;
  std::vector<std::vector<LoggedFix>> trips;
  std::size_t waiting = 0;
  const auto work_off = [&] {
    std::vector<TripOutcome> outcomes(trips.size());
    context.workers().for_blocks(trips.size(), 1, [&](std::size_t i, std::size_t /*end*/) {
      outcomes[i] = work(raw_trip(router, options, reader.name_of(trips[i].front().vehicle), trips[i]));
    });
    for (const TripOutcome& outcome : outcomes) {
      ++report.trips;
      report.matched_trips += outcome.is_matched ? 1 : 0;
      contradictions.add_trip(outcome.contradictions);
      outcome.deliver();
    }
    trips.clear();
    waiting = 0;
  };
  TripCutter cutter(options.accuracy_m, [&](std::vector<LoggedFix> trip) {
    waiting += trips.emplace_back(std::move(trip)).size();
    if (waiting >= kFixesAtOnce) work_off();
  });
  std::uint64_t done = 0;
  std::uint64_t repeated = 0;
  std::move(reader.sorter()).drain([&](const LoggedFix& fix) {
    if (done++ % kFixesAtOnce == 0) show("match", done - 1, report.fixes);
    repeated += cutter.add(fix) ? 0 : 1;
  });
  if (cutter.jumps() > kHarmlessJumps + report.fixes / kFixesPerJump) {
    throw Error(ErrorCode::kBadInput,
                fmt::format("{} of {} fixes lie impossibly far from the one before, so vehicles seem to be mixed up. "
                            "Name the column that tells them apart \"vehicle\".",
                            cutter.jumps(), report.fixes));
  }
  cutter.finish();
  work_off();

  if (repeated > 0) report.skipped.push_back({.cause = "its vehicle has another fix at that time", .count = repeated});
  report.fixes -= repeated;
  report.contradictions = contradictions.common();
  return report;
}

}  // namespace waymark
