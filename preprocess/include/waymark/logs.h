#pragma once

#include <array>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "waymark/build.h"
#include "waymark/router.h"

// What a fleet's GPS logs tell: its trips, and how fast the roads are. docs/files.md describes the files.
namespace waymark {

struct LogOptions {
  std::vector<std::filesystem::path> logs{};  // GPX or CSV, perhaps compressed.
  std::string profile{};                      // Or a preset. Empty: the dataset's first.
  std::string encoding{};                     // Of the CSV files. Empty: detected.
  double accuracy_m = 5;                      // The standard deviation of a fix, from 1 to 100.
  // Called often, on the calling thread. An exception from it ends the work and reaches the caller.
  std::function<void(const BuildProgress&)> on_progress{};
};

// A minute or more in one place.
struct Stand {
  Coordinate location;
  Time start;
  double duration_s = 0;
};

// From one long stand, or gap in the log, to the next.
struct LoggedTrip {
  std::string vehicle;
  Time start;
  Time end;
  std::size_t fixes = 0;
  std::size_t matched_fixes = 0;
  double distance_m = 0;  // Of its lines.
  double moving_s = 0;    // All but its stands.
  std::vector<Stand> stands;
  std::vector<std::vector<Coordinate>> lines;  // One for each part that was matched.
  double confidence = 0;                       // The least of theirs.
  std::vector<Contradiction> contradictions;
};

struct SkippedRows {
  std::string file;  // Empty if it took all files to tell.
  std::string cause;
  std::uint64_t count = 0;
  std::uint64_t first_line = 0;
};

struct CommonContradiction {
  Contradiction place;
  std::uint64_t trips = 0;
};

struct LogReport {
  std::uint64_t fixes = 0;
  std::uint64_t trips = 0;
  std::uint64_t matched_trips = 0;  // At least in part.
  std::vector<SkippedRows> skipped;
  std::vector<CommonContradiction> contradictions;  // Those of three trips or more, the most common first.
};

// Works on all of the router's threads, and calls `on_trip` on the calling one: vehicle by vehicle, and in order of
// time. Throws kBadInput for a file without any fix that can be read.
LogReport match_logs(const Router& router, const LogOptions& options,
                     const std::function<void(const LoggedTrip&)>& on_trip);

struct LearnOptions {
  std::filesystem::path output{};               // For BuildOptions::speeds. It is replaced once it is complete.
  std::vector<std::filesystem::path> totals{};  // Saved by earlier runs, to be added to the logs.
  std::filesystem::path save_totals{};          // Of it all.
};

// Of durations that are predicted from a trip's ends and start.
struct PredictionFigures {
  std::size_t trips = 0;
  double mean_before = 0;  // The absolute error as a share of the true duration, with the profile's own speeds.
  double mean_after = 0;
  double median_ratio_before = 0;  // Of the predicted duration to the true one.
  double median_ratio_after = 0;
};

namespace detail {

struct SeenRoad {
  std::vector<Coordinate> line;
  double speed_kmh = 0;  // As learned, in a weekday's rush hours.
};

}  // namespace detail

struct LearnReport {
  LogReport logs;
  std::uint64_t trips = 0;  // That were learned from, with those of the totals.
  PredictionFigures error;  // On trips that were held out. It has none if there were too few.
  std::array<PredictionFigures, 24> error_by_hour{};
  double seen_share = 0;  // Of the network's length.
  double seen_share_of_main_roads = 0;
  std::vector<std::string> warnings;
  std::vector<detail::SeenRoad> roads;  // For the command's report. Do not look inside.
};

// Throws kBadInput if no trip lies on the map.
LearnReport learn_speeds(const Router& router, const LogOptions& input, const LearnOptions& options);

}  // namespace waymark
