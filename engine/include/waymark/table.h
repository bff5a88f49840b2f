#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "waymark/algorithm.h"
#include "waymark/point.h"
#include "waymark/time.h"

namespace waymark {

// kBoth is the first two. A toll distance is the part of a route's distance on which the vehicle pays a toll.
enum class Measures { kDurations, kDistances, kBoth, kTollDistances };

// Combines them, as in `Measures::kBoth | Measures::kTollDistances`.
constexpr Measures operator|(Measures a, Measures b) {
  // One more than its value, each is a set of bits.
  return static_cast<Measures>(((static_cast<int>(a) + 1) | (static_cast<int>(b) + 1)) - 1);
}

enum class FallbackCoordinate { kInput, kSnapped };

struct TableRequest {
  std::string profile{};  // Empty: the dataset's first.
  std::vector<Point> points{};
  Vehicle vehicle{};
  std::vector<std::size_t> sources{};       // Indices into `points`. Empty: all.
  std::vector<std::size_t> destinations{};  // Likewise.
  Measures measures = Measures::kDurations;
  Snapping snapping = Snapping::kDefault;
  // Estimates the cells that have no route, along the great circle.
  std::optional<double> fallback_speed_mps{};
  FallbackCoordinate fallback_coordinate = FallbackCoordinate::kInput;
  double scale_factor = 1;  // Multiplies every duration.
  // The vehicle drives on at stops. Each point is then passed in one direction, the same in all its cells, so that the
  // cells of a tour add up to a drive that needs no turning round. Ways to and from the other points decide which.
  std::optional<bool> continue_straight{};  // Absent: as its preset says, or else not.
  Timing timing{};
};

// Each cell equals the route between its two points, unless the request continues straight. Infinity means no route.
struct Table {
  std::vector<Waypoint> sources;
  std::vector<Waypoint> destinations;
  std::vector<double> durations_s;  // Row after row; empty unless asked for.
  std::vector<double> distances_m;
  std::vector<std::pair<std::size_t, std::size_t>> fallback_cells;  // Row and column, ascending.
  SearchStats stats{};
  std::vector<double> toll_distances_m{};
};

// One row of a Table. Its spans live until the callback that receives it returns.
struct TableRow {
  std::size_t index = 0;
  std::span<const double> durations_s;
  std::span<const double> distances_m;
  std::span<const std::size_t> fallback_columns;
  std::span<const double> toll_distances_m{};
};

// A table whose rows are computed on demand, for results too large to hold. Safe to use from many threads.
class TableRows {
 public:
  const std::vector<Waypoint>& sources() const;
  const std::vector<Waypoint>& destinations() const;

  // Computes `count` rows from `first` on all cores. Calls `on_row` once for each, concurrently and in any order.
  void compute(std::size_t first, std::size_t count, Measures measures,
               const std::function<void(const TableRow&)>& on_row) const;

  // Totals of everything computed so far.
  SearchStats stats() const;

 private:
  friend class Router;
  struct Impl;
  explicit TableRows(std::shared_ptr<const Impl> impl) : impl_(std::move(impl)) {}

  std::shared_ptr<const Impl> impl_;
};

}  // namespace waymark
