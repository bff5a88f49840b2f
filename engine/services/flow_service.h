#pragma once

#include <optional>

#include "engine/runtime/context.h"
#include "engine/search/flow_tree.h"
#include "engine/services/route_assembly.h"
#include "waymark/destination.h"

namespace waymark {

// What a FlowField holds and does.
class PreparedFlows {
 public:
  PreparedFlows(const Context& context, const DestinationRequest& request);

  const Waypoint& destination() const { return destination_; }
  std::optional<Flow> at(const Point& vehicle) const;
  std::optional<Route> route_from(const Point& vehicle) const;
  SearchStats stats() const { return context_.stamped({.settled = tree_.size()}); }

 private:
  Snap end_;
  Context context_;
  const RoutingGraph& graph_;
  Snapping snapping_;
  Detail detail_;
  Waypoint destination_;
  FlowTree tree_;
};

}  // namespace waymark
