#include "engine/services/table_cells.h"

#include "engine/services/waypoints.h"

namespace waymark {

TableCells::Part::Part(const Context& base, const Context& context, std::vector<TableEnd> targets,
                       std::vector<Point> points, Snapping snapping, SearchStats& stats) {
  if (!points.empty() && context.clock_runs()) {
    std::vector<Snap> places(targets.size());
    std::ranges::transform(targets, places.begin(), &TableEnd::snap);
    running.emplace(base, context, std::move(points), std::move(places), snapping);
  }
  costs.emplace(*context.graph, std::move(targets), Leeway::kAnyIfStuck, stats);
}

void TableCells::Part::compute(std::span<const TableEnd> sources, bool with_distances, std::span<CostVector> columns,
                               SearchStats& stats) const {
  costs->compute(sources, with_distances, columns, stats);
  for (std::size_t slot = 0; slot < sources.size() && running; ++slot)
    running->run_row(sources[slot].snap, slot, columns, stats);
}

TableCells::TableCells(const Context& context, std::vector<TableEnd> sources, std::span<const TableEnd> targets,
                       std::span<const Point> points, Snapping snapping, SearchStats& stats)
    : contexts_(context), sources_(std::move(sources)) {
  for (const TableEnd& source : sources_) source_groups_.add(context, source.snap);
  PassGroups target_groups;
  for (const TableEnd& target : targets) target_groups.add(context, target.snap);
  source_groups_.check_trips_to(target_groups);
  columns_by_group_.resize(target_groups.passes.size());
  for (std::size_t column = 0; column < targets.size(); ++column)
    columns_by_group_[target_groups.of_stop[column]].push_back(column);

  for (const Pass& from : source_groups_.passes) {
    for (std::size_t group = 0; group < columns_by_group_.size(); ++group) {
      const std::vector<std::size_t>& columns = columns_by_group_[group];
      parts_.emplace_back(context, contexts_.with(joined(from, target_groups.passes[group])), picked(targets, columns),
                          points.empty() ? std::vector<Point>() : picked(points, columns), snapping, stats);
    }
  }
}

void TableCells::compute(std::size_t first_row, std::size_t rows, bool with_distances, std::span<CostVector> columns,
                         SearchStats& stats) const {
  const auto sources = std::span(sources_).subspan(first_row, rows);
  if (parts_.size() == 1) return parts_.front().compute(sources, with_distances, columns, stats);

  std::vector<CostVector> found;
  for (std::size_t from = 0; from < source_groups_.passes.size(); ++from) {
    std::vector<std::size_t> slots;
    for (std::size_t slot = 0; slot < rows; ++slot) {
      if (source_groups_.of_stop[first_row + slot] == from) slots.push_back(slot);
    }
    const std::vector<TableEnd> some = picked(sources, slots);
    for (std::size_t to = 0; to < columns_by_group_.size() && !slots.empty(); ++to) {
      found.resize(columns_by_group_[to].size());
      parts_[from * columns_by_group_.size() + to].compute(some, with_distances, found, stats);
      for (std::size_t i = 0; i < found.size(); ++i) {
        for (std::size_t k = 0; k < slots.size(); ++k) columns[columns_by_group_[to][i]].set(slots[k], found[i].get(k));
      }
    }
  }
}

}  // namespace waymark
