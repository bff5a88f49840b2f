#pragma once

#include "preprocess/network/segments.h"

namespace waymark {

// What it costs to get from one arc onto the next, where that is allowed at all.
class TurnCosts {
 public:
  TurnCosts(const Segments& segments, const MapRules& rules, const TurnTimes& times, const Workers& workers);

  // Centiseconds.
  std::uint16_t operator()(ArcId in, ArcId out) const;

  DrivingSide side(SegmentId segment) const { return sides_[segment]; }

 private:
  double steering_seconds(ArcId in, ArcId out) const;

  const Segments& segments_;
  const TurnTimes& times_;
  IdArray<ArcId, float> headings_;
  IdArray<SegmentId, DrivingSide> sides_;
};

}  // namespace waymark
