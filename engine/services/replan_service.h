#pragma once

#include <optional>

#include "engine/guidance/tracker.h"
#include "engine/runtime/context.h"
#include "engine/search/d_star_lite.h"
#include "waymark/destination.h"

namespace waymark {

// What a Replanner holds and does.
class Follower {
 public:
  // Throws if the destination finds no road.
  Follower(Context context, DestinationRequest request);

  const DestinationRequest& request() const { return request_; }

  // `context` is the request's, as of now.
  std::optional<Route> route_from(const Context& context, const Point& vehicle);

  void forget_route() { tracker_ = {}; }

 private:
  void catch_up(Context context);

  DestinationRequest request_;
  Context context_;
  Snap end_;
  Pass start_pass_;  // Of where the vehicle began the route that it follows.
  std::optional<DStarLite> search_;
  Tracker tracker_;
};

}  // namespace waymark
