#include "engine/matching/observations.h"

#include <algorithm>

#include "engine/base/geo.h"

namespace waymark {
namespace {

constexpr double kUsualDeviationM = 5;
constexpr double kLeastDeviationM = 1;
constexpr double kMostDeviationM = 100;

// Maps are off by some metres too, and roads are wide.
constexpr double kMapErrorM = 15;

constexpr double kClusterDeviations = 4;

}  // namespace

double deviation_of(const Point& point) {
  return std::clamp(point.radius_m.value_or(kUsualDeviationM), kLeastDeviationM, kMostDeviationM);
}

double search_radius_of(const Point& point) { return 4 * deviation_of(point) + kMapErrorM; }

std::vector<std::size_t> choose_observations(std::span<const Point> points, std::span<const std::size_t> trace) {
  std::vector<std::size_t> chosen = {trace.front()};
  for (auto first = trace.begin(); first != trace.end();) {
    Coordinate centre = points[*first].location;
    auto past = first + 1;
    for (; past != trace.end() &&
           great_circle_m(centre, points[*past].location) <= kClusterDeviations * deviation_of(points[*past]);
         ++past)
      centre = between(centre, points[*past].location, 1 / static_cast<double>(past - first + 1));
    const std::size_t central = *std::ranges::min_element(
        first, past, {}, [&](std::size_t i) { return great_circle_m(centre, points[i].location); });
    if (central != chosen.back()) chosen.push_back(central);
    first = past;
  }
  if (trace.back() != chosen.back()) chosen.push_back(trace.back());
  return chosen;
}

}  // namespace waymark
