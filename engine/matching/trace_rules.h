#pragma once

#include <optional>

#include "engine/timed/timed_roads.h"
#include "waymark/match.h"

namespace waymark {

// What the map allowed when a trace was recorded. A trace may break these rules, but not pass a closure of its
// weighting. For one thread.
class TraceRules {
 public:
  // How a vehicle gets from one arc onto the next, legally or not.
  struct Passage {
    VertexId head;  // kNone on an arc that no vehicle may use.
    Cost turn{};
    bool is_private = false;
    std::optional<Contradiction::Kind> contradiction{};
  };

  // Without `roads`, the time makes no difference.
  TraceRules(const Weighting& weighting, const TimedRoads* roads)
      : weighting_(weighting), network_(weighting.network()), roads_(roads) {}

  void set_time(double unix_seconds);

  bool is_cut(ArcId arc, std::int32_t from, std::int32_t to) const {
    return weighting_.access().has(arc, AccessFlags::kCut) && !weighting_.is_open(arc, from, to);
  }

  bool admits(ArcId arc) const { return time_ ? admits_at_time(arc) : weighting_.admits(arc); }

  // For a vehicle that is first seen there, or has just turned round.
  Passage start_on(ArcId arc) const;

  // `tail` is where `in` has led.
  Passage passage(VertexId tail, ArcId in, ArcId out);

 private:
  bool admits_at_time(ArcId arc) const;
  TimedRoads::IsInForce schedules() const;

  const Weighting& weighting_;
  const Network& network_;
  const TimedRoads* roads_;
  std::optional<Instant> time_;
  std::vector<AccessFlags::Turn> turns_;
};

}  // namespace waymark
