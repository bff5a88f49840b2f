#pragma once

#include <vector>

#include "engine/labels/hub_labels.h"
#include "engine/runtime/context.h"
#include "waymark/cost_oracle.h"

namespace waymark {

// What lies behind a CostOracle. Safe to use from many threads.
class LabelledStops {
 public:
  LabelledStops(Context context, const CostOracleRequest& request);

  std::size_t size() const { return snaps_.size(); }
  const Weighting& weighting() const { return context_.graph->weighting(); }
  const Workers& workers() const { return context_.workers(); }
  const std::vector<Snap>& snaps() const { return snaps_; }
  const std::vector<Waypoint>& waypoints() const { return waypoints_; }
  // Those that follow each other in it lie near each other.
  std::span<const std::uint32_t> order() const { return order_; }
  const HubLabels& labels() const { return labels_; }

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
  HubLabels labels_;
};

}  // namespace waymark
