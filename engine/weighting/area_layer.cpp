#include "engine/weighting/area_layer.h"

#include <algorithm>

namespace waymark {

double AreaLayer::factor_on(SegmentId segment) const {
  // Neighbouring segments have close ids, so most lie outside the range of a small area.
  if (factors.empty() || segment < factors.front().first || segment > factors.back().first) return 1;
  const auto found = std::ranges::lower_bound(factors, std::pair(segment, 0.0));
  return found->first == segment ? found->second : 1;
}

std::int64_t AreaLayer::entrances_on(ArcId arc, std::int32_t from, std::int32_t to) const {
  if (entrances.empty() || arc < entrances.front().first || arc > entrances.back().first) return 0;
  const auto first = std::ranges::lower_bound(entrances, std::pair(arc, from));
  return std::find_if(first, entrances.end(), [&](const auto& each) { return each >= std::pair(arc, to); }) - first;
}

void AreaLayer::add_destination_only(const Network& network, const Stretches& covered) {
  segments += covered.size() / 2;
  // Offsets are rounded, so an arc may be covered from its start though its junction lies just outside.
  const auto starts_inside = [&](ArcId arc) { return is_covered(stretches_on(covered, arc), 0, 1); };
  for (const Stretch& stretch : covered) {
    if (stretch.from > 0 || !std::ranges::all_of(network.exits[network.from(stretch.arc)], starts_inside))
      entrances.emplace_back(stretch.arc, stretch.from);
  }
}

// A road that lies partly in the area gets that share of the factor, along all its length.
void AreaLayer::add_factor(const Network& network, const Stretches& covered, double factor) {
  segments += covered.size() / 2;
  std::vector<std::pair<SegmentId, double>> merged;
  auto known = factors.begin();
  for (auto next = covered.begin(); next != covered.end();) {
    const ArcId arc = next->arc;
    double length = 0;
    for (; next != covered.end() && next->arc == arc; ++next) length += next->to - next->from;
    if (!is_forward(arc)) continue;
    for (; known != factors.end() && known->first < segment_of(arc); ++known) merged.push_back(*known);
    const double before = known != factors.end() && known->first == segment_of(arc) ? known++->second : 1;
    merged.emplace_back(segment_of(arc), before * std::lerp(1, factor, length / network.length(arc)));
  }
  merged.insert(merged.end(), known, factors.end());
  factors = std::move(merged);
}

void AreaLayer::finish() {
  std::ranges::sort(entrances);
  for (const auto& [segment, factor] : factors) {
    least_factor = std::min(least_factor, factor);
    largest_factor = std::max(largest_factor, factor);
  }
}

}  // namespace waymark
