#include "engine/services/table_service.h"

#include <fmt/format.h>

#include <limits>
#include <numeric>

#include "engine/routing/search_pools.h"
#include "engine/services/posed_stops.h"
#include "engine/services/waypoints.h"
#include "waymark/error.h"

namespace waymark {
namespace {

constexpr double kNoRoute = std::numeric_limits<double>::infinity();

void check_positive(double value, std::string_view name) {
  if (!std::isfinite(value) || value <= 0)
    throw Error(ErrorCode::kInvalidOptions, fmt::format("{} must be above 0.", name));
}

std::vector<std::size_t> chosen_points(std::vector<std::size_t> indices, std::size_t point_count,
                                       std::string_view name) {
  if (indices.empty()) {
    indices.resize(point_count);
    std::iota(indices.begin(), indices.end(), 0);
  }
  if (const std::size_t largest = std::ranges::max(indices); largest >= point_count) {
    throw Error(ErrorCode::kInvalidOptions,
                fmt::format("Index {} in {} is out of range: there are {} coordinates.", largest, name, point_count));
  }
  return indices;
}

bool drives_on(const TableRequest& request) { return request.continue_straight.value_or(false); }

std::vector<TableEnd> ends_for(const Context& context, const TableRequest& request) {
  std::vector<Snap> snaps = context.clock_runs() && !drives_on(request)
                                ? places_at_departure(context, request.points, request.snapping)
                                : snap_all(context, request.points, request.snapping);
  if (drives_on(request)) return in_best_poses(context, snaps);
  std::vector<TableEnd> ends;
  ends.reserve(snaps.size());
  for (Snap& snap : snaps) ends.push_back({std::move(snap)});
  return ends;
}

// Turns one measure of the columns into rows.
template <class Convert>
void transpose(std::span<const CostVector> columns, std::size_t rows, double* out, const Convert& convert) {
  // A few columns at a time stay in the cache while each row takes its part.
  constexpr std::size_t kTile = 64;
  for (std::size_t first = 0; first < columns.size(); first += kTile) {
    const std::size_t last = std::min(first + kTile, columns.size());
    for (std::size_t slot = 0; slot < rows; ++slot) {
      double* const row = out + slot * columns.size();
      for (std::size_t column = first; column < last; ++column) {
        row[column] = columns[column].weight[slot] < kInfinity ? convert(columns[column].get(slot)) : kNoRoute;
      }
    }
  }
}

}  // namespace

PreparedTable::PreparedTable(Context context, const TableRequest& request)
    : context_(std::move(context)), graph_(*context_.graph), workers_(context_.workers()), request_(request) {
  if (request.points.empty()) throw Error(ErrorCode::kInvalidOptions, "A table needs at least one coordinate.");
  check_positive(request_.fallback_speed_mps.value_or(1), "fallback_speed");
  check_positive(request_.scale_factor, "scale_factor");
  const auto source_points = chosen_points(request.sources, request.points.size(), "sources");
  const auto destination_points = chosen_points(request.destinations, request.points.size(), "destinations");
  if (context_.time && drives_on(request) && request.timing.clock == Clock::kRunning)
    throw Error(ErrorCode::kInvalidOptions, "A table with continue_straight needs a frozen clock.");
  const std::vector<TableEnd> ends = ends_for(context_, request);

  const auto choose = [&](const std::vector<std::size_t>& points, std::vector<Waypoint>& waypoints,
                          std::vector<Coordinate>& places) {
    const bool from_input = request.fallback_coordinate == FallbackCoordinate::kInput;
    std::vector<TableEnd> chosen;
    chosen.reserve(points.size());
    for (const std::size_t point : points) {
      const Snap& snap = chosen.emplace_back(ends[point]).snap;
      waypoints.push_back(to_waypoint(graph_.profile(), snap));
      places.push_back(from_input ? request.points[point].location : snap.location);
    }
    return chosen;
  };
  const bool runs = context_.clock_runs() && !drives_on(request);
  cells_.emplace(context_, choose(source_points, source_waypoints_, source_places_),
                 choose(destination_points, destination_waypoints_, destination_places_),
                 runs ? picked<Point>(request.points, destination_points) : std::vector<Point>(), request.snapping,
                 stats_);
}

void PreparedTable::compute(std::size_t first, std::size_t count, Measures measures,
                            const std::function<void(const TableRow&)>& on_row) const {
  if (first > sources().size() || count > sources().size() - first) {
    throw Error(ErrorCode::kInvalidOptions, fmt::format("The table has only {} rows.", sources().size()));
  }
  if (includes(measures, Measures::kTollDistances)) tolls();
  const std::size_t width = destinations().size();
  const std::size_t batch_size = CostVector::kSize * width;
  Pool<Array<double>> buffers;
  workers_.for_blocks(count, CostVector::kSize, [&](std::size_t begin, std::size_t end) {
    const auto buffer = buffers.borrow(batch_size * count_of(measures));
    Batch batch = {first + begin, end - begin};
    for (std::size_t i = 0, used = 0; i < kMatrices.size(); ++i) {
      if (includes(measures, kMatrices[i].measure)) batch.cells[i] = buffer->data() + batch_size * used++;
    }
    const auto estimated = fill(batch);
    for (std::size_t slot = 0; slot < batch.rows; ++slot) {
      TableRow row = {.index = batch.first_row + slot, .fallback_columns = estimated[slot]};
      for (std::size_t i = 0; i < kMatrices.size(); ++i) {
        if (batch.cells[i] != nullptr) row.*kMatrices[i].row = {batch.cells[i] + slot * width, width};
      }
      on_row(row);
    }
  });
}

Table PreparedTable::whole(Measures measures) const {
  if (includes(measures, Measures::kTollDistances)) tolls();
  Table table = {.sources = source_waypoints_, .destinations = destination_waypoints_};
  for (const Matrix& matrix : kMatrices) {
    if (includes(measures, matrix.measure)) (table.*matrix.cells).resize(sources().size() * destinations().size());
  }
  std::vector<std::vector<std::size_t>> estimated(sources().size());
  workers_.for_blocks(sources().size(), CostVector::kSize, [&](std::size_t begin, std::size_t end) {
    Batch batch = {begin, end - begin};
    for (std::size_t i = 0; i < kMatrices.size(); ++i) {
      if (std::vector<double>& cells = table.*kMatrices[i].cells; !cells.empty())
        batch.cells[i] = &cells[begin * destinations().size()];
    }
    std::ranges::move(fill(batch), &estimated[begin]);
  });
  for (std::size_t row = 0; row < estimated.size(); ++row) {
    for (const std::size_t column : estimated[row]) table.fallback_cells.emplace_back(row, column);
  }
  table.stats = stats();
  return table;
}

// Made before the batches begin, so that it has all cores.
const PreparedTable& PreparedTable::tolls() const {
  return *tolls_.get([&] {
    Context context = context_;
    context.graph = graph_.measuring_tolls();
    return std::make_unique<PreparedTable>(std::move(context), request_);
  });
}

SearchStats PreparedTable::stats() const {
  const std::lock_guard lock(stats_mutex_);
  return context_.stamped(stats_);
}

std::vector<std::vector<std::size_t>> PreparedTable::fill(const Batch& batch) const {
  context_.meter().check_in();
  const auto [durations, distances, toll_distances] = batch.cells;
  if (toll_distances != nullptr) {
    auto estimated = tolls().fill({batch.first_row, batch.rows, {nullptr, toll_distances}});
    if (durations == nullptr && distances == nullptr) return estimated;
  }
  const auto room = graph_.profile().pools().table_columns.borrow();
  room->resize(destinations().size());
  const std::span<CostVector> columns = *room;
  SearchStats stats;
  cells_->compute(batch.first_row, batch.rows, distances != nullptr, columns, stats);

  if (durations != nullptr) {
    transpose(columns, batch.rows, durations,
              [scale = request_.scale_factor](Cost cost) { return to_seconds(cost.duration) * scale; });
  }
  if (distances != nullptr) {
    transpose(columns, batch.rows, distances, [](Cost cost) { return to_metres(cost.distance); });
  }
  std::vector<std::vector<std::size_t>> estimated;
  estimated.reserve(batch.rows);
  for (std::size_t slot = 0; slot < batch.rows; ++slot) estimated.push_back(estimate_gaps(batch, slot, columns));

  const std::lock_guard lock(stats_mutex_);
  add_stats(stats_, stats);
  return estimated;
}

std::vector<std::size_t> PreparedTable::estimate_gaps(const Batch& batch, std::size_t slot,
                                                      std::span<const CostVector> columns) const {
  std::vector<std::size_t> estimated;
  if (!request_.fallback_speed_mps) return estimated;
  const auto [durations, distances, toll_distances] = batch.cells;
  for (std::size_t column = 0; column < columns.size(); ++column) {
    if (columns[column].weight[slot] < kInfinity) continue;
    const double metres = great_circle_m(source_places_[batch.first_row + slot], destination_places_[column]);
    const std::size_t cell = slot * columns.size() + column;
    if (durations != nullptr) durations[cell] = metres / *request_.fallback_speed_mps * request_.scale_factor;
    if (distances != nullptr) distances[cell] = graph_.weighting().measures_tolls() ? 0 : metres;
    estimated.push_back(column);
  }
  return estimated;
}

}  // namespace waymark
