#include "engine/services/handles.h"

#include "engine/services/neighbours.h"

namespace waymark {

const std::vector<Waypoint>& TableRows::sources() const { return impl_->sources(); }

const std::vector<Waypoint>& TableRows::destinations() const { return impl_->destinations(); }

void TableRows::compute(std::size_t first, std::size_t count, Measures measures,
                        const std::function<void(const TableRow&)>& on_row) const {
  impl_->compute(first, count, measures, on_row);
}

SearchStats TableRows::stats() const { return impl_->stats(); }

const std::vector<Waypoint>& CostOracle::stops() const { return impl_->waypoints(); }

PairCost CostOracle::cost(std::size_t from, std::size_t to) const { return impl_->cost(from, to); }

std::vector<PairCost> CostOracle::costs(std::span<const std::size_t> from, std::span<const std::size_t> to,
                                        const Budget& budget) const {
  return impl_->costs(from, to, Meter(budget));
}

std::vector<std::vector<Neighbour>> CostOracle::nearest(std::size_t count, const Budget& budget) const {
  return find_neighbours(*impl_, count, Meter(budget));
}

std::size_t CostOracle::bytes() const { return impl_->bytes(); }

const Waypoint& FlowField::destination() const { return impl_->destination(); }

std::optional<Flow> FlowField::at(const Point& vehicle) const { return impl_->at(vehicle); }

std::optional<Route> FlowField::route_from(const Point& vehicle) const { return impl_->route_from(vehicle); }

SearchStats FlowField::stats() const { return impl_->stats(); }

RouteSearch::RouteSearch(std::unique_ptr<Impl> impl) : impl_(std::move(impl)) {}
RouteSearch::RouteSearch(RouteSearch&& other) noexcept = default;
RouteSearch& RouteSearch::operator=(RouteSearch&& other) noexcept = default;
RouteSearch::~RouteSearch() = default;

bool RouteSearch::advance(std::uint64_t vertices) { return impl_->is_over = impl_->pending.advance(vertices); }

const std::optional<Route>& RouteSearch::route() const {
  if (!impl_->is_over) throw Error(ErrorCode::kInvalidOptions, "The search is not over: advance it until it says so.");
  return impl_->pending.route();
}

SearchStats RouteSearch::stats() const { return impl_->pending.stats(); }

Replanner::Replanner(std::unique_ptr<Impl> impl) : impl_(std::move(impl)) {}
Replanner::Replanner(Replanner&& other) noexcept = default;
Replanner& Replanner::operator=(Replanner&& other) noexcept = default;
Replanner::~Replanner() = default;

std::optional<Route> Replanner::route_from(const Point& vehicle, const Budget& budget) {
  return impl_->follower.route_from(impl_->dataset->context_of(impl_->follower.request(), budget), vehicle);
}

void Replanner::forget_route() { impl_->follower.forget_route(); }

}  // namespace waymark
