#include <algorithm>

#include "engine/ch/ch_query.h"
#include "engine/ch/ch_table.h"
#include "engine/routing/lazy_phast.h"
#include "engine/routing/profile_data.h"
#include "engine/routing/routing_hierarchy.h"
#include "engine/routing/search_pools.h"

namespace waymark {
namespace {

class StoredQuery final : public HierarchyQuery {
 public:
  explicit StoredQuery(const ProfileData& profile)
      : profile_(profile), query_(profile.pools().ch_queries.borrow(&profile.hierarchy())) {}

  Weight search(Seeds sources, Seeds targets, SearchStats& stats) override {
    sources_ = sources;
    targets_ = targets;
    const Weight weight = query_->search(sources, targets);
    query_->add_to(stats);
    return weight;
  }

  Path path(bool with_arcs) override {
    const ChQuery::Path found = query_->choose_path();
    const auto& rank_of = profile_.hierarchy().rank_of;
    Path path = {found.cost, cheapest_seed(sources_, [&](VertexId vertex) { return rank_of[vertex] == found.first; }),
                 cheapest_seed(targets_, [&](VertexId vertex) { return rank_of[vertex] == found.last; })};
    if (with_arcs) {
      const auto payloads = query_->unpack();
      path.arcs.resize(payloads.size());
      std::ranges::transform(payloads, path.arcs.begin(), id_at<ArcId>);
    }
    return path;
  }

  // Without the stalled vertices, and ending with the entrances to the top.
  void for_each_settled(Direction side, const std::function<void(VertexId, VertexId)>& visit) override {
    const auto& vertex_of = profile_.vertices_by_rank();
    Climb& climb = query_->climb(side);
    for (const std::vector<Hub>* hubs : {&climb.hubs(), &climb.entrances()}) {
      for (const Hub& hub : *hubs) {
        const Rank parent = climb.search().parent(hub.rank);
        visit(vertex_of[parent != kNone<Rank> ? parent : hub.rank], vertex_of[hub.rank]);
      }
    }
  }

 private:
  const ProfileData& profile_;
  Pool<ChQuery>::Loan query_;
  Seeds sources_;
  Seeds targets_;
};

class StoredHierarchy final : public RoutingHierarchy {
 public:
  explicit StoredHierarchy(const ProfileData& profile) : profile_(profile), hierarchy_(profile.hierarchy()) {}

  std::unique_ptr<HierarchyQuery> query() const override { return std::make_unique<StoredQuery>(profile_); }

  std::unique_ptr<TableSearch> table_towards(SeedLists targets, SearchStats& stats) const override {
    return std::make_unique<ChTable>(hierarchy_, profile_.top_edges(), targets, profile_.pools().ch_tables,
                                     profile_.workers(), stats);
  }

  std::unique_ptr<ExactWeights> exact_weights(Direction direction, Seeds seeds) const override {
    return std::make_unique<LazyPhast<StoredHierarchy>>(*this, direction, seeds);
  }

  PartInfo info() const override { return profile_.info().ch; }

  Rank rank_of(VertexId vertex) const override { return hierarchy_.rank_of[vertex]; }

  [[gnu::flatten]] void append_edges(Rank rank, Direction direction, std::vector<ChEdge>& edges) const override {
    hierarchy_.record(rank).for_each_edge(rank, direction, [&](const ChEdge& edge) { edges.push_back(edge); });
  }

  Ties ties() const override { return Ties::kCheapest; }

  VertexId vertex_of(Rank rank) const { return profile_.vertices_by_rank()[rank]; }

  template <class Visit>
  void for_each_edge_up(Rank rank, Direction direction, const Visit& visit) const {
    const Record record = hierarchy_.record(rank);
    for (const std::uint32_t number : record.numbers(direction))
      std::apply(visit, record.head_and_weight(number, rank));
  }

 private:
  const ProfileData& profile_;
  const Hierarchy& hierarchy_;
};

}  // namespace

std::unique_ptr<RoutingHierarchy> stored_hierarchy(const ProfileData& profile) {
  return std::make_unique<StoredHierarchy>(profile);
}

}  // namespace waymark
