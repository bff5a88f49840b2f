#include "engine/weighting/preferences.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

#include "engine/base/request_limits.h"
#include "engine/base/utf8.h"
#include "waymark/error.h"

namespace waymark {
namespace {

// Entering a destination-only area without a pass weighs as much as entering so many private roads.
constexpr std::int64_t kPenaltiesForAnArea = 24;

Error unknown_road(std::string_view name) {
  std::vector<std::string_view> names(kRoadClasses.begin(), kRoadClasses.end());
  for (const auto& [kind, flag] : RoadFactors::kKinds) names.push_back(kind);
  return {ErrorCode::kInvalidOptions,
          fmt::format("factors knows no road called {}. It takes: {}.", quote(name), fmt::join(names, ", "))};
}

}  // namespace

Factor::Factor(double factor)
    : millionths_(static_cast<std::int64_t>(std::rint(std::clamp(factor, kLeastFactor, kLargestFactor) * kOne))) {}

void check_factor(double factor, std::string_view subject) {
  if (factor >= kLeastFactor && factor <= kLargestFactor) return;
  throw Error(ErrorCode::kInvalidOptions,
              fmt::format("{} must be from {} to {}, not {}.", subject, kLeastFactor, kLargestFactor, factor));
}

RoadFactors::RoadFactors(const std::map<std::string, double>& by_name) {
  of_class.fill(1);
  of_kind.fill(1);
  for (const auto& [name, factor] : by_name) {
    const auto* const road_class = std::ranges::find(kRoadClasses, name);
    const auto* const kind = std::ranges::find(kKinds, name, [](const auto& each) { return each.first; });
    if (road_class == kRoadClasses.end() && kind == kKinds.end()) throw unknown_road(name);
    check_factor(factor, "In factors, that of " + name);
    (kind != kKinds.end() ? of_kind.at(static_cast<std::size_t>(kind - kKinds.begin()))
                          : of_class.at(static_cast<std::size_t>(road_class - kRoadClasses.begin()))) = factor;
  }
}

// The bounds multiply in the order of `weight_of`, so that they are rounded alike.
Preferences::Preferences(const RoadFactors& factors, std::vector<Layer> layers)
    : factors_(factors), layers_(std::move(layers)) {
  double least = std::min(1.0, std::ranges::min(factors.of_class));
  double largest = std::max(1.0, std::ranges::max(factors.of_class));
  for (const double factor : factors.of_kind) (factor < 1 ? least : largest) *= factor;
  for (const Layer& layer : layers_) {
    least *= layer.areas->least_factor;
    largest *= layer.areas->largest_factor;
  }
  least_factor_ = Factor(least);
  entry_penalty_ = Factor(largest)(kEntryPenalty.weight);
}

Preferences Preferences::under(const StateOf& state_of) const {
  Preferences then = *this;
  for (Layer& layer : then.layers_) layer.state = layer.areas->hours ? state_of(*layer.areas) : InForce::kAlways;
  return then;
}

Weight Preferences::weight_of(const Part& part, const StateOf* state_of) const {
  double product = factors_.of_class[index(part.road_class)];
  for (std::size_t i = 0; i < RoadFactors::kKinds.size(); ++i)
    product *= (part.kinds & RoadFactors::kKinds[i].second) != 0 ? factors_.of_kind[i] : 1;
  std::int64_t entrances = 0;
  for (const auto& [areas, own_state] : layers_) {
    const double factor = areas->factor_on(segment_of(part.arc));
    const std::int64_t count = areas->entrances_on(part.arc, part.from, part.to);
    if (factor == 1 && count == 0) continue;
    const InForce state = state_of != nullptr && areas->hours ? (*state_of)(*areas) : own_state;
    if (state == InForce::kAlways || (state == InForce::kSometimes && factor < 1)) product *= factor;
    if (state == InForce::kAlways) entrances += count;
  }
  const Factor factor(product);
  const Weight along = factor(part.weight_before + part.weight) - factor(part.weight_before);
  return static_cast<Weight>(std::min<std::int64_t>(along + entrances * area_penalty(), kHeaviestArc));
}

Weight Preferences::area_penalty() const {
  return static_cast<Weight>(std::min<std::int64_t>(kPenaltiesForAnArea * entry_penalty_, kHeaviestArc / 4));
}

bool Preferences::has_entrances() const {
  return std::ranges::any_of(layers_, [](const Layer& each) { return !each.areas->entrances.empty(); });
}

bool Preferences::has_entrance_on(ArcId arc) const {
  return std::ranges::any_of(layers_,
                             [&](const Layer& each) { return each.areas->entrances_on(arc, 0, kInfinity) > 0; });
}

void Preferences::append_arcs_unlike(const Preferences& other, std::vector<ArcId>& arcs) const {
  for (const Layer& layer : layers_) {
    if (std::ranges::count(other.layers_, layer) > 0) continue;
    for (const auto& [arc, offset] : layer.areas->entrances) arcs.push_back(arc);
    for (const auto& [segment, factor] : layer.areas->factors)
      arcs.insert(arcs.end(), {forward_arc(segment), backward_arc(segment)});
  }
}

std::size_t Preferences::bytes_beyond(const Preferences& other) const {
  std::size_t bytes = 0;
  for (const Layer& layer : layers_) {
    if (std::ranges::count(other.layers_, layer.areas, &Layer::areas) == 0)
      bytes += bytes_of(layer.areas->entrances, layer.areas->factors);
  }
  return bytes;
}

}  // namespace waymark
