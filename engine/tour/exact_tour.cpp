#include <algorithm>
#include <bit>

#include "engine/tour/tour.h"

namespace waymark {

Tour exact_tour(const TourCosts& costs) {
  // Bit i of a set is stop i + 1. An entry is the cost from stop 0 through a set, ending at one of its stops.
  const std::size_t count = costs.size - 1;
  std::vector<std::int64_t> cheapest(count << count);
  const auto best_way_to = [&](std::size_t stop, std::size_t through) {
    std::pair<std::int64_t, std::size_t> best = {through == 0 ? costs(0, stop) : INT64_MAX, 0};
    for (std::size_t rest = through; rest != 0; rest &= rest - 1) {
      const auto last = static_cast<std::size_t>(std::countr_zero(rest));
      best = std::min(best, {cheapest[through * count + last] + costs(last + 1, stop), last + 1});
    }
    return best;
  };
  const std::size_t all = (std::size_t{1} << count) - 1;
  for (std::size_t set = 1; set <= all; ++set) {
    for (std::size_t rest = set; rest != 0; rest &= rest - 1) {
      const auto last = static_cast<std::size_t>(std::countr_zero(rest));
      cheapest[set * count + last] = best_way_to(last + 1, set ^ std::size_t{1} << last).first;
    }
  }
  Tour tour(costs.size, 0);
  for (std::size_t position = count, set = all; position > 0; --position) {
    tour[position] = best_way_to(tour[(position + 1) % costs.size], set).second;
    set ^= std::size_t{1} << (tour[position] - 1);
  }
  return tour;
}

}  // namespace waymark
