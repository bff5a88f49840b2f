#pragma once

#include <deque>
#include <map>
#include <memory>
#include <span>
#include <vector>

#include "engine/runtime/context.h"
#include "engine/weighting/area.h"

// A trip may use a destination-only area freely if it starts or ends there. No single weighting can say that. So a
// request's own graph charges for entering each area, and a trip with a pass is searched on a graph that does not.
namespace waymark {

// The destination-only areas of one request. Safe to use from many threads.
class Passes {
 public:
  static bool are_needed(const ResolvedVehicle& vehicle);

  // All its contexts are of the traffic at this moment.
  Passes(std::shared_ptr<Dataset> dataset, ResolvedVehicle vehicle, const TimeWish& wish, Instant now);

  Pass at(Coordinate place) const;
  Pass for_all() const;
  Context context(const Pass& pass, const Budget& budget) const;

 private:
  ResolvedVehicle vehicle_with(const Pass& pass) const;

  std::shared_ptr<Dataset> dataset_;
  std::shared_ptr<const TrafficState> traffic_;
  ResolvedVehicle vehicle_;
  TimeWish wish_;
  Instant now_;
  std::deque<Area> areas_;  // The request's own. In a pass, its zones are numbered after them.
};

Pass joined(const Pass& one, const Pass& other);

// The contexts for the trips of one request, each made once. For one thread. `base` must outlive it.
class TripContexts {
 public:
  explicit TripContexts(const Context& base) : base_(base) {}

  // Throws kTooBig if the request has had too many others.
  const Context& with(const Pass& pass);

  // For the way from the `i`-th stop to the next, which has the pass of its whole leg. `waypoints` are a route's.
  const Context& after(std::size_t i, std::span<const Snap> stops, std::span<const std::size_t> waypoints = {});

 private:
  const Context& base_;
  std::map<Pass, Context> made_;
};

// Stops by their pass.
struct PassGroups {
  // Each throws kTooBig if there are too many passes: its own, or those of the trips to `others`.
  void add(const Context& context, const Snap& stop);
  void check_trips_to(const PassGroups& others) const;

  std::vector<Pass> passes;
  std::vector<std::uint8_t> of_stop;
};

}  // namespace waymark
