#pragma once

#include <functional>
#include <memory>
#include <optional>

#include "engine/cch/metric.h"
#include "engine/routing/profile_data.h"
#include "engine/routing/routing_hierarchy.h"
#include "engine/search/landmarks.h"
#include "engine/search/meter.h"
#include "engine/search/straight_line.h"
#include "engine/snap/snapper.h"

namespace waymark {

// All that answers a request: a profile's roads under one vehicle and one state of the traffic, with their indexes.
// What it answers never changes. Safe to use from many threads.
class RoutingGraph {
 public:
  // The profile's own vehicle without traffic, which the dataset's hierarchy serves.
  explicit RoutingGraph(const ProfileData& profile);

  // Customizes a hierarchy for `roads`. It shares with `similar` what it can, and the more alike the sooner it is done.
  // Without a hierarchy it serves only to snap points.
  RoutingGraph(const RoutingGraph& similar, Weighting weighting, bool with_hierarchy = true);

  // `guide` with preferences, which must close the same roads as its own. It has no hierarchy, and so is soon made, but
  // serves only to snap points and for `query`. Each search calls `on_search` with the vertices that it has settled.
  RoutingGraph(std::shared_ptr<const RoutingGraph> guide, Preferences preferences,
               std::function<void(std::uint64_t)> on_search);

  const ProfileData& profile() const { return profile_; }
  const Weighting& weighting() const { return weighting_; }

  const Connectivity& connectivity() const { return connectivity_; }

  bool has_hierarchy() const { return hierarchy_ != nullptr; }
  const RoutingHierarchy& hierarchy() const { return *hierarchy_; }

  // By its own hierarchy, or else by its guide's.
  std::unique_ptr<PathQuery> query(Meter meter) const;

  std::vector<Snap> nearest(const Point& point, Snapping snapping, std::size_t count) const {
    return nearest_places(
        {profile_.road_index(), weighting_, connectivity_, closed_boxes_, profile_.settings().snapping}, point,
        snapping, count);
  }

  // For the algorithms other than `ch`, made on first use.
  const Graph& forward() const;
  const Graph& backward() const;
  const StraightLine& straight_line() const;
  const Landmarks& landmarks() const;
  const Metric& cell_metric() const;  // Has at least the blocks that are cells.

  // The same, with the distances that have a toll alone. It is customized on first use, and shares what it can with
  // `similar`, which measures them too.
  const std::shared_ptr<const RoutingGraph>& measuring_tolls(const RoutingGraph* similar = nullptr) const;

  // The memory that it does not share with `other`.
  std::size_t bytes_beyond(const RoutingGraph& other) const;

  // What has been made on first use so far.
  std::size_t lazy_bytes() const;

 private:
  const Metric* metric() const { return metric_ ? &*metric_ : nullptr; }

  const ProfileData& profile_;
  Weighting weighting_;
  Connectivity connectivity_;
  IdleBoxes closed_boxes_;
  std::optional<Metric> metric_;  // None if the dataset's hierarchy serves.
  std::unique_ptr<RoutingHierarchy> hierarchy_;
  std::shared_ptr<const RoutingGraph> guide_;
  std::function<void(std::uint64_t)> on_search_;

  Lazy<std::shared_ptr<const RoutingGraph>> measuring_tolls_;
  Lazy<Graph> forward_;
  Lazy<Graph> backward_;
  Lazy<StraightLine> straight_line_;
  Lazy<Metric> cell_metric_;                      // Only without `metric_`.
  Lazy<std::optional<Landmarks>> own_landmarks_;  // None if the dataset's hold.
};

using SharedGraph = std::shared_ptr<const RoutingGraph>;

}  // namespace waymark
