#pragma once

#include <array>
#include <memory>
#include <vector>

#include "engine/base/lazy.h"
#include "engine/base/workers.h"
#include "engine/clock/opening_hours.h"
#include "engine/graph/shapes.h"
#include "engine/store/manifest.h"
#include "engine/weighting/access_flags.h"

namespace waymark {

// Nearly every file includes this one, so each includes only those of these that it uses.
class SharedParts;
class StoreReader;
enum class Rank : std::uint32_t;
struct Cells;
struct Connectivity;
struct Dissection;
struct Hierarchy;
struct Inbound;
struct Landmarks;
struct Markings;
struct Places;
struct RoadIndex;
struct RoadsByClass;
struct SearchPools;
struct SideRoads;
struct TimedMap;
struct TopEdges;

// One profile of a dataset, in memory. What default routes and tables need is loaded at once, the rest on first use.
// Safe to use from many threads.
class ProfileData {
 public:
  ProfileData(const StoreReader& store, const ProfileInfo& info, const Workers& workers);
  ~ProfileData();

  const ProfileInfo& info() const { return info_; }
  const ProfileSettings& settings() const { return settings_; }
  const StoreReader& store() const { return store_; }
  const Workers& workers() const { return workers_; }
  const std::shared_ptr<const Holidays>& holidays() const { return holidays_; }
  SearchPools& pools() const { return *pools_; }

  const Network& network() const { return network_; }
  const Shapes& shapes() const { return shapes_; }
  const Hierarchy& hierarchy() const { return *hierarchy_; }
  const RoadIndex& road_index() const { return *road_index_; }

  const OsmIds& osm_ids() const;
  const OsmIndex& osm_index() const;
  const SegmentOrder& segment_order() const;
  const VehicleLimits& vehicle_limits() const;
  const ClassSpeedLimits& speed_limits() const;
  const SideRoads& side_roads() const;
  const Markings& markings() const;
  const Dissection& dissection() const;
  const Landmarks& landmarks() const;

  const TopEdges& top_edges() const;
  const TimedMap& timed_map() const;
  const Inbound& inbound() const;
  const Places& places() const;
  const Cells& cells() const;
  const IdArray<Rank, VertexId>& vertices_by_rank() const;
  const RoadsByClass& roads_by_class() const;

  // These read anew, for the caller to keep.
  AccessFlags read_access() const;
  Connectivity read_connectivity() const;

  // The smallest vehicle that this map's limits and roads do not tell apart from `vehicle`.
  VehicleKind simplest_like(VehicleKind vehicle) const;

 private:
  // What can tell two vehicles apart on this map.
  struct Distinctions {
    std::array<std::vector<std::int64_t>, Size::kDimensions> limits;  // Rising.
    std::uint32_t arc_flags = 0;
  };

  template <class Part>
  const Part& load(const Lazy<Part>& part) const;
  Distinctions find_distinctions() const;

  const StoreReader& store_;
  const ProfileInfo& info_;
  const ProfileSettings& settings_;
  const Workers& workers_;
  std::shared_ptr<const Holidays> holidays_;
  const SharedParts& shared_;
  Network network_;
  Shapes shapes_;
  std::unique_ptr<Hierarchy> hierarchy_;
  std::unique_ptr<RoadIndex> road_index_;

  Lazy<SegmentOrder> segment_order_;
  Lazy<TopEdges> top_edges_;
  Lazy<VehicleLimits> vehicle_limits_;
  Lazy<ClassSpeedLimits> speed_limits_;
  Lazy<SideRoads> side_roads_;
  Lazy<Markings> markings_;
  Lazy<Dissection> dissection_;
  Lazy<Landmarks> landmarks_;
  Lazy<TimedMap> timed_map_;
  Lazy<Inbound> inbound_;
  Lazy<Places> places_;
  Lazy<Cells> cells_;
  Lazy<IdArray<Rank, VertexId>> vertices_by_rank_;
  Lazy<RoadsByClass> roads_by_class_;
  Lazy<Distinctions> distinctions_;
  std::unique_ptr<SearchPools> pools_;
};

}  // namespace waymark
