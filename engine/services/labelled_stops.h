#pragma once

#include <deque>
#include <vector>

#include "engine/labels/hub_labels.h"
#include "engine/runtime/passes.h"
#include "waymark/cost_oracle.h"

namespace waymark {

// What lies behind a CostOracle. Safe to use from many threads.
class LabelledStops {
 public:
  // For the trips between two groups of stops. The labels of all other stops are empty.
  struct Part {
    Part(const Context& context, std::span<const Snap> snaps, std::span<const std::uint32_t> order,
         const std::function<bool(std::size_t)>& has_stop);

    const Weighting& weighting;
    HubLabels labels;
  };

  LabelledStops(Context context, const CostOracleRequest& request);

  std::size_t size() const { return snaps_.size(); }
  const Workers& workers() const { return context_.workers(); }
  const std::vector<Snap>& snaps() const { return snaps_; }
  const std::vector<Waypoint>& waypoints() const { return waypoints_; }
  // Those that follow each other in it lie near each other.
  std::span<const std::uint32_t> order() const { return order_; }

  // Stops are grouped by their passes.
  std::size_t group_count() const { return groups_.passes.size(); }
  std::size_t group_of(std::size_t stop) const { return group_count() == 1 ? 0 : groups_.of_stop[stop]; }
  const Part& part(std::size_t group, std::size_t other) const {
    const auto [low, high] = std::minmax(group, other);
    return parts_[high * (high + 1) / 2 + low];
  }

  // As a table's cell. Both must be in range.
  Cost between(std::size_t from, std::size_t to) const;

  // These are as the CostOracle's.
  PairCost cost(std::size_t from, std::size_t to) const;
  std::vector<PairCost> costs(std::span<const std::size_t> from, std::span<const std::size_t> to,
                              const Meter& meter) const;
  std::size_t bytes() const;

 private:
  Context context_;
  std::vector<Snap> snaps_;
  std::vector<std::uint32_t> order_;
  std::vector<Waypoint> waypoints_;
  // For each stop, a bit by the hash of each segment that it lies on. Only stops that share one need a closer look.
  std::vector<std::uint64_t> segment_bits_;
  PassGroups groups_;
  TripContexts contexts_{context_};
  std::deque<Part> parts_;
};

}  // namespace waymark
