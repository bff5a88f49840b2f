#include "preprocess/learning/learned_files.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>

#include "engine/base/csv.h"
#include "engine/base/text_file.h"
#include "engine/routing/osm_lookup.h"
#include "waymark/error.h"

namespace waymark {
namespace {

// A road that differs less from its way, or a way from its class, gets no row.
constexpr double kSmallestTold = 0.02;
constexpr double kLargestTold = 10;

constexpr std::string_view kTotalsTitle = "waymark totals";
constexpr std::string_view kTotalsVersion = "1";
constexpr std::size_t kLargestTotalsMib = 4096;

class SpeedsWriter {
 public:
  SpeedsWriter(const ProfileData& profile, const SpeedModel& model)
      : profile_(profile), network_(profile.network()), model_(model) {}

  std::string write() && {
    for (std::size_t i = 0; i < kRoadClasses.size(); ++i) {
      if (kRoadClasses[i] != "ferry") write_class(i);
    }
    const OsmLookup lookup(profile_);
    std::optional<std::int64_t> last;
    for (const WayNumber number : profile_.osm_index().ways) {
      const std::int64_t id = profile_.shapes().geometry->way_ids[number];
      if (std::exchange(last, id) == id) continue;
      const std::vector<SegmentId> way = lookup.segments_of(id);
      if (way.empty()) continue;
      write_way(way, true);
      write_way(way, false);
    }
    return std::move(text_);
  }

 private:
  static bool is_worth_a_row(double slowness) { return std::abs(std::log(slowness)) >= kSmallestTold; }

  void write_row(std::string_view place, std::string_view hours, double slowness) {
    fmt::format_to(std::back_inserter(text_), "{},{},{},{:.3g}\n", profile_.info().name, place, hours,
                   std::clamp(1 / slowness, 1 / (2 * kLargestTold), kLargestTold));
  }

  void write_class(std::size_t number) {
    constexpr auto kDays = std::to_array<std::string_view>({"Su", "Mo", "Tu", "We", "Th", "Fr", "Sa"});
    const double slowness = model_.of_kind[2 * number];
    for (std::size_t hour = 0; hour < kHoursOfWeek; ++hour) {
      write_row(fmt::format("{},,,,", kRoadClasses[number]),
                fmt::format("{} {:02}:00-{:02}:00", kDays.at(hour / 24), hour % 24, hour % 24 + 1),
                slowness * model_.of_hour[group_of(static_cast<RoadClass>(number))][hour]);
    }
    const auto is_its_link = [&](const Arc& arc) { return SpeedModel::kind_of(arc) == 2 * number + 1; };
    if (std::ranges::any_of(network_.arcs, is_its_link))
      write_row(fmt::format("{}_link,,,,", kRoadClasses[number]), "", model_.of_kind[2 * number + 1] / slowness);
  }

  void write_way(std::span<const SegmentId> segments, bool is_along) {
    std::vector<ArcId> arcs;
    double usual = 0;
    double taken = 0;
    for (const SegmentId segment : segments) {
      const ArcId arc = is_along ? forward_arc(segment) : backward_arc(segment);
      if (!network_.arcs[arc].is_open() || network_.arcs[arc].has(Arc::kFerry)) continue;
      arcs.push_back(arc);
      usual += network_.length(arc);
      taken += static_cast<double>(network_.length(arc)) * model_.of_arc[arc];
    }
    const OsmIds& ids = profile_.osm_ids();
    const double of_way = usual > 0 && is_worth_a_row(taken / usual) ? taken / usual : 1;
    if (of_way != 1)
      write_row(fmt::format(",{},{},,", profile_.shapes().way_id(segments.front()), is_along ? "forward" : "backward"),
                "", of_way);
    for (const ArcId arc : arcs) {
      const ArcPoints points(profile_.shapes(), arc);
      for (std::size_t i = 1; i < points.size() && is_worth_a_row(model_.of_arc[arc] / of_way); ++i)
        write_row(fmt::format(",,,{},{}", ids.nodes[points.point(i - 1)], ids.nodes[points.point(i)]), "",
                  model_.of_arc[arc] / of_way);
    }
  }

  const ProfileData& profile_;
  const Network& network_;
  const SpeedModel& model_;
  std::string text_ = "profile,class,way,direction,from,to,hours,factor\n";
};

class TotalsReader {
 public:
  TotalsReader(const ProfileData& profile, std::string_view bytes)
      : profile_(profile), csv_(bytes, {.separator = ','}) {}

  std::size_t add_to(SplitTotals& totals) && {
    if (!csv_.next_row() || csv_.cell(0) != kTotalsTitle)
      throw csv_.error("these are no totals that `waymark learn` has saved");
    if (csv_.cell(1) != kTotalsVersion) throw csv_.error("a newer release has saved these totals");
    if (csv_.cell(2) != profile_.info().name)
      throw csv_.error(fmt::format("these totals are not of the profile {}", profile_.info().name));
    while (csv_.next_row()) {
      if (csv_.cell(0) == "end") return unknown_roads_;
      next_cell_ = 1;
      read_row(totals.at(next<std::size_t>(0, totals.size() - 1)));
    }
    throw csv_.error("the file is cut short");
  }

