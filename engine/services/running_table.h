#pragma once

#include "engine/ch/cost_vector.h"
#include "engine/services/cost_table.h"
#include "engine/services/running_planner.h"

namespace waymark {

// A point that has no road then is put on one that is open at another time.
std::vector<Snap> places_at_departure(const Context& context, std::span<const Point> points, Snapping snapping);

// Turns the cells of a frozen table into those of routes with a running clock. Safe to use from many threads.
class RunningTable {
 public:
  // `places` are where the points lie at the departure. `context` is `base` with the pass that those call for. Both
  // must outlive it.
  RunningTable(const Context& base, const Context& context, std::vector<Point> points, std::vector<Snap> places,
               Snapping snapping);

  // Replaces one slot in each column, for which there is one point.
  void run_row(const Snap& source, std::size_t slot, std::span<CostVector> columns, SearchStats& stats) const;

 private:
  const Context& base_;
  const Context& context_;
  Snapping snapping_;
  std::vector<Point> points_;
  std::vector<Snap> places_;
  std::vector<TimedPoint> targets_;
  std::vector<std::vector<Arrival>> arrivals_;
};

}  // namespace waymark
