#include "engine/runtime/passes.h"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>
#include <set>

#include "engine/base/request_limits.h"
#include "engine/runtime/dataset.h"

namespace waymark {
namespace {

void check_pass_count(std::size_t count) {
  if (count <= kMostPasses) return;
  throw Error(ErrorCode::kTooBig,
              fmt::format("The stops lie in too many destination-only areas. The legs or cells of one request may "
                          "start and end in at most {} combinations of them, so split it by region.",
                          kMostPasses));
}

}  // namespace

bool Passes::are_needed(const ResolvedVehicle& vehicle) {
  return !vehicle.key.wishes.destination_only.empty() ||
         std::ranges::any_of(vehicle.zones, [](const NamedZone* zone) { return !zone->gives_pass.empty(); });
}

Passes::Passes(std::shared_ptr<Dataset> dataset, ResolvedVehicle vehicle, const TimeWish& wish, Instant now)
    : dataset_(std::move(dataset)),
      traffic_(std::make_shared<TrafficState>(dataset_->traffic_state())),
      vehicle_(std::move(vehicle)),
      wish_(wish),
      now_(now) {
  vehicle_.traffic = traffic_;
  for (const Polygon& polygon : vehicle_.key.wishes.destination_only) areas_.emplace_back(polygon);
}

Pass Passes::at(Coordinate place) const {
  Pass pass;
  for (std::size_t i = 0; i < areas_.size(); ++i) {
    if (areas_[i].holds(place)) pass.push_back(i);
  }
  for (std::size_t i = 0; i < vehicle_.zones.size(); ++i) {
    if (std::ranges::any_of(vehicle_.zones[i]->gives_pass, [&](const auto& area) { return area->holds(place); }))
      pass.push_back(areas_.size() + i);
  }
  return pass;
}

Pass Passes::for_all() const {
  Pass pass(areas_.size());
  std::iota(pass.begin(), pass.end(), 0);
  for (std::size_t i = 0; i < vehicle_.zones.size(); ++i) {
    if (!vehicle_.zones[i]->gives_pass.empty()) pass.push_back(areas_.size() + i);
  }
  return pass;
}

ResolvedVehicle Passes::vehicle_with(const Pass& pass) const {
  ResolvedVehicle vehicle = vehicle_;
  if (pass.empty()) return vehicle;
  vehicle.is_pinned = false;
  vehicle.without_pass = std::make_shared<VehicleKey>(vehicle_.key);
  vehicle.key.wishes.destination_only.clear();
  for (std::size_t i = 0; i < areas_.size(); ++i) {
    if (!std::ranges::binary_search(pass, i))
      vehicle.key.wishes.destination_only.push_back(vehicle_.key.wishes.destination_only[i]);
  }
  vehicle.key.zones.clear();
  for (std::size_t i = 0; i < vehicle.zones.size(); ++i) {
    const NamedZone& zone = *vehicle.zones[i];
    if (const SharedLayer& layer = std::ranges::binary_search(pass, areas_.size() + i) ? zone.with_pass : zone.layer)
      vehicle.key.zones.push_back(layer);
  }
  return vehicle;
}

Context Passes::context(const Pass& pass, const Budget& budget) const {
  const ResolvedVehicle vehicle = vehicle_with(pass);
  return dataset_->context(vehicle, budget, dataset_->plan_time(vehicle, wish_, now_));
}

Pass Context::pass_at(Coordinate place) const { return passes ? passes->at(place) : Pass(); }

Context Context::with(const Pass& pass) const {
  if (pass.empty()) return *this;
  Context other = passes->context(pass, budget);
  if (!time) other.time.reset();
  if (graph->weighting().measures_tolls()) other.graph = SharedGraph(other.graph->measuring_tolls(graph.get()));
  return other;
}

Pass joined(const Pass& one, const Pass& other) {
  Pass both;
  std::ranges::set_union(one, other, std::back_inserter(both));
  return both;
}

const Context& TripContexts::with(const Pass& pass) {
  if (pass.empty()) return base_;
  if (const auto found = made_.find(pass); found != made_.end()) return found->second;
  check_pass_count(made_.size() + 1);
  return made_.emplace(pass, base_.with(pass)).first->second;
}

const Context& TripContexts::after(std::size_t i, std::span<const Snap> stops, std::span<const std::size_t> waypoints) {
  if (!base_.passes) return base_;
  const auto end = std::ranges::upper_bound(waypoints, i);
  const auto [first, last] = waypoints.empty() ? std::pair(i, i + 1) : std::pair(*std::prev(end), *end);
  return with(joined(base_.pass_at(stops[first].location), base_.pass_at(stops[last].location)));
}

void PassGroups::add(const Context& context, const Snap& stop) {
  Pass pass = context.pass_at(stop.location);
  const auto group = static_cast<std::size_t>(std::ranges::find(passes, pass) - passes.begin());
  if (group == passes.size()) passes.push_back(std::move(pass));
  check_pass_count(group);
  of_stop.push_back(static_cast<std::uint8_t>(group));
}

void PassGroups::check_trips_to(const PassGroups& others) const {
  if (passes.size() * others.passes.size() <= kMostPasses) return;
  std::set<Pass> all = {Pass()};
  for (const Pass& from : passes) {
    for (const Pass& to : others.passes) all.insert(joined(from, to));
  }
  check_pass_count(all.size() - 1);
}

}  // namespace waymark
