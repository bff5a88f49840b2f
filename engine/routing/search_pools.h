#pragma once

#include "engine/base/pool.h"
#include "engine/cch/cch_potential.h"
#include "engine/cch/cch_query.h"
#include "engine/cch/cch_table.h"
#include "engine/ch/ch_query.h"
#include "engine/ch/ch_table.h"
#include "engine/search/graph_query.h"

namespace waymark {

struct SpreadMemory {
  SpreadMemory(std::size_t vertices, std::size_t arcs) : search(vertices), costs_of_arcs(arcs) {}
  Search<VertexId, Cost, DenseMap> search;
  DenseMap<ArcId, Cost> costs_of_arcs;
};

// Of equal keys the lighter comes first, so that every potential gives the labels that Dijkstra does.
using RunningTree = Search<VertexId, Cost, DenseMap, true>;

// The memory that the searches of one profile borrow.
struct SearchPools {
  Pool<ChQuery> ch_queries;
  Pool<CchQuery> cch_queries;
  Pool<GraphQuery> graph_queries;
  Pool<ChTable::Workspace> ch_tables;
  Pool<CchTable::Workspace> cch_tables;
  Pool<Array<CostVector>> table_columns;
  Pool<SpreadMemory> spreads;
  Pool<RunningTree> running_trees;
  Pool<CchPotential> cch_potentials;
};

}  // namespace waymark
