#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "waymark/point.h"
#include "waymark/traffic.h"

// Seeded random input for a dataset's first profile.
namespace waymark {

// Places between the first two nodes of public roads of the main network.
std::vector<Point> random_points(const std::string& dataset, std::size_t count);

// From 5 to 80 km/h, for this share of all directed pairs of nodes.
std::vector<LiveSpeed> random_speeds(const std::string& dataset, double share, unsigned seed);

// On tertiary and larger roads, which many routes use.
std::vector<LiveSpeed> random_closures(const std::string& dataset, std::size_t count, unsigned seed);

}  // namespace waymark
