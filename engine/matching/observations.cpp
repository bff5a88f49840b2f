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

constexpr double kSearchDeviations = 4;
constexpr double kClusterDeviations = 4;

// The points of a standing vehicle may leave their cluster this far, and so many in a row, before they return.
constexpr double kStrayDeviations = 12;
constexpr std::ptrdiff_t kMostStrays = 16;

constexpr double kLongestSpikeM = 300;

// Without the single points that jump away and back by far more than the trace moves around them.
std::vector<std::size_t> without_spikes(std::span<const Point> points, std::span<const std::size_t> trace) {
  const auto apart = [&](std::size_t a, std::size_t b) {
    return great_circle_m(points[trace[a]].location, points[trace[b]].location);
  };
  const auto is_spike = [&](std::size_t i) {
    if (i < 2 || i + 2 >= trace.size()) return false;
    const double jump_m = std::min(apart(i - 1, i), apart(i, i + 1));
    return jump_m > kClusterDeviations * deviation_of(points[trace[i]]) && jump_m < kLongestSpikeM &&
           jump_m > 2 * std::max({apart(i - 2, i - 1), apart(i - 1, i + 1), apart(i + 1, i + 2)});
  };
  std::vector<std::size_t> kept;
  for (std::size_t i = 0; i < trace.size(); ++i) {
    if (!is_spike(i)) kept.push_back(trace[i]);
  }
  return kept;
}

}  // namespace

double deviation_of(const Point& point) {
  return std::clamp(point.radius_m.value_or(kUsualDeviationM), kLeastDeviationM, kMostDeviationM);
}

double search_radius_of(const Point& point) { return kSearchDeviations * deviation_of(point) + kMapErrorM; }

std::vector<std::size_t> choose_observations(std::span<const Point> points, std::span<const std::size_t> trace) {
  const std::vector<std::size_t> kept = without_spikes(points, trace);
  std::vector<std::size_t> chosen = {kept.front()};
  for (auto first = kept.begin(); first != kept.end();) {
    Coordinate centre = points[*first].location;
    std::ptrdiff_t members = 1;
    auto past = first + 1;
    for (auto next = past; next != kept.end() && next - past < std::min(members, kMostStrays + 1); ++next) {
      const double deviations = great_circle_m(centre, points[*next].location) / deviation_of(points[*next]);
      if (deviations > kStrayDeviations) break;
      if (deviations > kClusterDeviations) continue;
      centre = between(centre, points[*next].location, 1 / static_cast<double>(++members));
      past = next + 1;
    }
    const std::size_t central = *std::ranges::min_element(
        first, past, {}, [&](std::size_t i) { return great_circle_m(centre, points[i].location); });
    if (central != chosen.back()) chosen.push_back(central);
    first = past;
  }
  if (trace.back() != chosen.back()) chosen.push_back(trace.back());
  return chosen;
}

}  // namespace waymark
