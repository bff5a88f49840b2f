#pragma once

#include <optional>

#include "engine/runtime/context.h"
#include "waymark/trip.h"

namespace waymark {

std::optional<Trip> find_trip(const Context& context, const TripRequest& request);

}  // namespace waymark
