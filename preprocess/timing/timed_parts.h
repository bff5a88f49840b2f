#pragma once

#include <string>
#include <vector>

#include "preprocess/network/segments.h"
#include "preprocess/timing/speeds_file.h"
#include "preprocess/timing/zone_map.h"

namespace waymark {

// Makes the parts of a dataset that depend on the time, for one profile after another.
class TimedParts {
 public:
  // Reads the options' files, so that a fault in one shows before the map is read.
  explicit TimedParts(const BuildOptions& options);

  RoadZones zones_of(const Segments& segments) { return zones_.zones_of(segments.shapes); }
  TypicalSpeeds speeds_of(const Profile& profile, const MapRules& rules, const Segments& segments, ProfileInfo& info);
  // Once the turns are expanded.
  TimedRules rules_of(const MapRules& rules, const RoadZones& zones, Segments& segments, ProfileInfo& info);

  // Adds the zones, the holidays and the warnings. Throws if no typical speed has found a road.
  void finish(BuildReport& report) const;

 private:
  const BuildOptions& options_;
  ZoneMap zones_;
  std::vector<std::string> holidays_;
  SpeedsFile speeds_;
  std::vector<bool> is_used_;  // By row of the speeds.
  bool names_holidays_ = false;
};

}  // namespace waymark
