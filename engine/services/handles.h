#pragma once

#include <memory>
#include <utility>

#include "engine/runtime/reloadable_dataset.h"
#include "engine/services/flow_service.h"
#include "engine/services/labelled_stops.h"
#include "engine/services/replan_service.h"
#include "engine/services/route_service.h"
#include "engine/services/table_service.h"

// What lies behind the objects that a Router hands out.
namespace waymark {

struct TableRows::Impl : PreparedTable {
  using PreparedTable::PreparedTable;
};

struct CostOracle::Impl : LabelledStops {
  using LabelledStops::LabelledStops;
};

struct FlowField::Impl : PreparedFlows {
  using PreparedFlows::PreparedFlows;
};

struct RouteSearch::Impl {
  Impl(Context current, RouteRequest wanted) : context(std::move(current)), request(std::move(wanted)) {}

  Context context;
  RouteRequest request;
  PendingRoute pending{context, request};
  bool is_over = pending.advance(0);  // So that no slice has to load anything.
};

struct Replanner::Impl {
  Impl(std::shared_ptr<ReloadableDataset> source, const Context& context, const DestinationRequest& request)
      : dataset(std::move(source)), follower(context, request) {}

  std::shared_ptr<ReloadableDataset> dataset;
  Follower follower;
};

}  // namespace waymark
