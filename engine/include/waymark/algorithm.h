#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace waymark {

// All find routes of the same weight, unless a request has an `epsilon`.
enum class Algorithm {
  kDijkstra,
  kBidijkstra,
  kAstar,        // One direction, guided by the straight line at the network's top speed.
  kAlt,          // Both directions, guided by landmarks.
  kParallelAlt,  // The same, with a thread for each direction.
  kHpa,          // A* that crosses the cells of a partition in one step each.
  kCh,           // Both directions, in a contraction hierarchy, customized if the vehicle or the traffic needs it.
};

std::string_view to_string(Algorithm algorithm);

// Throws an Error that lists the names that exist.
Algorithm parse_algorithm(std::string_view name);

// The work that a request's searches did.
struct SearchStats {
  Algorithm algorithm = Algorithm::kCh;
  std::uint64_t settled = 0;
  std::uint64_t peak_queue = 0;
  std::string dataset_version{};  // The data that they saw.
  std::uint64_t traffic_version = 0;
};

}  // namespace waymark