 private:
  static constexpr std::int64_t kLargestSum = std::int64_t{1} << 50U;

  template <class Number>
  Number next(Number least = std::numeric_limits<Number>::min(), Number most = std::numeric_limits<Number>::max()) {
    const std::string_view text = csv_.cell(next_cell_++);
    Number number{};
    const auto [end, fault] = std::from_chars(text.begin(), text.end(), number);
    if (fault != std::errc() || end != text.end() || number < least || number > most)
      throw csv_.error(fmt::format("cell {} is damaged", next_cell_));
    return number;
  }

  Tally next_tally() { return {next<std::int64_t>(0, kLargestSum), next<std::int64_t>(0, kLargestSum)}; }

  Location next_place() { return {next(-1'800'000'000, 1'800'000'000), next(-900'000'000, 900'000'000)}; }

  void read_road(Totals& totals) {
    const auto from = next<std::int64_t>();
    const auto to = next<std::int64_t>();
    std::optional<ArcId> found;
    OsmLookup(profile_).for_each_piece_from(from, [&](ArcId arc, std::uint32_t /*start*/, std::uint32_t end) {
      if (profile_.osm_ids().nodes[end] == to && profile_.network().arcs[arc].is_open()) found = arc;
    });
    unknown_roads_ += found ? 0 : 1;
    for (std::size_t part = 0; part < kDayParts && found; ++part) totals.arcs[*found][part] += next_tally();
  }

  void read_row(Totals& totals) {
    const std::string_view kind = csv_.cell(0);
    if (kind == "road") {
      read_road(totals);
    } else if (kind == "trips") {
      totals.trips += next<std::uint64_t>(0, kLargestSum);
    } else if (kind == "hour") {
      auto& hours = totals.hours.at(next<std::size_t>(0, kRoadGroups - 1));
      Tally& tally = hours.at(next<std::size_t>(0, kHoursOfWeek - 1));
      tally += next_tally();
    } else if (kind == "sample") {
      const auto hash = next<std::uint64_t>();
      totals.add_sample(hash, {next_place(), next_place(), next<std::uint32_t>(0, 60 * kHoursOfWeek - 1),
                               next(1, kInfinity), next(0, INT32_MAX)});
    } else {
      throw csv_.error("this kind of row is unknown");
    }
  }

  const ProfileData& profile_;
  CsvReader csv_;
  std::size_t next_cell_ = 0;
  std::size_t unknown_roads_ = 0;
};

}  // namespace

std::string speeds_csv(const ProfileData& profile, const SpeedModel& model) {
  return SpeedsWriter(profile, model).write();
}

std::string totals_csv(const ProfileData& profile, const SplitTotals& totals) {
  std::string text = fmt::format("{},{},{}\n", kTotalsTitle, kTotalsVersion, profile.info().name);
  const auto out = std::back_inserter(text);
  for (const Share share : {kTraining, kHeldOut}) {
    const Totals& own = totals.at(share);
    const std::size_t number = share;
    fmt::format_to(out, "trips,{},{}\n", number, own.trips);
    for (const auto& [arc, parts] : std::map(own.arcs.begin(), own.arcs.end())) {
      const ArcPoints points(profile.shapes(), arc);
      fmt::format_to(out, "road,{},{},{}", number, profile.osm_ids().nodes[points.point(0)],
                     profile.osm_ids().nodes[points.point(1)]);
      for (const auto [taken, usual] : parts) fmt::format_to(out, ",{},{}", taken, usual);
      text += '\n';
    }
    for (std::size_t group = 0; group < kRoadGroups; ++group) {
      for (std::size_t hour = 0; hour < kHoursOfWeek; ++hour)
        fmt::format_to(out, "hour,{},{},{},{},{}\n", number, group, hour, own.hours[group][hour].taken,
                       own.hours[group][hour].usual);
    }
    for (const auto& [hash, trip] : own.samples) {
      fmt::format_to(out, "sample,{},{},{},{},{},{},{},{},{}\n", number, hash, trip.from.lon, trip.from.lat,
                     trip.to.lon, trip.to.lat, trip.minute_of_week, trip.duration, trip.distance);
    }
  }
  return text + "end\n";
}

std::size_t add_saved_totals(const ProfileData& profile, const std::filesystem::path& path, SplitTotals& totals) {
  const std::string bytes = read_file(path, kLargestTotalsMib);
  try {
    return TotalsReader(profile, bytes).add_to(totals);
  } catch (const Error& error) {
    throw Error(ErrorCode::kBadInput, fmt::format("{}: {}", path.string(), error.what()));
  }
}

}  // namespace waymark
