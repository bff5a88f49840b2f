#pragma once

#include <array>
#include <memory>
#include <vector>

#include "engine/base/lazy.h"
#include "engine/base/pool.h"
#include "engine/base/workers.h"
#include "engine/cch/cch_query.h"
#include "engine/cch/cch_table.h"
#include "engine/cch/cells.h"
#include "engine/ch/ch_query.h"
#include "engine/ch/ch_table.h"
#include "engine/graph/inbound.h"
#include "engine/search/graph_query.h"
#include "engine/search/straight_line.h"
#include "engine/snap/road_index.h"
#include "engine/store/store.h"

namespace waymark {

// One profile of a dataset, in memory. What default routes and tables need is loaded at once, the rest on first use.
// Safe to use from many threads.
class ProfileData {
 public:
  struct SpreadMemory {
    SpreadMemory(std::size_t vertices, std::size_t arcs) : search(vertices), costs_of_arcs(arcs) {}

    Search<VertexId, Cost, DenseMap> search;
    DenseMap<ArcId, Cost> costs_of_arcs;
  };

  // What searches borrow.
  struct Scratch {
    Pool<ChQuery> ch_queries;
    Pool<CchQuery> cch_queries;
    Pool<GraphQuery> graph_queries;
    Pool<ChTable::Workspace> ch_tables;
    Pool<CchTable::Workspace> cch_tables;
    Pool<Array<CostVector>> table_columns;
    Pool<SpreadMemory> spreads;
  };

  ProfileData(const StoreReader& store, const ProfileInfo& info, const Workers& workers);

  const ProfileInfo& info() const { return info_; }
  const ProfileSettings& settings() const { return settings_; }
  const Workers& workers() const { return workers_; }
  Scratch& scratch() const { return scratch_; }

  const Network& network() const { return network_; }
  const Shapes& shapes() const { return shapes_; }
  const Hierarchy& hierarchy() const { return hierarchy_; }
  const RoadIndex& road_index() const { return *road_index_; }

  const OsmIds& osm_ids() const { return load(osm_ids_); }
  const OsmIndex& osm_index() const { return load(osm_index_); }
  const VehicleLimits& vehicle_limits() const { return load(vehicle_limits_); }
  const SideRoads& side_roads() const { return load(side_roads_); }
  const Dissection& dissection() const { return load(dissection_); }
  const Landmarks& landmarks() const { return load(landmarks_); }

  const Inbound& inbound() const;
  const Places& places() const;
  const Cells& cells() const;
  const IdArray<Rank, VertexId>& vertices_by_rank() const;
  const Lists<RoadClass, SegmentId>& segments_by_class() const;

  // Reads a part that the caller is to keep.
  template <class Part>
  Part read() const {
    return store_.read<Part>(info_.name);
  }

  // The smallest vehicle that this map's limits and roads do not tell apart from `vehicle`.
  VehicleKind simplest_like(VehicleKind vehicle) const;

 private:
  // What can tell two vehicles apart on this map.
  struct Distinctions {
    std::array<std::vector<std::int64_t>, Size::kDimensions> limits;  // Rising.
    std::uint32_t arc_flags = 0;
  };

  template <class Part>
  const Part& load(const Lazy<Part>& part) const {
    return part.get([&] { return read<Part>(); });
  }

  Distinctions find_distinctions() const;

  const StoreReader& store_;
  const ProfileInfo& info_;
  const ProfileSettings& settings_;
  const Workers& workers_;
  Network network_;
  Shapes shapes_;
  Hierarchy hierarchy_;
  std::unique_ptr<RoadIndex> road_index_;

  Lazy<OsmIds> osm_ids_;
  Lazy<OsmIndex> osm_index_;
  Lazy<VehicleLimits> vehicle_limits_;
  Lazy<SideRoads> side_roads_;
  Lazy<Dissection> dissection_;
  Lazy<Landmarks> landmarks_;
  Lazy<Inbound> inbound_;
  Lazy<Places> places_;
  Lazy<Cells> cells_;
  Lazy<IdArray<Rank, VertexId>> vertices_by_rank_;
  Lazy<Lists<RoadClass, SegmentId>> segments_by_class_;
  Lazy<Distinctions> distinctions_;
  mutable Scratch scratch_;
};

}  // namespace waymark
