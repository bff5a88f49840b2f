#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "waymark/budget.h"
#include "waymark/point.h"
#include "waymark/time.h"
#include "waymark/vehicle.h"

namespace waymark {

struct CostOracleRequest {
  std::string profile{};  // Empty: the dataset's first.
  std::vector<Point> points{};
  Vehicle vehicle{};
  Snapping snapping = Snapping::kDefault;
  Timing timing{};  // Its clock must not run.
};

// Both are infinite if there is no route.
struct PairCost {
  double duration_s = 0;
  double distance_m = 0;
};

struct Neighbour {
  std::size_t stop = 0;
  double duration_s = 0;
  double distance_m = 0;
};

// The cells of a table that is too large to hold, for a few kilobytes a stop. A stop is an index into the request's
// points. It keeps the data and traffic of the moment that it was made. Copies are cheap, and safe to use from many
// threads. An index that is out of range throws kInvalidOptions.
class CostOracle {
 public:
  const std::vector<Waypoint>& stops() const;

  PairCost cost(std::size_t from, std::size_t to) const;

  // From each of `from` to the stop at the same position in `to`, on all cores.
  std::vector<PairCost> costs(std::span<const std::size_t> from, std::span<const std::size_t> to,
                              const Budget& budget = {}) const;

  // For each stop, the `count` others that it reaches soonest, the soonest first. Fewer if it reaches no more.
  // `count` is at most 1,000.
  std::vector<std::vector<Neighbour>> nearest(std::size_t count, const Budget& budget = {}) const;

  // The memory that it holds, beside the dataset and the vehicle's hierarchy.
  std::size_t bytes() const;

 private:
  friend class Router;
  struct Impl;
  explicit CostOracle(std::shared_ptr<const Impl> impl) : impl_(std::move(impl)) {}

  std::shared_ptr<const Impl> impl_;
};

}  // namespace waymark
