#include "waymark/algorithm.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>

#include "engine/base/utf8.h"
#include "waymark/error.h"

namespace waymark {
namespace {

// In the enum's order.
constexpr auto kNames =
    std::to_array<std::string_view>({"dijkstra", "bidijkstra", "astar", "alt", "parallel_alt", "hpa", "ch"});

}  // namespace

std::string_view to_string(Algorithm algorithm) { return kNames.at(static_cast<std::size_t>(algorithm)); }

Algorithm parse_algorithm(std::string_view name) {
  if (const auto* found = std::ranges::find(kNames, name); found != kNames.end()) {
    return static_cast<Algorithm>(found - kNames.begin());
  }
  throw Error(ErrorCode::kInvalidValue,
              fmt::format("Unknown algorithm {}. Choose from: {}.", quote(name), fmt::join(kNames, ", ")));
}

}  // namespace waymark
