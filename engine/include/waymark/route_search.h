#pragma once

#include <cstdint>
#include <memory>
#include <optional>

#include "waymark/route.h"

namespace waymark {

// A route that is searched for in slices, for callers with an event loop or a frame to keep. It sees the data and the
// traffic of the moment when it was started. Until it is over, any algorithm but kCh holds 32 bytes for each vertex of
// the map. For one thread at a time.
class RouteSearch {
 public:
  RouteSearch(RouteSearch&& other) noexcept;
  RouteSearch& operator=(RouteSearch&& other) noexcept;
  ~RouteSearch();

  // Settles at most this many more vertices, and tells whether the search is over. With Algorithm::kCh it pauses only
  // between searches for legs, which settle a few hundred each.
  bool advance(std::uint64_t vertices);

  // What Router::route gives. Throws kInvalidOptions until the search is over.
  const std::optional<Route>& route() const;

  // The work so far.
  SearchStats stats() const;

 private:
  friend class Router;
  struct Impl;
  explicit RouteSearch(std::unique_ptr<Impl> impl);

  std::unique_ptr<Impl> impl_;
};

}  // namespace waymark
