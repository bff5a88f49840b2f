#pragma once

#include <string>
#include <vector>

#include "engine/timed/timed_roads.h"

namespace waymark {

// How one weighting stands for all the times of a period.
enum class Reading : char {
  kFrozen,     // The period is one instant.
  kBestCase,   // No move costs more than at any time of it.
  kWorstCase,  // Only what is open throughout is open. Its costs mean nothing.

  // These two have no timed rules.
  kWeekday,  // As kFrozen, with the average speeds of a weekday.
  kBare,     // Without any speeds or traffic.
};

// What is in force in a period. `roads` must outlive it.
class Conditions {
 public:
  Conditions(const TimedRoads& roads, Period period, Reading reading);

  const TimedRoads& roads() const { return roads_; }
  Reading reading() const { return reading_; }

  // Never empty. For one vehicle and one outlook, equal keys mean equal weightings.
  std::string key() const;

  bool has_rules() const { return reading_ < Reading::kWeekday; }

  // If it has rules, `usual` may be the vehicle's flags at any time. So may `tailoring` be, in any case.
  Weighting weighting(AccessFlags usual, Tailoring tailoring) const;

 private:
  class Weigher;

  InForce state_of(const AreaLayer& zone) const;

  const TimedRoads& roads_;
  Reading reading_;
  Period period_;
  bool is_all_time_;

  // These three are empty for all time.
  std::vector<InForce> schedules_;
  std::vector<InForce> plans_;
  std::vector<std::vector<TypicalSpeeds::RowId>> rows_;  // By zone.

  std::pair<int, int> live_shares_{};
};

}  // namespace waymark
