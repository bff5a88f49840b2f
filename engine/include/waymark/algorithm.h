#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace waymark {

// All are exact: they find routes of the same weight.
enum class Algorithm {
  kDijkstra,
  kBidijkstra,
  kAstar,  // One direction, guided by the straight line at the network's top speed.
  kAlt,    // Both directions, guided by landmarks.
  kCh,     // Both directions, in a contraction hierarchy, customized if the vehicle or the traffic needs it.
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
