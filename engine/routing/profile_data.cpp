#include "engine/routing/profile_data.h"

#include <algorithm>

#include "engine/cch/cells.h"
#include "engine/graph/inbound.h"
#include "engine/graph/roads_by_class.h"
#include "engine/routing/search_pools.h"
#include "engine/search/straight_line.h"
#include "engine/snap/road_index.h"
#include "engine/store/store.h"
#include "engine/timed/timed_map.h"

namespace waymark {

ProfileData::ProfileData(const StoreReader& store, const ProfileInfo& info, const Workers& workers)
    : store_(store),
      info_(info),
      settings_(store.manifest().settings.at(info.name)),
      workers_(workers),
      holidays_(std::make_shared<Holidays>(to_holidays(store.manifest().info.holidays))),
      shared_(store.shared_parts(info.name)),
      pools_(std::make_unique<SearchPools>()) {
  workers.both(
      [&] {
        shapes_ = store.read_shapes(info.name);
        road_index_ = std::make_unique<RoadIndex>(store.read_road_index(info.name, shapes_));
        network_ = store.read<Network>(info.name);
      },
      [&] { hierarchy_ = std::make_unique<Hierarchy>(store.read<Hierarchy>(info.name)); });
}

ProfileData::~ProfileData() = default;

template <class Part>
const Part& ProfileData::load(const Lazy<Part>& part) const {
  return part.get([&] { return store_.read<Part>(info_.name); });
}

const OsmIds& ProfileData::osm_ids() const { return shared_.osm_ids(); }
const OsmIndex& ProfileData::osm_index() const { return shared_.osm_index(); }
const SegmentOrder& ProfileData::segment_order() const { return load(segment_order_); }
const VehicleLimits& ProfileData::vehicle_limits() const { return load(vehicle_limits_); }
const ClassSpeedLimits& ProfileData::speed_limits() const { return load(speed_limits_); }
const SideRoads& ProfileData::side_roads() const { return load(side_roads_); }
const Markings& ProfileData::markings() const { return load(markings_); }
const Dissection& ProfileData::dissection() const { return load(dissection_); }
const Landmarks& ProfileData::landmarks() const { return load(landmarks_); }

AccessFlags ProfileData::read_access() const { return store_.read<AccessFlags>(info_.name); }
Connectivity ProfileData::read_connectivity() const { return store_.read<Connectivity>(info_.name); }

const TimedMap& ProfileData::timed_map() const {
  return timed_map_.get([&] {
    return TimedMap{network_,
                    vehicle_limits(),
                    store_.read<TimedRules>(info_.name),
                    store_.read<TypicalSpeeds>(info_.name),
                    store_.read<RoadZones>(info_.name),
                    Calendar(store_.manifest().info.timezones, holidays_)};
  });
}

const TopEdges& ProfileData::top_edges() const {
  return top_edges_.get([&] { return TopEdges(*hierarchy_); });
}

const Inbound& ProfileData::inbound() const {
  return inbound_.get([&] { return Inbound(network_); });
}

const Places& ProfileData::places() const {
  return places_.get([&] { return Places(network_, shapes_); });
}

const Cells& ProfileData::cells() const {
  return cells_.get([&] { return Cells(dissection()); });
}

const IdArray<Rank, VertexId>& ProfileData::vertices_by_rank() const {
  return vertices_by_rank_.get([&] {
    IdArray<Rank, VertexId> vertices(hierarchy_->rank_of.size());
    for (const VertexId vertex : hierarchy_->rank_of.ids()) vertices[hierarchy_->rank_of[vertex]] = vertex;
    return vertices;
  });
}

const RoadsByClass& ProfileData::roads_by_class() const {
  return roads_by_class_.get([&] { return RoadsByClass(network_, shapes_); });
}

VehicleKind ProfileData::simplest_like(VehicleKind vehicle) const {
  const Distinctions& distinctions = distinctions_.get([&] { return find_distinctions(); });
  for (std::size_t i = 0; i < Size::kDimensions; ++i)
    vehicle.size.of[i] = least_alike(distinctions.limits[i], vehicle.size.of[i]);
  vehicle.excluded &= distinctions.arc_flags;
  return vehicle;
}

ProfileData::Distinctions ProfileData::find_distinctions() const {
  Distinctions found;
  std::vector<std::int64_t>& weights = found.limits[Size::kWeight];
  for (const VehicleLimits::Toll& toll : vehicle_limits().tolls) {
    for (const std::int64_t bound : {toll.payers.above, toll.payers.up_to}) {
      if (bound > 0 && std::ranges::count(weights, bound) == 0) weights.push_back(bound);
    }
  }
  for (std::size_t i = 0; i < Size::kDimensions; ++i) {
    for (const Limits& limits : vehicle_limits().limits)
      found.limits[i].insert(found.limits[i].end(), {limits.through.of[i], limits.delivery.of[i]});
    std::ranges::sort(found.limits[i]);
  }
  for (const Arc& arc : network_.arcs) found.arc_flags |= arc.is_open() ? arc.flags : 0U;
  return found;
}

}  // namespace waymark
