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
constexpr std::array<std::string_view, 5> kNames = {"dijkstra", "bidijkstra", "astar", "alt", "ch"};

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
