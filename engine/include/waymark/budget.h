#pragma once

#include <cstdint>
#include <functional>

namespace waymark {

// Bounds the work of one call. Past either count, the call throws kTooBig.
struct Budget {
  std::uint64_t max_settled = UINT64_MAX;   // Vertices, in any one search for a route or an isochrone.
  std::uint64_t max_segments = UINT64_MAX;  // Road segments, in all the paths that the call traces.
  // Called often, perhaps from several threads at once. An exception from it abandons the call and reaches the caller.
  std::function<void()> checkpoint{};
};

}  // namespace waymark
