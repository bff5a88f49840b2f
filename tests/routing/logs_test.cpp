#include "waymark/logs.h"

#include <fmt/format.h>
#include <gmock/gmock.h>

#include <algorithm>
#include <random>

#include "preprocess/logs/fix_sorter.h"
#include "tests/support/sketch.h"

namespace waymark::test {
namespace {

using testing::HasSubstr;

class Logs : public testing::Test {
 protected:
  // 2030-05-07T08:00:00+02:00.
  static constexpr std::int64_t kStart = 1'904'364'000;

  // Along the road at 36 km/h, with a fix every 100 m.
  std::string rows(const std::function<std::string(int second, double lon)>& row) const {
    std::string text;
    for (int i = 0; i <= 5; ++i) text += row(10 * i, std::lerp(map.at('a').lon, map.at('b').lon, i / 20.0));
    return text;
  }

  // Such as "van 2030-05-07T08:00:00+02:00 500 m 50 s".
  std::vector<std::string> trips_in(const std::string& content) {
    std::vector<std::string> trips;
    report = match_logs(map.router(), {.logs = {scratch.write("van.log", content)}}, [&](const LoggedTrip& trip) {
      trips.push_back(
          fmt::format("{} {} {:.0f} m {} s", trip.vehicle, to_string(trip.start), trip.distance_m, trip.moving_s));
    });
    return trips;
  }

