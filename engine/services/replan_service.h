#pragma once

#include <optional>

#include "engine/guidance/drive.h"
#include "engine/runtime/context.h"
#include "engine/search/d_star_lite.h"
#include "engine/snap/trip_ends.h"
#include "waymark/destination.h"

namespace waymark {

// What a Replanner holds and does.
class Follower {
 public:
  // Throws if the destination finds no road.
  Follower(Context context, DestinationRequest request);

  const DestinationRequest& request() const { return request_; }

  // `context` is the request's, as of now.
  std::optional<Route> route_from(Context context, const Point& vehicle);

 private:
  std::optional<Departure> find_on_last_drive(const Snap& vehicle) const;

  DestinationRequest request_;
  Context context_;
  std::optional<DStarLite> search_;
  Drive last_drive_;
  bool is_under_way_ = false;  // Whether that began where an earlier one had led.
};

}  // namespace waymark
