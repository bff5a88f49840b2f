#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <vector>

#include "waymark/compare.h"
#include "waymark/dataset.h"
#include "waymark/error.h"
#include "waymark/point.h"
#include "waymark/route.h"
#include "waymark/table.h"

namespace waymark {

struct RouterOptions {
  unsigned threads = 0;  // For tables. 0: one for each core.
};

// Answers queries on one dataset. Every method is safe to call from many threads, and throws Error on a bad request.
// Copies are cheap and share the data, which stays valid even if the dataset is replaced on disk.
class Router {
 public:
  explicit Router(const std::filesystem::path& dataset, const RouterOptions& options = {});

  const DatasetInfo& info() const;

  // The lightest legal route through the points; none if they are not connected.
  std::optional<Route> route(const RouteRequest& request) const;

  Table table(const TableRequest& request) const;

  // Snaps the points and leaves the rows for later. `request.measures` is not used.
  TableRows table_rows(const TableRequest& request) const;

  // Up to `request.count` roads, closest first. The first is where routes and tables put the point.
  std::vector<NearestRoad> nearest(const NearestRequest& request) const;

  Comparison compare(const CompareRequest& request) const;

 private:
  struct Impl;
  std::shared_ptr<const Impl> impl_;
};

}  // namespace waymark
