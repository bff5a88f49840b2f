#include "engine/routing/profile_data.h"

#include <algorithm>

namespace waymark {

ProfileData::ProfileData(const StoreReader& store, const ProfileInfo& info, const Workers& workers)
    : store_(store), info_(info), settings_(store.manifest().settings.at(info.name)), workers_(workers) {
  workers.both(
      [&] {
        shapes_ = read<Shapes>();
        road_index_ = std::make_unique<RoadIndex>(shapes_);
      },
      [&] {
        network_ = read<Network>();
        hierarchy_ = read<Hierarchy>();
      });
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
    IdArray<Rank, VertexId> vertices(hierarchy_.rank_of.size());
    for (const VertexId vertex : hierarchy_.rank_of.ids()) vertices[hierarchy_.rank_of[vertex]] = vertex;
    return vertices;
  });
}

const Lists<RoadClass, SegmentId>& ProfileData::segments_by_class() const {
  return segments_by_class_.get([&] { return group_by_class(network_, shapes_.points.ids()); });
}

VehicleKind ProfileData::simplest_like(VehicleKind vehicle) const {
  const Distinctions& distinctions = distinctions_.get([&] { return find_distinctions(); });
  for (std::size_t i = 0; i < Size::kDimensions; ++i) {
    const auto met = std::ranges::lower_bound(distinctions.limits[i], vehicle.size.of[i]);
    vehicle.size.of[i] = met == distinctions.limits[i].begin() ? 0 : *std::prev(met) + 1;
  }
  vehicle.excluded &= distinctions.arc_flags;
  return vehicle;
}

ProfileData::Distinctions ProfileData::find_distinctions() const {
  Distinctions found;
  for (std::size_t i = 0; i < Size::kDimensions; ++i) {
    for (const Limits& limits : vehicle_limits().limits)
      found.limits[i].insert(found.limits[i].end(), {limits.through.of[i], limits.delivery.of[i]});
    std::ranges::sort(found.limits[i]);
  }
  for (const Arc& arc : network_.arcs) found.arc_flags |= arc.is_open() ? arc.flags : 0U;
  return found;
}

}  // namespace waymark
