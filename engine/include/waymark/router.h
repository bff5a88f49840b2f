#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string_view>
#include <vector>

#include "waymark/budget.h"
#include "waymark/compare.h"
#include "waymark/cost_oracle.h"
#include "waymark/dataset.h"
#include "waymark/destination.h"
#include "waymark/error.h"
#include "waymark/event.h"
#include "waymark/isochrone.h"
#include "waymark/match.h"
#include "waymark/point.h"
#include "waymark/route.h"
#include "waymark/route_search.h"
#include "waymark/table.h"
#include "waymark/tile.h"
#include "waymark/traffic.h"
#include "waymark/trip.h"
#include "waymark/vehicle.h"

namespace waymark {

struct RouterOptions {
  unsigned threads = 0;  // For tables and customization. 0: one for each core.
  std::vector<Preset> presets{};
  // For what is prepared for requests' own vehicles. Profiles and presets keep theirs beside this.
  std::size_t vehicle_cache_mb = 1024;
  // The database that keeps live speeds and events. Empty: the dataset's path plus ".traffic". The first update makes
  // it.
  std::filesystem::path traffic_store{};
  bool save_traffic = true;  // If false, stored traffic is still read, but updates live in memory alone.
  // Reads the dataset where it lies in its files, and checks each part when it is first needed. Any call may then throw
  // kBadDataset. A dataset of format 1 is loaded even so.
  bool mmap = false;
  std::vector<Zone> zones{};
};

// Answers queries on one dataset. Every method is safe to call from many threads, and throws Error on a bad request.
// Copies are cheap and share the data and the traffic. The data stays valid even if the dataset is replaced on disk.
class Router {
 public:
  explicit Router(const std::filesystem::path& dataset, const RouterOptions& options = {});

  DatasetInfo info() const;

  // Opens the dataset's path again, checks what it finds there, and switches this router and its copies over, with the
  // live traffic. Calls in hand finish on the old data. If it throws, nothing has changed.
  void reload() const;

  // The lightest legal route through the points; none if they are not connected.
  std::optional<Route> route(const RouteRequest& request, const Budget& budget = {}) const;

  // Checks the request and snaps its points and loads what its algorithm needs. Leaves the search for later.
  RouteSearch start_route(const RouteRequest& request) const;

  Replanner replanner(const DestinationRequest& request) const;

  FlowField flow_field(const DestinationRequest& request) const;

  Table table(const TableRequest& request, const Budget& budget = {}) const;

  // Snaps the points and leaves the rows for later. `request.measures` is not used.
  TableRows table_rows(const TableRequest& request, const Budget& budget = {}) const;

  // Snaps the points and prepares them, on all cores, so that any cell of their table takes under a microsecond.
  CostOracle cost_oracle(const CostOracleRequest& request, const Budget& budget = {}) const;

  // Up to `request.count` roads, closest first. The first is where routes and tables put the point.
  std::vector<NearestRoad> nearest(const NearestRequest& request) const;

  // The drives that a GPS trace most likely recorded; none if no two of its points can be joined.
  std::optional<Match> match(const MatchRequest& request, const Budget& budget = {}) const;

  // A quick order for the points, and the route in that order; none if no order joins them all.
  std::optional<Trip> trip(const TripRequest& request, const Budget& budget = {}) const;

  Isochrone isochrone(const IsochroneRequest& request, const Budget& budget = {}) const;

  // The most important roads first. Zoomed out, the lesser ones are left out.
  std::vector<TileRoad> tile(const TileRequest& request) const;

  Comparison compare(const CompareRequest& request) const;

  // Does now what the first request for this vehicle would otherwise wait for. Without one, prepares for traffic.
  void prepare(std::string_view profile, const Vehicle& vehicle = {}) const;

  // In force and on disk when this returns. Queries go on meanwhile, and each sees all of it or none.
  TrafficReport update_traffic(const TrafficUpdate& update) const;

  TrafficInfo traffic(std::string_view profile = {}) const;

  // The rows in force, in the order of their ids. A way has one for each direction.
  std::vector<LiveSpeed> live_speeds(std::string_view profile = {}) const;

  // As atomic and durable as `update_traffic`. Throws kInvalidValue for an event that does not fit the map, unless it
  // has been bound before.
  EventReport update_events(const EventUpdate& update) const;

  // In the order of their ids, with those that have ended.
  std::vector<EventStatus> events() const;
  std::optional<EventStatus> event(std::string_view id) const;

 private:
  friend struct RouterAccess;
  struct Impl;
  std::shared_ptr<Impl> impl_;
};

}  // namespace waymark
