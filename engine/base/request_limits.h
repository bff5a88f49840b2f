#pragma once

#include <cstddef>

// The bounds on a request's options. The services enforce them, and the table of options tells users of them.
namespace waymark {

inline constexpr std::size_t kMostAlternatives = 3;
inline constexpr double kLargestEpsilon = 100;
inline constexpr std::size_t kMostContours = 20;
inline constexpr std::size_t kMostPolygons = 500;
inline constexpr std::size_t kMostCorners = 10'000;  // Of all polygons together.
inline constexpr double kLeastFactor = 0.01;  // On weights. The product of a road's factors is held to these too.
inline constexpr double kLargestFactor = 100;
inline constexpr double kLeastDurationFactor = 0.1;
inline constexpr double kLargestDurationFactor = 10;
inline constexpr double kLeastTopSpeedKmh = 1;
inline constexpr double kLargestTopSpeedKmh = 300;
inline constexpr std::size_t kMostVisits = 100'000;
inline constexpr double kLongestTtlS = 1e9;
inline constexpr std::size_t kMostEvents = 50'000;
inline constexpr std::size_t kMostPasses = 100;  // Different ones in one request. Each needs a metric.
inline constexpr std::size_t kMostLabelledStops = 2'000'000;
inline constexpr std::size_t kMostNeighbours = 1000;
inline constexpr double kLongestServiceS = 2 * 24 * 3600;

}  // namespace waymark
