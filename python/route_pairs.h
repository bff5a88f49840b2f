#pragma once

#include <optional>
#include <span>
#include <vector>

#include "waymark/router.h"

namespace waymark {
inline namespace python {

// `request`, with its two points moved to each origin and its destination. A point without a road gives no route.
std::vector<std::optional<Route>> route_pairs(const Router& router, const RouteRequest& request,
                                              std::span<const Coordinate> origins,
                                              std::span<const Coordinate> destinations, unsigned threads,
                                              const Budget& budget);

}  // namespace python
}  // namespace waymark
