#pragma once

#include "preprocess/network/segments.h"

namespace waymark {

// What it costs to get from one arc onto the next, where that is allowed at all.
class TurnCosts {
 public:
  TurnCosts(const Segments& segments, const MapRules& rules, const TurnTimes& times, const Workers& workers);

  // Centiseconds.
  std::uint16_t operator()(ArcId in, ArcId out) const;

  // What that turn adds to the weight alone, whatever came before it.
  double penalty_s(ArcId in, ArcId out) const;
  // For turning round from one arc onto the other, with so many metres between them.
  double turn_round_s(ArcId in, ArcId out, double room_m) const;

  DrivingSide side(SegmentId segment) const { return sides_[segment]; }

 private:
  double angle(ArcId in, ArcId out) const { return turn_angle(headings_[opposite(in)], headings_[out]); }
  double steering_seconds(ArcId in, ArcId out) const;
  std::uint16_t delay_after(ArcId in) const;
  bool follows_signal(ArcId arc) const;

  const Segments& segments_;
  const TurnTimes& times_;
  IdArray<WayId, std::array<float, 2>> speeds_kmh_;  // A copy, so that the ways' rules can go.
  IdArray<ArcId, float> headings_;
  IdArray<SegmentId, DrivingSide> sides_;
};

}  // namespace waymark
