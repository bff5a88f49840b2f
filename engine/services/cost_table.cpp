#include "engine/services/cost_table.h"

#include <algorithm>

namespace waymark {

CostTable::CostTable(const RoutingGraph& graph, std::vector<TableEnd> targets, Leeway leeway, SearchStats& stats)
    : graph_(graph), weighting_(graph.weighting()), targets_(std::move(targets)), leeway_(leeway) {
  std::vector<std::vector<Seed>> seeds(targets_.size());
  for (std::size_t column = 0; column < targets_.size(); ++column) {
    const TableEnd& target = targets_[column];
    for (const SegmentId segment : segments_at(weighting_.network(), target.snap))
      columns_by_segment_.emplace_back(segment, column);
    const std::vector<Arrival> ways = arrivals(weighting_, target.snap);
    seeds[column].reserve(ways.size());
    for (const auto& [at, seed, head] : ways) {
      if (const Cost cost = seed.cost + surcharge(target, {at, head}); cost.weight < kInfinity)
        seeds[column].push_back({seed.vertex, cost});
    }
  }
  std::ranges::sort(columns_by_segment_);
  search_ = graph.hierarchy().table_towards(seeds, stats);
}

void CostTable::compute(std::span<const TableEnd> sources, bool with_distances, std::span<CostVector> columns,
                        SearchStats& stats) const {
  std::vector<std::vector<Departure>> starts;
  std::vector<std::vector<Seed>> seeds;
  for (const TableEnd& source : sources) seeds.push_back(seeds_of(starts.emplace_back(ways_from(source))));
  search_->compute(seeds, with_distances, columns, stats);
  for (std::size_t slot = 0; slot < sources.size(); ++slot)
    add_direct_trips(sources[slot], starts[slot], slot, columns);
}

std::vector<Cost> CostTable::cells(std::span<const TableEnd> sources, const Meter& meter) const {
  std::vector<Cost> cells(sources.size() * targets_.size());
  graph_.profile().workers().for_blocks(sources.size(), CostVector::kSize, [&](std::size_t begin, std::size_t end) {
    meter.check_in();
    std::vector<CostVector> columns(targets_.size());
    SearchStats stats;
    compute(sources.subspan(begin, end - begin), true, columns, stats);
    for (std::size_t row = begin; row < end; ++row) {
      for (std::size_t column = 0; column < columns.size(); ++column)
        cells[row * columns.size() + column] = capped(columns[column].get(row - begin));
    }
  });
  return cells;
}

std::vector<Departure> CostTable::ways_from(const TableEnd& source) const {
  if (!source.pose) return departures(weighting_, source.snap);
  const auto as_last_resort = [more = last_resort(weighting_)](const Departure& way) {
    return Departure{way.from, {way.seed.vertex, capped(way.seed.cost + more)}, way.entry + more};
  };
  const auto [at, head] = *source.pose;
  std::vector<Departure> ways = {depart(weighting_, at, head)};
  if (weighting_.admits(opposite(at.arc)) && source.snap.admits(opposite(at.arc))) {
    const Departure back = turn_round(weighting_, at);
    ways.push_back(leeway_ == Leeway::kTurnRound ? back : as_last_resort(back));
  }
  if (leeway_ == Leeway::kAnyIfStuck)
    std::ranges::transform(departures(weighting_, source.snap), std::back_inserter(ways), as_last_resort);
  return ways;
}

Cost CostTable::surcharge(const TableEnd& target, Pose arrival) const {
  if (!target.pose || *target.pose == arrival) return {};
  return leeway_ == Leeway::kAnyIfStuck ? last_resort(weighting_) : kUnreachable;
}

// The search knows only trips that pass a vertex.
void CostTable::add_direct_trips(const TableEnd& source, std::span<const Departure> starts, std::size_t slot,
                                 std::span<CostVector> columns) const {
  const Network& network = weighting_.network();
  for (const SegmentId segment : segments_at(network, source.snap)) {
    auto entry = std::ranges::lower_bound(columns_by_segment_, std::pair(segment, std::size_t{0}));
    for (; entry != columns_by_segment_.end() && entry->first == segment; ++entry) {
      const TableEnd& target = targets_[entry->second];
      const bool is_there = (!source.pose || !target.pose) && share_junction(network, source.snap, target.snap);
      const Cost direct =
          cheapest_direct(weighting_, starts, target.snap, [&](Pose arrival) { return surcharge(target, arrival); });
      columns[entry->second].set(slot, is_there ? Cost{} : std::min(direct, columns[entry->second].get(slot)));
    }
  }
}

}  // namespace waymark
