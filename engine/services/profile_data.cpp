#include "engine/services/profile_data.h"

namespace waymark {

ProfileData::ProfileData(const StoreReader& store, const ProfileInfo& info, const Workers& workers)
    : store_(store), info_(info), settings_(store.manifest().settings.at(info.name)) {
  workers.both(
      [&] {
        shapes_ = store.read<Shapes>(info.name);
        snapper_ = std::make_unique<Snapper>(network_, shapes_);  // Reads the network only when asked a question.
      },
      [&] {
        network_ = store.read<Network>(info.name);
        hierarchy_ = store.read<Hierarchy>(info.name);
      });
}

const OsmIds& ProfileData::osm_ids() const {
  return osm_ids_.get([&] { return store_.read<OsmIds>(info_.name); });
}

const Graph& ProfileData::graph() const {
  return graph_.get([&] { return network_.graph(); });
}

const Graph& ProfileData::reverse_graph() const {
  return reverse_graph_.get([&] { return reversed(graph()); });
}

const StraightLine& ProfileData::straight_line() const {
  return straight_line_.get([&] { return StraightLine(network_, shapes_, graph()); });
}

const Landmarks& ProfileData::landmarks() const {
  return landmarks_.get([&] { return store_.read<Landmarks>(info_.name); });
}

}  // namespace waymark
