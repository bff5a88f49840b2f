#pragma once

#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "waymark/router.h"

// How work runs beside Python: without its lock, and open to its signals.
namespace waymark {
inline namespace python {

// Lets other Python threads run meanwhile. In the main thread, the budget's checkpoint runs the signal handlers now and
// then, and what they raise ends the work.
void without_gil(const std::function<void(const Budget&)>& work);

// For the thread that called `without_gil`: runs the signal handlers, then `call`. What they raise ends the work.
void with_gil(const std::function<void()>& call);

// `request`, with its two points moved to each origin and its destination. A point without a road gives no route.
std::vector<std::optional<Route>> route_pairs(const Router& router, const RouteRequest& request,
                                              std::span<const Coordinate> origins,
                                              std::span<const Coordinate> destinations, unsigned threads,
                                              const Budget& budget);

}  // namespace python
}  // namespace waymark
