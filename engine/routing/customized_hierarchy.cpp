#include "engine/cch/cch_query.h"
#include "engine/cch/cch_table.h"
#include "engine/routing/lazy_phast.h"
#include "engine/routing/profile_data.h"
#include "engine/routing/routing_hierarchy.h"
#include "engine/routing/search_pools.h"

namespace waymark {
namespace {

class CustomizedQuery final : public HierarchyQuery {
 public:
  CustomizedQuery(const ProfileData& profile, const Metric& metric)
      : dissection_(profile.dissection()), metric_(metric), query_(profile.pools().cch_queries.borrow()) {}

  Weight search(Seeds sources, Seeds targets, SearchStats& stats) override {
    const Weight weight = query_->search(dissection_, metric_, sources, targets);
    query_->add_to(stats);
    return weight;
  }

  Path path(bool with_arcs) override { return query_->path(with_arcs); }

  void for_each_settled(Direction side, const std::function<void(VertexId, VertexId)>& visit) override {
    const auto steps = query_->sweep(side).steps();
    for (const Sweep::Step& step : steps) {
      const Sweep::Step& before = step.before != Sweep::kSeed ? steps[step.before] : step;
      visit(dissection_.order[before.position], dissection_.order[step.position]);
    }
  }

 private:
  const Dissection& dissection_;
  const Metric& metric_;
  Pool<CchQuery>::Loan query_;
};

class CustomizedHierarchy final : public RoutingHierarchy {
 public:
  CustomizedHierarchy(const ProfileData& profile, const Metric& metric)
      : profile_(profile), dissection_(profile.dissection()), metric_(metric) {}

  std::unique_ptr<HierarchyQuery> query() const override {
    return std::make_unique<CustomizedQuery>(profile_, metric_);
  }

  std::unique_ptr<TableSearch> table_towards(SeedLists targets, SearchStats& stats) const override {
    return std::make_unique<CchTable>(dissection_, metric_, targets, profile_.pools().cch_tables, profile_.workers(),
                                      stats);
  }

  std::unique_ptr<ExactWeights> exact_weights(Direction direction, Seeds seeds) const override {
    return std::make_unique<LazyPhast<CustomizedHierarchy>>(*this, direction, seeds);
  }

  PartInfo info() const override { return profile_.info().cch; }

  Rank rank_of(VertexId vertex) const override {
    return id_at<Rank>(from_the_top(dissection_.places[vertex].position));
  }

  void append_edges(Rank rank, Direction direction, std::vector<ChEdge>& edges) const override {
    waymark::for_each_edge_up(dissection_, metric_, vertex_of(rank), direction, [&](const MetricEdge& edge) {
      edges.push_back({id_at<Rank>(from_the_top(edge.position)), edge.cost()});
    });
  }

  Ties ties() const override { return Ties::kFirst; }

  VertexId vertex_of(Rank rank) const { return dissection_.order[from_the_top(index(rank))]; }

  template <class Visit>
  void for_each_edge_up(Rank rank, Direction direction, const Visit& visit) const {
    waymark::for_each_edge_up(dissection_, metric_, vertex_of(rank), direction, [&](const MetricEdge& edge) {
      visit(id_at<Rank>(from_the_top(edge.position)), edge.weight);
    });
  }

 private:
  std::size_t from_the_top(std::size_t position) const { return dissection_.order.size() - 1 - position; }

  const ProfileData& profile_;
  const Dissection& dissection_;
  const Metric& metric_;
};

}  // namespace

std::unique_ptr<RoutingHierarchy> customized_hierarchy(const ProfileData& profile, const Metric& metric) {
  return std::make_unique<CustomizedHierarchy>(profile, metric);
}

}  // namespace waymark
