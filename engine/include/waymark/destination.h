#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <utility>

#include "waymark/budget.h"
#include "waymark/route.h"

// Guiding vehicles to one destination: a single one through changing traffic, or any number at once.
namespace waymark {

// The options are those of a RouteRequest.
struct DestinationRequest {
  std::string profile{};
  Point destination{};
  Vehicle vehicle{};
  Snapping snapping = Snapping::kDefault;
  Overview overview = Overview::kFull;
  bool steps = false;
  bool annotations = false;
  bool breakdown = false;
};

// Follows one vehicle, and repairs one search as it moves and as the traffic changes (D* Lite). It keeps the data that
// it last used alive, through a reload too. For one thread at a time.
class Replanner {
 public:
  Replanner(Replanner&& other) noexcept;
  Replanner& operator=(Replanner&& other) noexcept;
  ~Replanner();

  // The lightest legal route from where the vehicle is now, under the traffic now in force; none if there is no way.
  // Its stats count the vertices repaired, as kAstar's.
  //
  // A vehicle within 20 m of its last route, and within the point's radius and bearing, is taken to have driven along
  // it. So restrictions that began behind it hold. If its profile continues straight, it turns round on the spot only
  // to save half an hour, to keep off a private road, or for want of another way. Any other point starts a new trip.
  std::optional<Route> route_from(const Point& vehicle, const Budget& budget = {});

  // Makes the next point start a new trip, wherever it is. The search is kept.
  void forget_route();

 private:
  friend class Router;
  struct Impl;
  explicit Replanner(std::unique_ptr<Impl> impl);

  std::unique_ptr<Impl> impl_;
};

// What a flow field tells a vehicle at one place.
struct Flow {
  // At the next junction, barrier or signal. It may well be straight on.
  struct Turn {
    Coordinate location;
    double distance_m = 0;  // From the vehicle.
    int bearing_before = 0;
    int bearing_after = 0;
    std::int64_t way = 0;  // The OSM way to take, and its name.
    std::string name;
  };

  Waypoint waypoint;
  double duration_s = 0;  // To the destination.
  double distance_m = 0;
  double weight = 0;
  std::optional<int> bearing;  // In which to set off. None on the destination's own junction.
  std::optional<Turn> turn;    // None if the destination comes first.
};

// The way from every road to one destination, under the data and the traffic of the moment when it was made.
// Safe to use from many threads, and cheap to copy.
class FlowField {
 public:
  const Waypoint& destination() const;

  // Looks up the time and the next turn, without a search; none if there is no way. Like a route, it does not know how
  // the vehicle got there, so it cannot obey a restriction that began on an earlier road. To drive, use `route_from`.
  std::optional<Flow> at(const Point& vehicle) const;

  // Follows the turns all the way. The route has the weight of Router::route's, but starting in a destination-only area
  // gives no right to enter it again.
  std::optional<Route> route_from(const Point& vehicle) const;

  // Of making it, by a sweep of kCh's hierarchy. Its versions tell when it is out of date.
  SearchStats stats() const;

 private:
  friend class Router;
  struct Impl;
  explicit FlowField(std::shared_ptr<const Impl> impl) : impl_(std::move(impl)) {}

  std::shared_ptr<const Impl> impl_;
};

}  // namespace waymark
