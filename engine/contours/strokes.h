#pragma once

#include <cstdint>

#include "engine/graph/direction.h"
#include "engine/timed/running_clock.h"
#include "engine/weighting/weighting.h"

namespace waymark {

// A straight part of a road.
struct Stroke {
  Location start;
  Location end;
};

// The roads that routes reach.
struct Reach {
  Array<SegmentId> whole;  // Rising.
  Array<Stroke> strokes;   // Of those that they reach in part.
};

struct SpreadLimit {
  bool is_distance;
  double value;  // Seconds or metres.
};

// A clock, which is null unless it runs, and the time at the origin.
struct SpreadClock {
  RunningClock* clock = nullptr;
  Ticks origin = 0;
};

// Appends the strokes of an arc that a route enters at the cost `base`. Backwards, it goes against the arc.
class StrokeMaker {
 public:
  StrokeMaker(const Weighting& weighting, const Shapes& shapes, Direction direction, SpreadLimit limit,
              SpreadClock time);

  bool is_within(Cost cost) const { return measure(cost) <= limit_; }

  // From `offset`, up to the limit, a closure or `last`.
  void trace(ArcId arc, std::int32_t offset, Cost base, Array<Stroke>& strokes, std::int32_t last = INT32_MAX) const;

  // Whether the arc is like nearly all: at one speed, and within the limit up to its end. Then it needs no strokes.
  bool is_plain(ArcId arc, Cost base) const {
    return time_.clock == nullptr && !network_.arcs[arc].has(Arc::kFerry) &&
           !weighting_.access().has(arc, AccessFlags::kBarred | AccessFlags::kCut | AccessFlags::kLive) &&
           is_within(base + weighting_.cost(arc));
  }

 private:
  double measure(Cost cost) const { return is_distance_ ? cost.distance : cost.duration; }

  Cost cost_of_piece(ArcId arc, std::int32_t first, std::int32_t from, std::int32_t to, Cost base) const;

  const Weighting& weighting_;
  SpreadClock time_;
  const Network& network_;
  const Shapes& shapes_;
  bool is_forward_;
  bool is_distance_;
  double limit_;  // In ticks.
};

}  // namespace waymark
