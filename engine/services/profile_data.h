#pragma once

#include <memory>

#include "engine/base/lazy.h"
#include "engine/base/pool.h"
#include "engine/base/workers.h"
#include "engine/ch/ch_query.h"
#include "engine/ch/ch_table.h"
#include "engine/search/graph_query.h"
#include "engine/search/straight_line.h"
#include "engine/snap/snapper.h"
#include "engine/store/store.h"

namespace waymark {

// One profile of a dataset, in memory. What default routes and tables need is loaded at once, the rest on first use.
// Safe to use from many threads.
class ProfileData {
 public:
  ProfileData(const StoreReader& store, const ProfileInfo& info, const Workers& workers);

  const ProfileInfo& info() const { return info_; }
  const ProfileSettings& settings() const { return settings_; }
  const Network& network() const { return network_; }
  const Shapes& shapes() const { return shapes_; }
  const Hierarchy& hierarchy() const { return hierarchy_; }
  const Snapper& snapper() const { return *snapper_; }

  const OsmIds& osm_ids() const;
  const Graph& graph() const;
  const Graph& reverse_graph() const;
  const StraightLine& straight_line() const;
  const Landmarks& landmarks() const;

  Pool<ChQuery>::Loan ch_query() const { return ch_queries_.borrow(&hierarchy_); }
  Pool<GraphQuery>::Loan graph_query() const { return graph_queries_.borrow(network_.moves.size()); }
  Pool<ChTable::Workspace>::Loan table_workspace() const { return table_workspaces_.borrow(); }

 private:
  const StoreReader& store_;
  const ProfileInfo& info_;
  const ProfileSettings& settings_;
  Network network_;
  Shapes shapes_;
  Hierarchy hierarchy_;
  std::unique_ptr<Snapper> snapper_;

  Lazy<OsmIds> osm_ids_;
  Lazy<Graph> graph_;
  Lazy<Graph> reverse_graph_;
  Lazy<StraightLine> straight_line_;
  Lazy<Landmarks> landmarks_;

  mutable Pool<ChQuery> ch_queries_;
  mutable Pool<GraphQuery> graph_queries_;
  mutable Pool<ChTable::Workspace> table_workspaces_;
};

}  // namespace waymark
