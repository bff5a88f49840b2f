#pragma once

#include "engine/runtime/context.h"

namespace waymark {

// Gives a request what its preset says of stops, where it says nothing itself.
template <class Request>
void complete(Request& request, const Preset& preset) {
  const auto limit = [&](Point& point) {
    if (!point.radius_m) point.radius_m = preset.radius_m;
  };
  if constexpr (requires { request.points; }) std::ranges::for_each(request.points, limit);
  if constexpr (requires { request.point; }) limit(request.point);
  if constexpr (requires { request.destination; }) limit(request.destination);
  if (request.snapping == Snapping::kDefault) request.snapping = preset.snapping;
  if constexpr (requires { request.continue_straight; }) {
    if (!request.continue_straight) request.continue_straight = preset.continue_straight;
  }
}

// Calls `serve(context, request)` with the completed request.
template <class Request, class Serve>
auto with_preset(const Context& context, const Request& request, const Serve& serve) {
  if (context.preset == nullptr) return serve(context, request);
  Request completed = request;
  complete(completed, *context.preset);
  return serve(context, completed);
}

}  // namespace waymark