  Scratch scratch;
  SketchMap map{{.picture = "a" + std::string(39, '-') + "b", .ways = {{"ab", ""}}, .timezone = "Europe/Zurich"}};
  LogReport report;
};

TEST_F(Logs, EveryUsualFormGivesTheSameTrip) {
  const auto as = [&](std::string_view start, std::string_view row, std::string_view end = "") {
    return std::string(start) + rows([&](int second, double lon) {
             std::string with_comma = fmt::format("{:.7f}", lon);
             with_comma[1] = ',';
             return fmt::format(fmt::runtime(row), fmt::arg("s", fmt::format("{:02}", second)),
                                fmt::arg("unix", kStart + second), fmt::arg("lon", lon), fmt::arg("comma", with_comma));
           }) +
           std::string(end);
  };
  std::string utf16 = "\xFF\xFE";
  for (const char letter : as("time\tlon\tlat\r\n", "{unix}\t{lon}\t47\r\n")) utf16.append({letter, '\0'});
  for (const std::string& log :
       {as("vehicle,time,lon,lat\n", "van,{unix},{lon},47\n"),
        as("id,timestamp_ms,x,y\n", "{unix},{unix}000,{lon},47\n"),
        as("Report\n\nDevice ID,Latitude,Longitude,Time (UTC)\n", "van,47.0,{lon},2030-05-07 06:00:{s}\n"),
        as("Fahrzeug;Datum;Uhrzeit;Breitengrad;Längengrad\r\n", "van;07.05.2030;8:00:{s};47,0;{comma}\r\n"),
        as("name,position,datetime\n", "van,\"47.0, {lon:.7f}\",2030-05-07T07:00:{s}.000+01:00\n"), utf16,
        as("Device,Device ID,Time (UTC+2),lon,lat,track\n", "FMB920,van,2030-05-07 08:00:{s} AM,{lon},47,{s}\n"),
        as("id,Date,Time,Timezone,lon,lat,unit\n", "van,2030-05-07 00:00:00,06:00:{s},UTC,{lon},47,km/h\n"),
        as("\n<?xml version='1.0'?><gpx><metadata><time>2001-01-01T00:00:00Z</time></metadata><trk><trkseg>",
           "<trkpt lat='47' lon='{lon}'><name>x</name><time>2030-05-07T06:00:{s}Z</time></trkpt>",
           "</trkseg></trk></gpx>")}) {
    EXPECT_THAT(trips_in(log), testing::ElementsAre("van 2030-05-07T08:00:00+02:00 500 m 50 s")) << log;
    EXPECT_TRUE(report.skipped.empty()) << log;
  }
}

TEST_F(Logs, ShuffledRowsOfManyBlocksAreCutAtLongStandsAndBadOnesReported) {
  std::vector<std::string> lines;
  for (const std::string vehicle : {"a", "b"}) {
    const auto add = [&](int second, double share) {
      lines.push_back(fmt::format("{},{},{},47,\"{:1000}\n\"\n", vehicle, kStart + second,
                                  std::lerp(map.at('a').lon, map.at('b').lon, share), ""));
    };
    // It stands for two minutes after 500 m, and for ten after 1,000.
    for (int second = 0; second <= 870; ++second)
      add(second, (std::min(second, 50) + std::clamp(second - 170, 0, 50) + std::max(second - 820, 0)) / 200.0);
  }
  std::ranges::shuffle(lines, std::mt19937(1));
  std::string log = "vehicle,time,lon,lat,note\n";
  for (const std::string& line : lines) log += line;
  std::vector<std::string> trips =
      trips_in(log + "a,5/7/2030 8:00,8,47\na,1.90436E+09,8,47\nb,1904364000,0,0\n" + lines[0]);
  std::ranges::sort(trips);
  ASSERT_EQ(trips.size(), 4);
  EXPECT_THAT(trips[0], testing::MatchesRegex("a 2030-05-07T08:00:00.02:00 (9[789].|1000) m (9.|100) s"));
  EXPECT_THAT(trips[3], testing::MatchesRegex("b 2030-05-07T08:13:4..02:00 (4[789].|500) m (4.|50) s"));
  ASSERT_EQ(report.skipped.size(), 4);
  EXPECT_THAT(report.skipped[0].cause, HasSubstr("month first"));
  EXPECT_EQ(report.skipped[0].first_line, 2 + 2 * lines.size());

  EXPECT_THAT(error_of(ErrorCode::kBadInput, [&] { trips_in("lon,lat\n8,47\n"); }), HasSubstr("named time"));
  EXPECT_THAT(error_of(ErrorCode::kBadInput, [&] { trips_in("time,lon,lat\n08:00:00,8,47\n"); }),
              HasSubstr("line 2: the time has no date"));
  EXPECT_THAT(error_of(ErrorCode::kBadInput, [&] { trips_in("<gpx><trk>"); }), HasSubstr("van.log: line 1"));
}

TEST_F(Logs, ASleepingTrackerEndsATripAndMixedVehiclesAreRefused) {
  const double length = map.at('b').lon - map.at('a').lon;
  const auto drive = [&](int start, double ahead) {
    return rows([&](int second, double lon) {
      return fmt::format("{},{},47\n", kStart + start + second, lon + ahead * length);
    });
  };
  EXPECT_THAT(trips_in("time,lon,lat\n" + drive(0, 0) + drive(1700, 0.29)),
              testing::ElementsAre(testing::EndsWith("500 m 50 s"), testing::EndsWith("500 m 50 s")));
  EXPECT_THAT(error_of(ErrorCode::kBadInput, [&] { trips_in("time,lon,lat\n" + drive(0, 0) + drive(1, 0.7)); }),
              HasSubstr("mixed up"));
}

TEST(FixSorter, MergesWhatItHasSpilled) {
  std::mt19937 random(1);
  FixSorter sorter(64);
  std::vector<std::pair<std::uint32_t, UnixMs>> expected;
  for (int i = 0; i < 1000; ++i) {
    const auto [vehicle, time] = expected.emplace_back(random() % 5, random() % 1000);
    sorter.add({.time = time, .vehicle = vehicle});
  }
  std::ranges::sort(expected);
  std::vector<std::pair<std::uint32_t, UnixMs>> found;
  std::move(sorter).drain([&](const LoggedFix& fix) { found.emplace_back(fix.vehicle, fix.time); });
  EXPECT_EQ(found, expected);
}

// Two roads of 2 km in a row, whose true speeds are known, and a third that nobody drives.
class Learning : public testing::Test {
 protected:
  static double true_kmh(bool is_first_road, int hour) { return (is_first_road ? 36 : 18) * (hour == 8 ? 0.6 : 1); }

