#include "engine/view/view.h"

#include "engine/cch/customization.h"
#include "engine/search/landmark_rows.h"

namespace waymark {

View::View(const ProfileData& profile)
    : profile_(profile),
      roads_(profile.network(), profile.read<Permits>()),
      reach_(std::make_shared<Reach>(profile.read<Reach>())) {}

View::View(const View& similar, Roads roads)
    : profile_(similar.profile_), roads_(std::move(roads)), reach_(similar.reach_) {
  const Workers& workers = profile_.workers();
  const Dissection& dissection = profile_.dissection();
  workers.both(
      [&] {
        const Metric* const base = similar.metric_ ? similar.metric() : similar.cell_metric_.peek();
        metric_ = base != nullptr ? customize(dissection, roads_, *base, similar.roads_, workers)
                                  : customize(dissection, roads_, workers);
      },
      [&] {
        if (!roads_.opens_same_as(similar.roads_)) reach_ = std::make_shared<Reach>(find_reach(roads_));
      });
}

std::unique_ptr<TableSearch> View::search_towards(SeedLists targets, SearchStats& stats) const {
  const Workers& workers = profile_.workers();
  ProfileData::Scratch& scratch = profile_.scratch();
  if (metric_)
    return std::make_unique<CchTable>(profile_.dissection(), *metric_, targets, scratch.cch_tables, workers, stats);
  return std::make_unique<ChTable>(profile_.hierarchy(), targets, scratch.ch_tables, workers, stats);
}

const Graph& View::graph() const {
  return graph_.get([&] { return roads_.graph(); });
}

const Graph& View::reverse_graph() const {
  return reverse_graph_.get([&] { return reversed(graph()); });
}

const StraightLine& View::straight_line() const {
  return straight_line_.get([&] { return StraightLine(profile_.places(), roads_); });
}

const Metric& View::cell_metric() const {
  if (metric_) return *metric_;
  return cell_metric_.get([&] { return customize_cells(profile_.dissection(), roads_, profile_.workers()); });
}

// The dataset's bounds hold while roads only close or slow down. A smaller vehicle or a higher speed can break them.
const Landmarks& View::landmarks() const {
  static const Landmarks kNoLandmarks;
  if (profile_.info().landmark_count == 0) return kNoLandmarks;
  const Landmarks& stored = profile_.landmarks();
  if (!metric_) return stored;
  const auto& own = own_landmarks_.get([&]() -> std::optional<Landmarks> {
    const Roads usual(profile_.network(), profile_.read<Permits>());
    const auto holds = [&](VertexId tail) { return bounds_hold(stored, roads_, tail); };
    if (std::ranges::all_of(roads_.vertices_differing_from(usual), holds)) return std::nullopt;
    return measure_landmarks(stored.vertices, graph(), reverse_graph(), profile_.workers());
  });
  return own ? *own : stored;
}

std::size_t View::bytes_beyond(const View& other) const {
  std::size_t bytes = roads_.bytes() + (reach_ != other.reach_ ? bytes_of(reach_->arcs) : 0);
  if (roads_.live() != other.roads_.live()) bytes += bytes_of(*roads_.live());
  return bytes + (metric_ ? metric_->bytes_beyond(other.metric()) : 0);
}

std::size_t View::lazy_bytes() const {
  std::size_t bytes = 0;
  for (const Graph* graph : {graph_.peek(), reverse_graph_.peek()}) {
    if (graph != nullptr) bytes += bytes_of(graph->first, graph->items);
  }
  if (const auto* own = own_landmarks_.peek(); own != nullptr && own->has_value()) bytes += bytes_of((*own)->rows);
  return bytes;
}

}  // namespace waymark
