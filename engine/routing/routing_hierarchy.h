#pragma once

#include <functional>
#include <memory>

#include "engine/ch/table_search.h"
#include "engine/labels/upward_graph.h"
#include "engine/routing/exact_weights.h"
#include "engine/search/path.h"
#include "waymark/dataset.h"

namespace waymark {

class ProfileData;
struct Metric;

// A point-to-point query. For one thread at a time.
class PathQuery {
 public:
  virtual ~PathQuery() = default;

  // The least weight from any source to any target, or kInfinity. The seeds must outlive the call to `path`.
  virtual Weight search(Seeds sources, Seeds targets, SearchStats& stats) = 0;
  // After a search that succeeded: the path that a table would measure.
  virtual Path path(bool with_arcs) = 0;
};

class HierarchyQuery : public PathQuery {
 public:
  // The edges of one side's search tree, in the order settled. A seed is its own parent.
  virtual void for_each_settled(Direction side, const std::function<void(VertexId parent, VertexId vertex)>& visit) = 0;
};

// What services ask of a contraction hierarchy, be it the stored one or a customized one. Safe to use from many
// threads. It must outlive what it hands out.
class RoutingHierarchy : public UpwardGraph {
 public:
  virtual std::unique_ptr<HierarchyQuery> query() const = 0;
  virtual std::unique_ptr<TableSearch> table_towards(SeedLists targets, SearchStats& stats) const = 0;
  // Forwards the weights are from the seeds, backwards to them.
  virtual std::unique_ptr<ExactWeights> exact_weights(Direction direction, Seeds seeds) const = 0;
  // What the dataset spent on it.
  virtual PartInfo info() const = 0;
};

// The dataset's CH, which holds for the profile's own vehicle without traffic.
std::unique_ptr<RoutingHierarchy> stored_hierarchy(const ProfileData& profile);
// The dataset's CCH under a metric, which must outlive it.
std::unique_ptr<RoutingHierarchy> customized_hierarchy(const ProfileData& profile, const Metric& metric);

}  // namespace waymark
