#include "engine/routing/routing_graph.h"

#include "engine/cch/customization.h"
#include "engine/routing/guided_query.h"
#include "engine/search/landmark_rows.h"

namespace waymark {

RoutingGraph::RoutingGraph(const ProfileData& profile)
    : profile_(profile),
      weighting_(profile.network(), profile.read_access()),
      connectivity_(profile.read_connectivity()),
      hierarchy_(stored_hierarchy(profile)) {}

RoutingGraph::RoutingGraph(const RoutingGraph& similar, Weighting weighting, bool with_hierarchy)
    : profile_(similar.profile_), weighting_(std::move(weighting)) {
  weighting_.share_with(similar.weighting_);
  const Workers& workers = profile_.workers();
  workers.both(
      [&] {
        if (!with_hierarchy) return;
        const Dissection& dissection = profile_.dissection();
        const Metric* const base = similar.metric_ ? similar.metric() : similar.cell_metric_.peek();
        metric_ = base != nullptr ? customize(dissection, weighting_, *base, similar.weighting_, workers)
                                  : customize(dissection, weighting_, workers);
      },
      [&] { connectivity_ = find_connectivity(weighting_, similar.connectivity_, similar.weighting_); });
  if (metric_) hierarchy_ = customized_hierarchy(profile_, *metric_);
}

RoutingGraph::RoutingGraph(SharedGraph guide, Preferences preferences, std::function<void(std::uint64_t)> on_search)
    : profile_(guide->profile_),
      weighting_(guide->weighting_.with(std::move(preferences))),
      connectivity_(guide->connectivity_),
      guide_(std::move(guide)),
      on_search_(std::move(on_search)) {}

std::unique_ptr<PathQuery> RoutingGraph::query(Meter meter) const {
  return guide_ ? guided_query(weighting_, *guide_, meter, on_search_) : hierarchy_->query();
}

const SharedGraph& RoutingGraph::measuring_tolls(const RoutingGraph* similar) const {
  return measuring_tolls_.get([&] {
    return std::make_shared<const RoutingGraph>(similar != nullptr ? *similar : *this, weighting_.measuring_tolls());
  });
}

const Graph& RoutingGraph::forward() const {
  return forward_.get([&] { return weighting_.graph(); });
}

const Graph& RoutingGraph::backward() const {
  return backward_.get([&] { return reversed(forward()); });
}

const StraightLine& RoutingGraph::straight_line() const {
  return straight_line_.get([&] { return StraightLine(profile_.places(), weighting_); });
}

const Metric& RoutingGraph::cell_metric() const {
  if (metric_) return *metric_;
  return cell_metric_.get([&] { return customize_cells(profile_.dissection(), weighting_, profile_.workers()); });
}

// The dataset's bounds hold while roads only close or slow down. A smaller vehicle or a higher speed can break them.
const Landmarks& RoutingGraph::landmarks() const {
  static const Landmarks kNoLandmarks;
  if (profile_.info().landmark_count == 0) return kNoLandmarks;
  const Landmarks& stored = profile_.landmarks();
  if (!metric_) return stored;
  const auto& own = own_landmarks_.get([&]() -> std::optional<Landmarks> {
    const Weighting usual(profile_.network(), profile_.read_access());
    const auto holds = [&](VertexId tail) { return bounds_hold(stored, weighting_, tail); };
    if (std::ranges::all_of(weighting_.vertices_differing_from(usual), holds)) return std::nullopt;
    return measure_landmarks(stored.vertices, forward(), backward(), profile_.workers());
  });
  return own ? *own : stored;
}

std::size_t RoutingGraph::bytes_beyond(const RoutingGraph& other) const {
  return weighting_.bytes_beyond(other.weighting_) + connectivity_.arcs.bytes_beyond(other.connectivity_.arcs) +
         (metric_ ? metric_->bytes_beyond(other.metric()) : 0);
}

std::size_t RoutingGraph::lazy_bytes() const {
  std::size_t bytes = 0;
  if (const SharedGraph* tolls = measuring_tolls_.peek()) bytes += (*tolls)->bytes_beyond(*this);
  for (const Graph* forward : {forward_.peek(), backward_.peek()}) {
    if (forward != nullptr) bytes += bytes_of(forward->first, forward->items);
  }
  if (const auto* own = own_landmarks_.peek(); own != nullptr && own->has_value()) {
    for (const auto& [entries, rows] : (*own)->tables)
      bytes += entries.size() * sizeof(Landmarks::Entry) + rows.size() * sizeof(Weight);
  }
  return bytes;
}

}  // namespace waymark
