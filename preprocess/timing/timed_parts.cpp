#include "preprocess/timing/timed_parts.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "preprocess/osm/input_file.h"
#include "preprocess/timing/holidays_file.h"
#include "preprocess/timing/rule_placement.h"
#include "preprocess/timing/speed_patterns.h"

namespace waymark {
namespace {

constexpr std::size_t kLargestSpeedsFileGib = 4;

// It may be compressed.
SpeedsFile read_speeds(const std::filesystem::path& path) {
  const InputFile file = open_input(path);
  std::string bytes;
  file.read([&](std::string_view piece) { return bytes.append(piece).size() <= kLargestSpeedsFileGib << 30U; });
  if (bytes.size() > kLargestSpeedsFileGib << 30U)
    throw file.error(fmt::format("holds more than {} GiB; keep only the rows for this map", kLargestSpeedsFileGib));
  try {
    return parse_speeds(bytes);
  } catch (const Error& error) {
    throw file.error(error.what());
  }
}

}  // namespace

TimedParts::TimedParts(const BuildOptions& options) : options_(options), zones_(options.timezone) {
  if (!options.holidays.empty()) holidays_ = read_holidays(options.holidays);
  if (!options.speeds.empty()) speeds_ = read_speeds(options.speeds);
  is_used_.resize(speeds_.rows.size());
}

TypicalSpeeds TimedParts::speeds_of(const Profile& profile, const MapRules& rules, const Segments& segments,
                                    ProfileInfo& info) {
  TypicalSpeeds speeds = find_typical_speeds(speeds_, profile, rules, segments, is_used_);
  info.arcs_with_speeds = static_cast<std::uint64_t>(
      std::ranges::count_if(speeds.on_arcs, [](const TypicalSpeeds::OnArc& arc) { return arc.best != 0; }));
  return speeds;
}

TimedRules TimedParts::rules_of(const MapRules& rules, const RoadZones& zones, Segments& segments, ProfileInfo& info) {
  TimedRules timed = place_timed_rules(rules, zones, segments);
  info.timed_rules = timed.on_arcs.size() + timed.at_vertices.size() + timed.on_moves.size();
  names_holidays_ |= names_holidays(timed);
  return timed;
}

void TimedParts::finish(BuildReport& report) const {
  report.dataset.timezones = zones_.names();
  report.dataset.holidays = holidays_;
  if (zones_.segments_outside() > 0) {
    report.warnings.push_back(fmt::format("{} segments lie in no polygon of {}, and take the zone of a road nearby",
                                          zones_.segments_outside(), options_.timezone));
  }
  if (names_holidays_ && holidays_.empty())
    report.warnings.emplace_back("some timed rules name public holidays, and without --holidays no day is one");

  std::set<std::uint32_t> idle_lines;
  for (std::size_t i = 0; i < is_used_.size(); ++i) {
    if (!is_used_[i]) idle_lines.insert(speeds_.rows[i].line);
  }
  if (idle_lines.empty()) return;
  // A row for both directions of a one-way road is there twice.
  for (std::size_t i = 0; i < is_used_.size(); ++i) {
    if (is_used_[i]) idle_lines.erase(speeds_.rows[i].line);
  }
  if (std::ranges::count(is_used_, true) == 0) {
    throw Error(ErrorCode::kBadInput,
                fmt::format("{}: none of its rows names a road of these profiles on this map; rows "
                            "without a profile are for those that drive",
                            options_.speeds.string()));
  }
  if (!idle_lines.empty()) {
    report.warnings.push_back(
        fmt::format("{} rows of {} name no road of these profiles on this map, the first on line {}", idle_lines.size(),
                    options_.speeds.string(), *idle_lines.begin()));
  }
}

}  // namespace waymark
