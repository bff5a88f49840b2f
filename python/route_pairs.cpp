#include "python/route_pairs.h"

#include <algorithm>
#include <atomic>
#include <future>

namespace waymark {
inline namespace python {
namespace {

constexpr std::size_t kPairsPerThread = 4;  // Fewer are not worth starting one.

std::optional<Route> route_pair(const Router& router, const RouteRequest& request, std::size_t position,
                                const Budget& budget) {
  try {
    return router.route(request, budget);
  } catch (const Error& error) {
    if (error.code() == ErrorCode::kNoSegment) return std::nullopt;
    throw Error(error.code(), "Pair " + std::to_string(position) + ": " + error.what());
  }
}

}  // namespace

std::vector<std::optional<Route>> route_pairs(const Router& router, const RouteRequest& request,
                                              std::span<const Coordinate> origins,
                                              std::span<const Coordinate> destinations, unsigned threads,
                                              const Budget& budget) {
  if (origins.size() != destinations.size()) {
    throw Error(ErrorCode::kInvalidOptions, "There are " + std::to_string(origins.size()) + " origins for " +
                                                std::to_string(destinations.size()) + " destinations.");
  }
  std::vector<std::optional<Route>> routes(origins.size());
  std::atomic<std::size_t> next = 0;
  const auto work = [&] {
    try {
      RouteRequest pair = request;
      for (std::size_t i = next++; i < routes.size(); i = next++) {
        pair.points.at(0).location = origins[i];
        pair.points.at(1).location = destinations[i];
        routes[i] = route_pair(router, pair, i, budget);
      }
    } catch (...) {
      next = routes.size();
      throw;
    }
  };
  std::vector<std::future<void>> helpers;
  while (helpers.size() + 1 < std::min<std::size_t>(threads, routes.size() / kPairsPerThread))
    helpers.push_back(std::async(std::launch::async, work));
  work();
  for (std::future<void>& helper : helpers) helper.get();
  return routes;
}

}  // namespace python
}  // namespace waymark