  std::filesystem::path simulate(const std::string& name, int first_trip, int trips) const {
    std::string log = "trip,time,lon,lat\n";
    for (int trip = first_trip; trip < first_trip + trips; ++trip) {
      std::mt19937 random(trip);
      std::normal_distribution<double> noise(0, 4 / kMetresPerDegree);
      const int hour = trip % 2 == 0 ? 8 : 13;
      std::int64_t time = 1'904'342'400 + 3600 * hour + trip;  // On a Tuesday.
      int loading_fixes = trip % 5 == 0 ? 16 : 0;
      for (double metres = 0; metres < 4000; time += 15) {
        log +=
            fmt::format("{},{},{},{}\n", trip, time,
                        std::lerp(map.at('a').lon, map.at('c').lon, metres / 4000) + noise(random), 47 + noise(random));
        if (metres > 1000 && loading_fixes-- > 0) continue;
        for (int second = 0; second < 15; ++second) metres += true_kmh(metres < 2000, hour) / 3.6;
      }
    }
    return scratch.write(name, log);
  }

  Scratch scratch;
  Sketch sketch = {.picture = fmt::format("a{0}b{0}c{0}d", std::string(39, '-')),
                   .ways = {{"ab", "highway=primary"}, {"bc", "highway=primary"}, {"cd", "highway=primary"}},
                   .timezone = "UTC"};
  SketchMap map{sketch};
};

TEST_F(Learning, RecoversKnownSpeedsAndLendsThemToUnseenRoads) {
  const LearnReport report =
      learn_speeds(map.router(), {.logs = {simulate("all.csv", 0, 300)}}, {.output = scratch / "speeds.csv"});
  EXPECT_GT(report.error.mean_before, 0.5);
  EXPECT_LT(report.error.mean_after, 0.05);
  EXPECT_NEAR(report.seen_share, 1 / 3.0, 0.01);
  EXPECT_TRUE(report.warnings.empty());

  sketch.speeds = read_file(scratch / "speeds.csv");
  const SketchMap learned(sketch);
  const auto kmh = [&](const std::string& stops, int hour) {
    return 7200 / learned.route(stops, {.timing = {.depart_at = parse_time(fmt::format("2030-05-08T{:02}:10", hour))}})
                      .duration_s;
  };
  for (const int hour : {8, 13}) {
    EXPECT_NEAR(kmh("ab", hour) / true_kmh(true, hour), 1, 0.06) << hour;
    EXPECT_NEAR(kmh("bc", hour) / true_kmh(false, hour), 1, 0.06) << hour;
    EXPECT_LT(kmh("cd", hour), true_kmh(true, hour));
  }
}

TEST_F(Learning, TotalsAddUpToTheSameSpeedsAndTooLittleIsSaid) {
  const LearnReport few = learn_speeds(map.router(), {.logs = {simulate("one.csv", 0, 20)}},
                                       {.output = scratch / "one.speeds", .save_totals = scratch / "one.totals"});
  EXPECT_THAT(few.warnings, testing::Contains(HasSubstr("too little data")));
  learn_speeds(map.router(), {.logs = {simulate("two.csv", 20, 20)}},
               {.output = scratch / "merged.speeds", .totals = {scratch / "one.totals"}});
  learn_speeds(map.router(), {.logs = {simulate("both.csv", 0, 40)}}, {.output = scratch / "both.speeds"});
  EXPECT_TRUE(read_file(scratch / "merged.speeds") == read_file(scratch / "both.speeds"));

  const std::filesystem::path cut = scratch.write("cut.totals", read_file(scratch / "one.totals").substr(0, 3000));
  EXPECT_THAT(error_of(ErrorCode::kBadInput,
                       [&] { learn_speeds(map.router(), {}, {.output = scratch / "x", .totals = {cut}}); }),
              HasSubstr("cut.totals: line"));
  const std::filesystem::path elsewhere =
      scratch.write("far.csv", "time,lon,lat\n1904342400,47,8\n1904342460,47.01,8\n");
  EXPECT_THAT(error_of(ErrorCode::kBadInput,
                       [&] { learn_speeds(map.router(), {.logs = {elsewhere}}, {.output = scratch / "x"}); }),
              HasSubstr("too little data"));
  EXPECT_FALSE(std::filesystem::exists(scratch / "x"));
}

}  // namespace
}  // namespace waymark::test
